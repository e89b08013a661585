import type { Resource, Result } from '../../krm/index.ts';
import { isSentToServer, isShipped, SchemaCatalog, type KindSchema } from '../../kube/index.ts';
import { distinctBy } from '../../value/index.ts';
import type { Build, CheckedBuild } from '../build.ts';
import type { Deployed } from '../find-builds.ts';
import { admissionContexts } from './admission-context.ts';
import { excusingCatalogLag } from './catalog-lag.ts';
import { checkBuild, givenSchemas, type CheckSettings } from './check-build.ts';
import { Definitions } from './definitions.ts';
import { restsOnSchema, withSchemaOrigins } from './schema-origins.ts';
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
    const context = contextOf?.(build);
    const checkWith = async (crds: readonly Resource[]): Promise<CheckedBuild> => {
      const fromOthers = { schemas: crds.map(({ value }) => value), catalogKinds, context };
      return withSchemaOrigins(
        await checkBuild(build, settings, fromOthers),
        crds,
        settings.schemas,
      );
    };
    checked.push(await checkWithFittestCrds(build, definitions, checkWith));
  }
  const { schemas } = settings;
  return { checked: schemas ? excusingCatalogLag(checked, schemas) : checked, notices };
}

/**
 * Where nothing tells which of several releases of a CRD a build's cluster has, its resources were
 * probably written for the one that they fit best.
 */
async function checkWithFittestCrds(
  build: Build,
  definitions: Definitions,
  checkWith: (crds: readonly Resource[]) => Promise<CheckedBuild>,
): Promise<CheckedBuild> {
  const faultsOf = ({ results }: CheckedBuild): Result[] =>
    results.filter((result) => result.severity === 'error' && restsOnSchema(result));
  let crds = definitions.forBuild(build);
  let best = await checkWith(crds);
  const faulty = faultsOf(best).flatMap(({ resource }) => resource ?? []);
  for (const resource of oneOfEachType(faulty)) {
    for (const rival of definitions.rivalsFor(build, resource)) {
      const other = await checkWith([...crds, rival]);
      if (faultsOf(other).length >= faultsOf(best).length) continue;
      best = other;
      crds = [...crds, rival];
    }
  }
  return best;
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
  const kinds = oneOfEachType(custom).filter((one) => !isSkippedKind(one, skip));
  definitions.addWritten(files, kinds);
  if (!schemas?.hasCatalogs) return [[], []];
  const given = new SchemaCatalog({ kubernetesVersion, documents: givenSchemas(settings) });
  const wanted = kinds.filter(
    (one) => !definitions.has(one) && !given.find(one.apiVersion, one.kind),
  );
  return schemas.lookUp(wanted, given.minor);
}

function oneOfEachType(resources: readonly Resource[]): Resource[] {
  return distinctBy(resources, ({ apiVersion, kind }) => `${apiVersion} ${kind}`);
}
