import type { Resource, Result } from '../../krm/index.ts';
import { equal, groupBy } from '../../value/index.ts';
import type { CheckedBuild } from '../build.ts';
import type { SchemaSources } from '../schemas/schema-sources.ts';
import { definitionOf } from './definitions.ts';
import { asWarning } from './weigh.ts';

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
  const groups = groupBy(checked.results, ({ resource }) => resource);
  const results = [...groups].flatMap(([resource, own]) => {
    if (!resource || !own.some(restsOnSchema) || definitionOf(resource, checked.resources)) {
      return own;
    }
    const catalogFile = schemas?.locationFor(resource);
    const origin = definitionOf(resource, crds)?.placeOf().file ?? catalogFile;
    const novelties = catalogFile ? own.filter((one) => mayBeNovelty(one, resource)) : [];
    return own.map((result) => {
      if (origin === undefined || !restsOnSchema(result)) return result;
      const named = { ...result, message: `${result.message}, according to ${origin}` };
      return novelties.some((one) => one === result || mayFollowFrom(result, one, resource))
        ? asWarning(named, "your cluster's CRD may be of another release")
        : named;
    });
  });
  return { ...checked, results };
}

function restsOnSchema({ code, field }: Result): boolean {
  return FROM_SCHEMA.test(code) && field?.[0] !== 'metadata';
}

/**
 * CRDs gain fields and enum values all the time, and catalogs lag behind. So one that a catalog
 * lacks is taken for a mistake only if it looks like one: misspelt, or indented too little.
 */
function mayBeNovelty(result: Result, resource: Resource): boolean {
  const { code, message, field = [] } = result;
  const [, meant] = /did you mean "(.*)"/.exec(message) ?? [];
  if (message.includes('is not supported: expected one of')) return meant === undefined;
  if (code !== 'unknown-field' || !restsOnSchema(result)) return false;
  const hasSibling = (key: string): boolean =>
    resource.get([...field.slice(0, -1), key]) !== undefined;
  if (meant !== undefined) return hasSibling(meant);
  const [, parent] = /belong under "(.*)"/.exec(message) ?? [];
  return parent === undefined || !hasSibling(parent);
}

/** A new field may stand in for a sibling that used to be required, or meet a rule of their map. */
function mayFollowFrom({ code, field = [] }: Result, cause: Result, resource: Resource): boolean {
  if (cause.code !== 'unknown-field' || !code.endsWith('-violation')) return false;
  const map = resource.get(field) === undefined ? field.slice(0, -1) : field;
  return equal(map, cause.field?.slice(0, -1));
}
