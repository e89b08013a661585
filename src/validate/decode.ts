import { isBase64, parseTime } from '../go/index.ts';
import { minorsWithField, type Schema, type SchemaType } from '../kube/index.ts';
import { didYouMean, isList, isMap, type Path, type Value } from '../value/index.ts';
import type { Findings } from './findings.ts';
import { describeReleases, isShippedSchema } from './releases.ts';
import { amountOf } from './rules/vocabulary/index.ts';

const TYPE_NAMES: Readonly<Record<SchemaType, string>> = {
  object: 'a map',
  array: 'a list',
  string: 'a string',
  integer: 'an integer',
  number: 'a number',
  boolean: 'true or false',
  'int-or-string': 'an integer or a string',
  quantity: 'a quantity',
  any: 'a value',
};

export function isInteger(value: Value | undefined): value is number | bigint {
  return typeof value === 'bigint' || Number.isInteger(value);
}

export function fitsInBits(value: number | bigint, bits: 32 | 64): boolean {
  const limit = bits === 32 ? 2 ** 31 : 2 ** 63;
  return value >= -limit && value < limit;
}

export function hasType(value: Value, type: SchemaType): boolean {
  switch (type) {
    case 'object':
      return isMap(value);
    case 'array':
      return isList(value);
    case 'integer':
      return isInteger(value);
    case 'number':
      return typeof value === 'number' || typeof value === 'bigint';
    case 'int-or-string':
      return typeof value === 'string' || isInteger(value);
    case 'quantity':
      return typeof value === 'string' || hasType(value, 'number');
    case 'any':
      return true;
    default:
      return typeof value === type;
  }
}

export function reportWrongType(
  findings: Findings,
  value: Value,
  type: SchemaType,
  field: Path,
): void {
  const isScalar = typeof value !== 'object';
  const isQuoted = typeof value === 'string' && /^(-?[\d.]+|true|false)$/.test(value);
  let advice = '';
  if (isScalar && (type === 'string' || type === 'int-or-string')) advice = '; put it in quotes';
  else if (isQuoted && type !== 'object' && type !== 'array') advice = '; remove the quotes';
  const shown = value === null ? 'null' : findings.show(value, field);
  const typeName = isList(value) ? 'list' : isMap(value) ? 'map' : typeof value;
  // `show` gives "the value", "the list" or "the map" for what it withholds, so name the type.
  const found = shown.startsWith('the ')
    ? `a ${typeName === 'bigint' ? 'number' : typeName}`
    : shown;
  findings.add('wrong-type', `expected ${TYPE_NAMES[type]}, found ${found}${advice}`, field);
}

function releasesWith(parent: Schema | undefined, key: string): string {
  const minors = isShippedSchema(parent) ? minorsWithField(parent.definition, key) : [];
  return minors.length === 0 ? '' : `; ${describeReleases(minors)}`;
}

/**
 * Reports the last key of `field`, which the schema `parent` lacks, with a guess at what was meant.
 */
export function reportUnknownField(
  findings: Findings,
  parent: Schema | undefined,
  field: Path,
): void {
  const key = String(field.at(-1));
  const fields = [...(parent?.properties ?? [])];
  const owner = fields.find(([, schema]) => schema.properties.has(key))?.[0];
  const advice =
    releasesWith(parent, key) ||
    didYouMean(
      key,
      fields.map(([name]) => name),
    ) ||
    (owner === undefined ? '' : `; does it belong under "${owner}"?`);
  findings.add('unknown-field', `unknown field ${JSON.stringify(key)}${advice}`, field);
}

export interface DecodeOptions {
  /** Where the value is in the resource. */
  readonly at?: Path;
  readonly allowsUnknownFields?: boolean;
}

/**
 * Reports what stops the server from decoding a value into its Go type. Null fits every type, and
 * nothing is required: those demands come later, from the kind's rules.
 */
export function decode(
  findings: Findings,
  value: Value,
  schema: Schema,
  { at = [], allowsUnknownFields = false }: DecodeOptions = {},
): void {
  const faults: Fault[] = [];
  findFaults(value, schema, faults);
  if (faults.length === 0) return;
  for (const { value: written, schema: expected, steps, isUnknown } of faults) {
    const field = [...at, ...steps];
    if (isUnknown === true) {
      if (!allowsUnknownFields) reportUnknownField(findings, expected, field);
    } else if (hasType(written, expected.type)) {
      const shown = expected.format === 'byte' ? 'the value' : findings.show(written, field);
      findings.add('invalid-format', `${shown} ${formatProblem(written, expected)}`, field);
    } else if (!(expected.format === 'byte' && isByteList(written))) {
      reportWrongType(findings, written, expected.type, field);
    }
  }
}

interface Fault {
  readonly value: Value;
  /** For an unknown field, the schema of its parent. */
  readonly schema: Schema;
  readonly steps: (string | number)[];
  readonly isUnknown?: boolean;
}

/** This visits every value of every resource, so for speed it builds a path only after a fault. */
function findFaults(value: Value, schema: Schema, faults: Fault[]): void {
  const { type } = schema;
  if (value === null || type === 'any') return;
  if (type === 'integer' && typeof value === 'number' && value === (value | 0)) return;
  if (type === 'object' && isMap(value)) {
    for (const key in value) {
      const inner = value[key] ?? null;
      const field = schema.field(key);
      if (field === undefined) {
        if (schema.preservesUnknownFields) continue;
        faults.push({ value: inner, schema, steps: [key], isUnknown: true });
      } else if (
        typeof inner !== 'string' ||
        field.type !== 'string' ||
        field.format !== undefined
      ) {
        const before = faults.length;
        findFaults(inner, field, faults);
        if (faults.length > before) prefix(faults, before, key);
      }
    }
  } else if (type === 'array' && isList(value)) {
    const { items } = schema;
    for (let index = 0; items !== undefined && index < value.length; index++) {
      const before = faults.length;
      findFaults(value[index] ?? null, items, faults);
      if (faults.length > before) prefix(faults, before, index);
    }
  } else if (!hasType(value, type) || formatProblem(value, schema) !== undefined) {
    faults.push({ value, schema, steps: [] });
  }
}

function prefix(faults: readonly Fault[], from: number, step: string | number): void {
  for (const { steps } of faults.slice(from)) steps.unshift(step);
}

/** Go decodes a field of bytes from a list of numbers, as well as from base64. */
const isByteList = (value: Value): boolean =>
  isList(value) &&
  value.every((item) => item === null || (isInteger(item) && item >= 0 && item < 256));

function formatProblem(value: Value, { type, format }: Schema): string | undefined {
  if (type === 'quantity') {
    if (amountOf(value) !== undefined) return undefined;
    return 'is no quantity; write a number with a suffix such as m, k, M, G, Ki, Mi or Gi, or none';
  }
  if (typeof value !== 'string') {
    if (type === 'number' || !isInteger(value)) return undefined;
    const bits = format === 'int32' || type === 'int-or-string' ? 32 : 64;
    return fitsInBits(value, bits) ? undefined : `does not fit in a ${bits}-bit integer`;
  }
  switch (format) {
    case 'byte':
      return isBase64(value.replace(/[\r\n]/g, ''))
        ? undefined
        : 'is not base64 with padding; encode it';
    case 'date-time':
      return parseTime(value) === undefined ? 'is no time such as 2030-01-31T12:00:00Z' : undefined;
    case 'micro-time':
      if (parseTime(value) !== undefined && /[.,]\d{6}\D/.test(value)) return undefined;
      return 'is no time with microseconds, such as 2030-01-31T12:00:00.000000Z';
    default:
      return undefined;
  }
}
