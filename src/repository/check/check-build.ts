import { isEncrypted, type Resource, type Result } from '../../krm/index.ts';
import { isSentToServer, type ReleaseSettings } from '../../kube/index.ts';
import { validateResources, type ValidateSettings } from '../../validate/index.ts';
import type { Value } from '../../value/index.ts';
import type { Build, CheckedBuild } from '../build.ts';
import type { PreviousState } from '../previous/previous-state.ts';
import type { SchemaSources } from '../schemas/schema-sources.ts';
import { unjudged, withOneNoteEach } from './placeholders.ts';
import type { Strictness } from './strictness.ts';
import { asWarning, excusingOptInKind, weigh } from './weigh.ts';

export interface CheckSettings extends ReleaseSettings, Strictness {
  readonly schemas?: SchemaSources;
  readonly previous?: PreviousState;
  /** Results about the run as a whole, to which `skip` and `strict` apply too. */
  readonly notices?: readonly Result[];
  readonly onProgress?: (status: string) => void;
}

/** The CRDs and OpenAPI documents that the user gave. Later ones win. */
export function givenSchemas({ previous, schemas }: CheckSettings): Value[] {
  return [...(previous?.definitions ?? []), ...(schemas?.documents ?? [])];
}

/** `fromOthers` is what other builds and the catalogs add: schemas, Namespaces and policies. */
export async function checkBuild(
  build: Build,
  settings: CheckSettings,
  fromOthers: ValidateSettings = {},
): Promise<CheckedBuild> {
  const { kubernetesVersion, featureGates, runtimeConfig, previous } = settings;
  const encrypted = new Set<Resource>();
  const items = build.resources.map((resource) => {
    if (!isEncrypted(resource)) return resource;
    const readable = resource.with(['sops'], undefined);
    encrypted.add(readable);
    return readable;
  });
  const findings = await validateResources(items, {
    ...fromOthers,
    kubernetesVersion,
    featureGates,
    runtimeConfig,
    schemas: [...givenSchemas(settings), ...(fromOthers.schemas ?? [])],
    previous: build.isForced ? undefined : previous?.objectsFor(build),
    namespace: build.namespace || previous?.namespace,
  });
  // An operator that decrypts in the cluster has a CRD that requires the field which we took out.
  const isAboutSops = ({ resource, field }: Result): boolean =>
    field?.[0] === 'sops' && resource !== undefined && encrypted.has(resource);
  const weighed = weigh(
    findings.filter((one) => !isAboutSops(one)),
    build,
  );
  const mayBeTurnedOn = !runtimeConfig && (build.isSynced === true || build.mayBeIncomplete);
  const all = withOneNoteEach([
    ...build.results,
    ...[...encrypted].map(unjudged),
    ...(mayBeTurnedOn ? weighed.map(excusingOptInKind) : weighed),
  ]);
  const { whyUnused } = build;
  const results = whyUnused === undefined ? all : all.map((one) => asWarning(one, whyUnused));
  return { build, resources: items.filter(isSentToServer), results };
}
