import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { compilePattern, patternProblem } from '../../go/index.ts';
import { COMBINATORS, FORMATS, knownFormat, type Schema } from '../../kube/index.ts';
import {
  child,
  didYouMean,
  isList,
  isMap,
  listOf,
  mapOf,
  memoise,
  numberOf,
  textsOf,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import type { Findings } from '../findings.ts';
import { show } from '../rules/vocabulary/index.ts';

const COUNTS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];
const BOUNDS = { minimum: 'exclusiveMinimum', maximum: 'exclusiveMaximum' };
const MAX_LISTED = 12;

type JsonSchema = Record<string, unknown>;

/** What ajv checks: a value, and beside it the keywords of its schema node that hold no schemas. */
interface Subject {
  readonly value: unknown;
  readonly limits: JsonSchema;
}

const LIMITS = [
  ...COUNTS,
  ...Object.entries(BOUNDS).flat(),
  'multipleOf',
  'pattern',
  'format',
  'required',
  'enum',
];

/**
 * Lets ajv match patterns as Go does. It tells them apart by `toString`. A pattern that Go refuses
 * matches anything here, since `checkConstraints` reports it separately.
 */
const re2 = memoise((pattern: string) => {
  const compiled = compilePattern(pattern);
  const outcomeOf = memoise((text: string) => ({
    matches: compiled instanceof Error || compiled.test(text),
  }));
  return { test: (text: string) => outcomeOf(text).matches, toString: () => pattern };
});

/** ajv asks even for a node that has no pattern. */
const matcherOf = (pattern?: string) => (pattern === undefined ? ANY_TEXT : re2(pattern));
const ANY_TEXT = { test: () => true };

let ajv: Ajv | undefined;

/**
 * Compiling is slow, and a large CRD has hundreds of different nodes. So the limits reach ajv as
 * data, and only a node with `allOf`, `anyOf`, `oneOf` or `not` needs code of its own.
 */
const validatorWith = memoise((combinators: string): ValidateFunction<Subject> => {
  ajv ??= new Ajv({
    $data: true,
    allErrors: true,
    verbose: true,
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    multipleOfPrecision: 9,
    formats: FORMATS,
    code: {
      regExp: Object.assign(matcherOf, { code: 're2' }),
      optimize: false,
    },
  });
  const references = LIMITS.map((keyword) => [keyword, { $data: `1/limits/${keyword}` }]);
  const value: unknown = combinators ? JSON.parse(combinators) : Object.fromEntries(references);
  return ajv.compile<Subject>({ properties: { value } });
});

interface Checks {
  readonly limits: JsonSchema;
  readonly validators: readonly ValidateFunction<Subject>[];
}

/** For other values, and for integers. */
const checksBySchema = [new WeakMap<Schema, Checks>(), new WeakMap<Schema, Checks>()] as const;

function checksOf(schema: Schema, forInteger: boolean): Checks {
  const cache = checksBySchema[forInteger ? 1 : 0];
  let checks = cache.get(schema);
  if (checks === undefined) {
    const { allOf, anyOf, oneOf, not, ...limits } = toJsonSchema(schema.keywords, forInteger);
    const validators = [];
    if (allOf ?? anyOf ?? oneOf ?? not) {
      validators.push(validatorWith(JSON.stringify({ allOf, anyOf, oneOf, not })));
    }
    if (Object.keys(limits).length > 0) validators.push(validatorWith(''));
    cache.set(schema, (checks = { limits, validators }));
  }
  return checks;
}

/**
 * Reports the JSON Schema keywords of this schema node, and not of its fields, that `value` breaks.
 * Returns true if one of them makes the server skip the CEL rules.
 */
