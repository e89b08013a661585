import { loadRegexp } from '../../go/index.ts';
import { hasErrors, type Result } from '../../krm/index.ts';
import { schemaOfVersion, type KindSchema, type Release, type Schema } from '../../kube/index.ts';
import {
  child,
  getIn,
  isMap,
  listOf,
  textOf,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { parseFieldPath } from '../custom/field-path.ts';
import type { CustomValidator } from '../custom/validator.ts';
import type { Findings } from '../findings.ts';
import { Cursor, show } from '../rules/vocabulary/index.ts';
import { rootNode, rootNodeWithStatus } from './keywords.ts';
import { SchemaWalk } from './schema-walk.ts';
import { definition } from './spec.ts';

const SCHEMA = ['schema', 'openAPIV3Schema'];

export interface CrdContext {
  readonly release: Release;
  /** The built-in kind CustomResourceDefinition. */
  readonly kind: KindSchema;
  readonly customValidator: () => Promise<CustomValidator>;
}

/** Many builds of a repository may hold the same CRD, which is slow to check. */
const checked = new WeakMap<ValueMap, { key: string; results: readonly Result[] }>();

/** Checks a CustomResourceDefinition beyond the types of its fields. */
export async function checkCrd(findings: Findings, context: CrdContext): Promise<void> {
  const { resource } = findings;
  const key = JSON.stringify([
    context.release.minor,
    context.release.has('CustomResourceFieldSelectors'),
  ]);
  const known = checked.get(resource.value);
  if (known?.key !== key) {
    const before = findings.results.length;
    await checkAfresh(findings, context);
    checked.set(resource.value, { key, results: findings.results.slice(before) });
  } else findings.addAll(known.results.map((result) => ({ ...result, resource })));
}

async function checkAfresh(findings: Findings, context: CrdContext): Promise<void> {
  const { resource } = findings;
  const at = new Cursor(resource, context.release);
  definition(resource.value, at);
  let lastValid: Schema | undefined;
  const versions = listOf(resource.get(['spec', 'versions']));
  for (const [index, version] of versions.entries()) {
    const path = ['spec', 'versions', index];
    const schema = schemaOfVersion(versions, index);
    if (schema === undefined) continue;
    if (isMap(getIn(version, ['subresources', 'status']))) {
      at.below([...path, ...SCHEMA], schema.keywords, rootNodeWithStatus);
    }
    if (context.release.has('CustomResourceFieldSelectors')) {
      checkSelectableFields(at, version, path, schema);
    }
    if (schema === lastValid) continue;
    await checkSchema(findings, at, schema, [...path, ...SCHEMA], context);
    if (!hasErrors(at.results) && findings.results.length === 0) lastValid = schema;
  }
  findings.addAll(at.results);
}

async function checkSchema(
  findings: Findings,
  at: Cursor,
  schema: Schema,
  path: Path,
  context: CrdContext,
): Promise<void> {
  const nodeType = context.kind.schema.at(path);
  if (nodeType === undefined) return;
  const faults = (): number =>
    at.results.filter(({ severity }) => severity === 'error').length + findings.results.length;
  const faultsBefore = faults();

  at.below(path, schema.keywords, rootNode);
  const walk = new SchemaWalk(findings, at, nodeType);
  walk.visit({ schema, path, isRoot: true, occurrences: 1 });
  // A field without a type would be reported again by each rule that reads it.
  const isStructural = faults() === faultsBefore;

  if (walk.patterns.length > 0) {
    const { patternProblem } = await loadRegexp();
    for (const { pattern, path: field } of walk.patterns) {
      const problem = patternProblem(pattern);
      if (problem === '') continue;
      // Which names of Unicode classes are known depends on the Go release that built the server.
      if (/class range: `\\p/i.test(problem)) {
        findings.add('skipped-rule', `not checked: ${problem}`, field);
      } else at.fail('invalid', `the pattern is not valid RE2: ${problem}`, ...field);
    }
  }
  if (!isStructural) return;
  if (walk.rules.length > 0) {
    (await import('./expressions.ts')).checkExpressions(findings, at, walk.rules, path);
  }
  for (const site of walk.defaults) {
    const validator = await context.customValidator();
    await validator.checkDefault(findings, site.schema, [...site.path, 'default']);
  }
}

function checkSelectableFields(
  at: Cursor,
  version: Value,
  versionPath: Path,
  schema: Schema,
): void {
  listOf(child(version, 'selectableFields')).forEach((field, index) => {
    const jsonPath = textOf(child(field, 'jsonPath'));
    const keys = jsonPath.includes('[') ? undefined : parseFieldPath(jsonPath, schema);
    const type = keys && keys[0] !== 'metadata' ? schema.at(keys)?.keywords.type : undefined;
    if (jsonPath === '' || type === 'string' || type === 'boolean' || type === 'integer') return;
    const message = `${show(jsonPath)} must lead to a string, boolean or integer outside metadata and lists`;
    at.fail('invalid', message, ...versionPath, 'selectableFields', index, 'jsonPath');
  });
}
