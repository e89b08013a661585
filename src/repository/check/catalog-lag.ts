// CRDs gain fields and enum values all the time, and catalogs lag behind them.
import { placeOf, type Resource, type Result } from '../../krm/index.ts';
import { equal, groupBy } from '../../value/index.ts';
import type { CheckedBuild } from '../build.ts';
import { textIfAny } from '../files/read-if-possible.ts';
import type { SchemaSources } from '../schemas/schema-sources.ts';
import { restsOnSchema } from './schema-origins.ts';
import { asWarning } from './weigh.ts';

/** What is in this many files, or in this many objects, is no slip of the pen. */
const MANY = { files: 3, objects: 5 };
/** The comment that tells an editor which schema to check a file against. */
const EDITORS_SCHEMA = /^# *yaml-language-server: *\$schema=(\S+)/m;

/**
 * Makes a warning of a field or enum value that a catalog lacks, if it seems to be meant: it is used
 * throughout, its file was written against another schema than the catalog's, or its API is young.
 */
export function excusingCatalogLag(
  checked: readonly CheckedBuild[],
  schemas: SchemaSources,
): CheckedBuild[] {
  const fromCatalogs = checked
    .flatMap(({ results }) => results)
    .filter(({ resource }) => resource && schemas.locationFor(resource));
  const novelties = fromCatalogs.filter((one) => one.resource && mayBeNovelty(one, one.resource));
  // No cluster that works can have a CRD which refuses every value of a field.
  const unusable = fromCatalogs.filter(({ message }) => message.includes('as is any value'));
  const meant = [...groupBy(novelties, kindOfNovelty).values()].flatMap((uses) =>
    isUsedThroughout(uses) || isYoung(uses[0].resource)
      ? uses
      : uses.filter((use) => namesAnotherSchema(use, schemas)),
  );
  const byResource = groupBy([...meant, ...unusable], ({ resource }) => resource);
  const isExcused = (result: Result): boolean =>
    byResource.get(result.resource)?.some((one) => one === result || mayFollowFrom(result, one)) ??
    false;
  const why = "your cluster's CRD may be of another release";
  return checked.map((build) => ({
    ...build,
    results: build.results.map((one) => (isExcused(one) ? asWarning(one, why) : one)),
  }));
}

/** The same for each use of one field, or of one value of it, at any position in a list. */
function kindOfNovelty({ resource, field = [], message }: Result): string {
  const keys = field.filter((step) => typeof step === 'string');
  return JSON.stringify([resource?.apiVersion, resource?.kind, keys, message]);
}

function isUsedThroughout(uses: readonly Result[]): boolean {
  return (
    new Set(uses.map((use) => placeOf(use).file)).size >= MANY.files ||
    new Set(uses.map(({ resource }) => resource?.name)).size >= MANY.objects
  );
}

/** An alpha API gains fields with most releases. Argo's are alpha only in name. */
function isYoung(resource: Resource | undefined): boolean {
  return resource?.version.includes('alpha') === true && resource.group !== 'argoproj.io';
}

function namesAnotherSchema({ resource }: Result, schemas: SchemaSources): boolean {
  const file = resource?.placeOf().file;
  if (resource === undefined || file === undefined) return false;
  const named = EDITORS_SCHEMA.exec(textIfAny(file) ?? '')?.[1];
  return named !== undefined && named !== schemas.locationFor(resource);
}

/** Whether it is an unknown field or enum value that looks neither misspelt nor indented too little. */
function mayBeNovelty(result: Result, resource: Resource): boolean {
  const { code, message, field = [] } = result;
  const [, meant] = /did you mean "(.*?)"/.exec(message) ?? [];
  if (message.includes('is not supported: expected one of')) return meant === undefined;
  if (code !== 'unknown-field' || !restsOnSchema(result)) return false;
  const hasSibling = (key: string): boolean =>
    resource.get([...field.slice(0, -1), key]) !== undefined;
  if (meant !== undefined) return hasSibling(meant);
  const [, parent] = /belong under "(.*?)"/.exec(message) ?? [];
  return parent === undefined || !hasSibling(parent);
}

/** A new field may stand in for a sibling that used to be required, or meet a rule of their map. */
function mayFollowFrom({ code, field = [], resource }: Result, cause: Result): boolean {
  if (cause.code !== 'unknown-field' || !code.endsWith('-violation')) return false;
  const map = resource?.get(field) === undefined ? field.slice(0, -1) : field;
  return equal(map, cause.field?.slice(0, -1));
}