export function checkConstraints(
  findings: Findings,
  value: Value,
  schema: Schema,
  path: Path,
): boolean {
  const data = typeof value === 'bigint' ? Number(value) : value;
  const { limits, validators } = checksOf(schema, Number.isInteger(data));
  const { pattern } = limits;
  if (typeof pattern === 'string' && typeof value === 'string' && patternProblem(pattern) !== '') {
    findings.add(
      'skipped-rule',
      `not checked: the pattern ${show(pattern)} is not valid RE2`,
      path,
    );
  }
  let blocksRules = false;
  for (let index = 0; index < validators.length; index++) {
    const validate = validators[index];
    if (validate === undefined || validate({ value: data, limits })) continue;
    for (const error of validate.errors ?? []) {
      // What a branch of anyOf, oneOf or not objects to is no fault by itself.
      if (/\/(anyOf|oneOf|not)\//.test(error.schemaPath)) continue;
      const field = [...path, ...stepsOf(error, value)];
      const shown = findings.show(error.data as Value, field);
      findings.add('schema-violation', describe(error, shown), field);
      blocksRules ||= /^(required|enum|format|max[LIP])/.test(error.keyword);
    }
  }
  return blocksRules;
}

/**
 * Translates one schema node for ajv. Its fields and items are left to the caller's own walk,
 * except inside `allOf`, `anyOf`, `oneOf` and `not`, where `isNested` is true.
 */
function toJsonSchema(node: ValueMap, forInteger: boolean, isNested = false): JsonSchema {
  const result: JsonSchema = {};
  const set = (keyword: string, value: unknown): void => {
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) {
      result[keyword] = value;
    }
  };
  const nested = (inner: Value | undefined): JsonSchema => toJsonSchema(mapOf(inner), false, true);
  // The server compares an integer with the whole part of a bound.
  const bound = (keyword: string): number | undefined => {
    const number = numberOf(node[keyword]);
    return forInteger && number !== undefined ? Math.trunc(number) : number;
  };

  for (const keyword of COUNTS) set(keyword, numberOf(node[keyword]));
  for (const [keyword, exclusive] of Object.entries(BOUNDS)) {
    set(node[exclusive] === true ? exclusive : keyword, bound(keyword));
  }
  set('multipleOf', bound('multipleOf') || undefined);
  set('pattern', typeof node.pattern === 'string' ? node.pattern : undefined);
  set('format', knownFormat(node.format));
  set('required', textsOf(node.required));
  set('enum', listOf(node.enum).map(withoutBigInts));
  for (const combinator of COMBINATORS) set(combinator, listOf(node[combinator]).map(nested));
  if (isMap(node.not)) set('not', nested(node.not));
  if (isNested) {
    if (node.type === 'integer' || node.type === 'string') set('type', node.type);
    if (isMap(node.items)) set('items', nested(node.items));
    const properties = Object.entries(mapOf(node.properties)).map(([name, inner]) => [
      name,
      nested(inner),
    ]);
    if (properties.length > 0) set('properties', Object.fromEntries(properties));
  }
  return result;
}

function withoutBigInts(value: Value): Value {
  if (isList(value)) return value.map(withoutBigInts);
  if (isMap(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withoutBigInts(item)]),
    );
  }
  return typeof value === 'bigint' ? Number(value) : value;
}

/** Where an error is, below the `value` of its subject. */
function stepsOf({ instancePath, params }: ErrorObject, root: Value): Path {
  let value: Value | undefined = root;
  const steps = instancePath
    .split('/')
    .slice(2)
    .map((written) => {
      const step = isList(value)
        ? Number(written)
        : written.replaceAll('~1', '/').replaceAll('~0', '~');
      value = child(value, step);
      return step;
    });
  return typeof params.missingProperty === 'string' ? [...steps, params.missingProperty] : steps;
}

function describe(
  { keyword, params, message = '', schema, data }: ErrorObject,
  shown: string,
): string {
  switch (keyword) {
    case 'required':
      return `${params.missingProperty} is required`;
    case 'format':
      return `${shown} must have the format ${params.format === 'datetime' ? 'date-time' : params.format}`;
    case 'enum': {
      const choices = params.allowedValues as Value[];
      const listed =
        choices.slice(0, MAX_LISTED).map(show).join(', ') +
        (choices.length > MAX_LISTED ? ', …' : '');
      const advice =
        typeof data === 'string' && shown.startsWith('"') ? didYouMean(data, textsOf(choices)) : '';
      return `${shown} is not supported: expected one of ${listed}${advice}`;
    }
    case 'anyOf':
    case 'oneOf':
    case 'not': {
      const demand = {
        anyOf: 'match at least one of',
        oneOf: 'match exactly one of',
        not: 'not match',
      }[keyword];
      const forms = JSON.stringify(schema);
      return `${shown} must ${demand} ${forms.length > 200 ? `the forms under ${keyword} in its schema` : forms}`;
    }
    default:
      return `${shown} ${message.replace('NOT', 'not')}`;
  }
}
