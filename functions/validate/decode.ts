import { didYouMean } from '../../src/krm/suggest.ts';
import { Quantity } from '../../src/kube/quantity.ts';
import type { Schema, SchemaType } from '../../src/kube/schemas/schema.ts';
import { isList, isMap, type Path, type Value, type ValueMap } from '../../src/yaml/value.ts';
import type { Findings } from './findings.ts';
import { isBase64 } from './go/base64.ts';
import { parseTime } from './go/time.ts';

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
  const limit = 2 ** (bits - 1);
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
  const shown = findings.show(value, field);
  const found =
    shown === 'the value' ? `a ${typeof value === 'bigint' ? 'number' : typeof value}` : shown;
  findings.add('wrong-type', `expected ${TYPE_NAMES[type]}, found ${found}${advice}`, field);
}

/** `field` ends in a key that `parent` does not declare. */
export function reportUnknownField(
  findings: Findings,
  parent: Schema | undefined,
  field: Path,
): void {
  const key = String(field.at(-1));
  const fields = [...(parent?.properties ?? [])];
  const owner = fields.find(([, schema]) => schema.properties.has(key))?.[0];
  const advice =
    didYouMean(
      key,
      fields.map(([name]) => name),
    ) || (owner === undefined ? '' : `; does it belong under "${owner}"?`);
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
  options: DecodeOptions = {},
): void {
  new Decoder(findings, options).visit(value, schema);
}

class Decoder {
  readonly #findings: Findings;
  readonly #path: (string | number)[];
  readonly #allowsUnknownFields: boolean;

  constructor(findings: Findings, { at = [], allowsUnknownFields = false }: DecodeOptions) {
    this.#findings = findings;
    this.#path = [...at];
    this.#allowsUnknownFields = allowsUnknownFields;
  }

  visit(value: Value, schema: Schema): void {
    if (value === null || schema.type === 'any') return;
    if (!hasType(value, schema.type)) {
      // Go also reads bytes from a list of numbers.
      if (schema.format === 'byte' && isList(value) && value.every(isByte)) return;
      reportWrongType(this.#findings, value, schema.type, this.#path);
    } else if (isMap(value)) {
      this.#visitFields(value, schema);
    } else if (isList(value)) {
      const { items } = schema;
      if (items !== undefined) value.forEach((item, index) => this.#step(index, item, items));
    } else {
      const problem = formatProblem(value, schema);
      if (problem === undefined) return;
      const shown = schema.format === 'byte' ? 'the value' : this.#findings.show(value, this.#path);
      this.#findings.add('invalid-format', `${shown} ${problem}`, this.#path);
    }
  }

  #visitFields(map: ValueMap, schema: Schema): void {
    for (const key of Object.keys(map)) {
      const field = schema.child(key);
      if (field !== undefined) this.#step(key, map[key] ?? null, field);
      else if (!this.#allowsUnknownFields && !schema.preservesUnknownFields) {
        reportUnknownField(this.#findings, schema, [...this.#path, key]);
      }
    }
  }

  #step(step: string | number, value: Value, schema: Schema): void {
    this.#path.push(step);
    this.visit(value, schema);
    this.#path.pop();
  }
}

const isByte = (value: Value): boolean =>
  value === null || (isInteger(value) && value >= 0 && value < 256);

function formatProblem(value: Value, { type, format }: Schema): string | undefined {
  if (type === 'quantity') {
    if (Quantity.from(value) !== undefined) return undefined;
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
