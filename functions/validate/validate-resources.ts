import type { Resource } from '../../src/krm/resource.ts';
import type { Result } from '../../src/krm/result.ts';
import { SchemaCatalog } from '../../src/kube/schemas/catalog.ts';
import type { KindSchema } from '../../src/kube/schemas/kind.ts';
import type { Path, Value } from '../../src/yaml/value.ts';
import { isSkip } from './codes.ts';
import { decode } from './decode.ts';
import { Findings } from './findings.ts';
import { checkRules } from './rules/index.ts';
import { checkTypeMeta, isSentToServer } from './type-meta.ts';
import { explainUnknownKind } from './unknown-kind.ts';
import { Warnings } from './warnings.ts';

export { isSentToServer };

export interface ValidateSettings {
  /** Such as `1.33`. The default is the newest; one that is not shipped throws `InputError`. */
  readonly kubernetesVersion?: string;
  /** Makes errors of warnings and skips. */
  readonly strict?: boolean;
  /** CRDs and a cluster's OpenAPI v3 documents, which override the shipped schemas. */
  readonly schemas?: readonly Value[];
}

/** What an API server would say to creating each item, in the items' order. */
export async function validateResources(
  items: readonly Resource[],
  { kubernetesVersion, strict = false, schemas = [] }: ValidateSettings = {},
): Promise<Result[]> {
  const documents = [...schemas, ...items.map(({ value }) => value)];
  const catalog = new SchemaCatalog({ kubernetesVersion, documents });
  const warnings = new Warnings();
  const results: Result[] = [];
  for (const resource of items.filter(isSentToServer)) {
    const kind = catalog.find(resource.apiVersion, resource.kind);
    const findings = new Findings(resource);
    if (kind === undefined) checkUnknownKind(findings, catalog);
    else if (kind.isCustom)
      findings.add('skipped-no-schema', 'custom resources are not checked yet', ['kind']);
    else decode(findings, resource.value, kind.schema);
    for (const result of onePerField(findings.results, rulesFor(findings, kind, catalog)))
      results.push(result);
    for (const result of warnings.about(resource, kind?.namespaced ?? true)) results.push(result);
  }
  return strict ? results.map(asError) : results;
}

function checkUnknownKind(findings: Findings, catalog: SchemaCatalog): void {
  const { resource } = findings;
  if (resource.apiVersion === '' || resource.kind === '') return checkTypeMeta(findings);
  const { code, message, key } = explainUnknownKind(resource, catalog);
  findings.add(code, message, [key]);
  decode(findings, resource.value.metadata ?? null, catalog.objectMeta, { at: ['metadata'] });
}

function rulesFor(
  { resource }: Findings,
  kind: KindSchema | undefined,
  { minor }: SchemaCatalog,
): Result[] {
  if (kind === undefined) return [];
  return checkRules(resource, { minor, builtIn: !kind.isCustom, namespaced: kind.namespaced });
}

/** A value that cannot be read has that one fault: what follows from it is left out. */
function onePerField(first: readonly Result[], second: readonly Result[]): readonly Result[] {
  if (first.length === 0) return second;
  const keyOf = (field: Path = []): string => JSON.stringify(field);
  const faulty = new Set(
    first.filter(({ severity }) => severity === 'error').map(({ field }) => keyOf(field)),
  );
  const follows = ({ field = [] }: Result): boolean =>
    field.some((_, depth) => faulty.has(keyOf(field.slice(0, depth + 1))));
  return [...first, ...second.filter((result) => !follows(result))];
}

function asError(result: Result): Result {
  return result.severity === 'warning' || isSkip(result.code)
    ? { ...result, severity: 'error' }
    : result;
}
