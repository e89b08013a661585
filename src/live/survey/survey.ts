import { groupOf, hasErrors, type Resource, type Result } from '../../krm/index.ts';
import { refKey, type KindInfo, type ObjectRef, type SchemaCatalog } from '../../kube/index.ts';
import { catalogFor, targetsAmong, unresolvedOwners, type Target } from '../../plan/index.ts';
import type { KubeClient } from '../api/client.ts';
import { readObjects, type Reading } from '../api/read-objects.ts';
import { failureOf } from '../change.ts';

/** What a command reads before it writes: its manifests as targets, and their live objects. */
export interface Survey extends Reading {
  readonly targets: readonly Target[];
  /** Faults in the manifests. With any, nothing has been read. */
  readonly results: readonly Result[];
  /** The kinds of the targets, served or about to be. */
  readonly kinds: readonly KindInfo[];
  /** The cluster's CRDs for those kinds, unless the manifests have them or we may not read them. */
  readonly definitions: ReadonlyMap<string, Resource>;
  readonly catalog: SchemaCatalog;
}

export interface SurveyOptions {
  /** The namespace that the user asked for, if any. A manifest in another one is then a fault. */
  readonly namespace?: string;
}

/** Reads the objects of the manifests, the owners that they name, and `more` at any version. */
export async function surveyManifests(
  client: KubeClient,
  items: readonly Resource[],
  options: SurveyOptions,
  more: readonly ObjectRef[] = [],
): Promise<Survey> {
  const { discovery } = client;
  const found = targetsAmong(items, {
    namespace: options.namespace ?? client.namespace,
    isNamespaceGiven: options.namespace !== undefined,
    kinds: discovery.kinds,
    definitions: [],
  });
  const targets = hasErrors(found.results) ? [] : found.targets;
  const kindOf = (ref: ObjectRef): KindInfo | undefined =>
    discovery.find(ref) ?? found.catalog.find(ref.apiVersion, ref.kind);
  const kinds = [...new Set(targets.flatMap(({ ref }) => kindOf(ref) ?? []))];

  const owners = targets
    .flatMap(unresolvedOwners)
    .map((owner) => (kindOf(owner)?.namespaced === false ? { ...owner, namespace: '' } : owner));
  const refs = new Map(
    [...owners, ...targets.map(({ ref }) => ref)].map((ref) => [refKey(ref), ref]),
  );
  // A CRD among the manifests may be about to add a version, or the whole kind.
  const isUpcoming = (ref: ObjectRef): boolean =>
    !discovery.find(ref) && found.catalog.find(ref.apiVersion, ref.kind)?.isCustom === true;
  const upcoming = [...refs.values()].filter(isUpcoming);
  const others = hasErrors(found.results) ? [] : more.filter((ref) => !refs.has(refKey(ref)));
  const schemaless = kinds.filter(({ apiVersion, kind }) => !found.catalog.find(apiVersion, kind));
  const [reading, crds] = await Promise.all([
    readObjects(
      client,
      [...refs.values()].filter((ref) => !isUpcoming(ref)),
      [...upcoming, ...others],
    ),
    readObjects(client, schemaless.map(definitionOf)),
  ]);
  // These were read at an older version. Without a webhook, a conversion changes only apiVersion.
  for (const ref of upcoming) {
    const live = reading.objects.get(refKey(ref));
    if (live !== undefined) {
      reading.objects.set(refKey(ref), live.with(['apiVersion'], ref.apiVersion));
    }
  }

  const definitions = [...crds.objects.values()].map(({ value }) => value);
  const catalog = definitions.length === 0 ? found.catalog : catalogFor(items, definitions);
  return { ...reading, targets, results: found.results, kinds, definitions: crds.objects, catalog };
}

/** An error for each target that could not be read. */
export function refusalsOf({ targets, refused }: Survey): Result[] {
  return targets.flatMap(({ ref, item }) => {
    const refusal = refused.get(refKey(ref));
    return refusal === undefined ? [] : failureOf(refusal, item);
  });
}

function definitionOf({ apiVersion, plural }: KindInfo): ObjectRef {
  const name = `${plural}.${groupOf(apiVersion)}`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    namespace: '',
    name,
  };
}
