import type { Resource, Result } from '../../krm/index.ts';
import type { CheckedBuild } from '../build.ts';
import type { SchemaSources } from '../schemas/schema-sources.ts';
import { definitionOf } from './definitions.ts';

/** The codes of findings that rest on a custom resource's schema. */
const FROM_SCHEMA = /^(unknown-field|wrong-type|invalid-format|schema-violation|cel-violation)$/;

/**
 * A catalog, or a CRD in another build, may be of another release than the cluster runs. So a
 * finding that rests on one names it. `crds` are the repository's CRDs that the build was checked with.
 */
export function withSchemaOrigins(
  checked: CheckedBuild,
  crds: readonly Resource[],
  schemas?: SchemaSources,
): CheckedBuild {
  const results = checked.results.map((result) => {
    const { resource, message } = result;
    if (!resource || !restsOnSchema(result) || definitionOf(resource, checked.resources)) {
      return result;
    }
    const origin = definitionOf(resource, crds)?.placeOf().file ?? schemas?.locationFor(resource);
    return origin ? { ...result, message: `${message}, according to ${origin}` } : result;
  });
  return { ...checked, results };
}

export function restsOnSchema({ code, field }: Result): boolean {
  return FROM_SCHEMA.test(code) && field?.[0] !== 'metadata';
}
