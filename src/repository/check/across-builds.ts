import type { Result } from '../../krm/index.ts';
import { isSentToServer, isShipped, SchemaCatalog, type KindSchema } from '../../kube/index.ts';
import type { ValidateSettings } from '../../validate/index.ts';
import { groupBy } from '../../value/index.ts';
import type { CheckedBuild } from '../build.ts';
import type { Deployed } from '../find-builds.ts';
import { admissionContexts } from './admission-context.ts';
import { excusingCatalogLag } from './catalog-lag.ts';
import { checkBuild, givenSchemas, type CheckSettings } from './check-build.ts';
import { Definitions } from './definitions.ts';
import { withSchemaOrigins } from './schema-origins.ts';
import { isSkippedKind } from './strictness.ts';

/** Checks each build with the CRDs, Namespaces and policies of the others, and with the catalogs. */
export async function checkAcrossBuilds(
  deployed: Deployed,
  settings: CheckSettings,
): Promise<{ checked: CheckedBuild[]; notices: Result[] }> {
  const { builds } = deployed;
  const definitions = new Definitions(builds);
  const contextOf = builds.length > 1 ? admissionContexts(builds) : undefined;
  const [catalogKinds, notices] = await findSchemas(deployed, definitions, settings);
  const checked: CheckedBuild[] = [];
  for (const build of builds) {
    settings.onProgress?.(`checking build ${checked.length + 1} of ${builds.length}`);
    const crds = definitions.forBuild(build);
    const fromOthers: ValidateSettings = {
      schemas: crds.map(({ value }) => value),
      catalogKinds,
      context: contextOf?.(build),
    };
    const own = await checkBuild(build, settings, fromOthers);
    checked.push(withSchemaOrigins(own, crds, settings.schemas));
  }
  const { schemas } = settings;
  return { checked: schemas ? excusingCatalogLag(checked, schemas) : checked, notices };
}

/** For the custom kinds that no build defines, looks in the repository's files and then in catalogs. */
async function findSchemas(
  { builds, files }: Deployed,
  definitions: Definitions,
  settings: CheckSettings,
): Promise<[KindSchema[], Result[]]> {
  const { schemas, kubernetesVersion, skip } = settings;
  const custom = builds
    .flatMap(({ resources }) => resources)
    .filter((one) => one.group.includes('.') && !isShipped(one.apiVersion) && isSentToServer(one));
  const kinds = [...groupBy(custom, ({ apiVersion, kind }) => `${apiVersion} ${kind}`).values()]
    .map(([first]) => first)
    .filter((one) => !isSkippedKind(one, skip));
  definitions.addWritten(files, kinds);
  if (!schemas?.hasCatalogs) return [[], []];
  const given = new SchemaCatalog({ kubernetesVersion, documents: givenSchemas(settings) });
  const wanted = kinds.filter(
    (one) => !definitions.has(one) && !given.find(one.apiVersion, one.kind),
  );
  return schemas.lookUp(wanted, given.minor);
}
