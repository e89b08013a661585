import { Quantity } from '../kube/index.ts';
import { spend } from './budget.ts';
import { CelUnknown, fail } from './errors.ts';

/** An int is a bigint and a double is a number. An object is a map of its fields. */
export type CelValue =
  null | boolean | bigint | number | string | Uint8Array | CelList | CelMap | Boxed;
export type CelList = readonly CelValue[];
export type CelMap = ReadonlyMap<MapKey, CelValue>;
export type MapKey = string | bigint | boolean;

/**
 * A value of a type that JavaScript has no counterpart of: uint, duration, optional, ip and so on.
 */
export class Boxed {
  readonly type: string;
  /** For an optional, undefined means none. */
  readonly content: unknown;

  constructor(type: string, content: unknown) {
    this.type = type;
    this.content = content;
  }
}

/** A list of type `set` or `map`, whose order does not count when it is compared. */
export class UnorderedList extends Array<CelValue> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

/** A map that computes each value when it is first read. */
export class LazyMap extends Map<MapKey, CelValue> {
  readonly #pending: Map<MapKey, () => CelValue>;

  constructor(entries: readonly (readonly [string, () => CelValue])[]) {
    super(entries.map(([key]) => [key, null]));
    this.#pending = new Map(entries);
  }

  override get(key: MapKey): CelValue | undefined {
    const compute = this.#pending.get(key);
    if (compute === undefined) return super.get(key);
    try {
      // An entry that reads itself fails.
      this.#pending.set(key, () => fail(`${key} depends on itself`));
      this.set(key, compute());
      this.#pending.delete(key);
    } catch (problem) {
      this.#pending.set(key, () => {
        throw problem;
      });
      throw problem;
    }
    return super.get(key);
  }
}

class Unknown extends Boxed {
  readonly mayBeAbsent: boolean;

  constructor(subject: string, mayBeAbsent: boolean) {
    super('unknown', subject);
    this.mayBeAbsent = mayBeAbsent;
  }
}

/** Stands for a value that only a cluster knows. It is there, unless `mayBeAbsent` is set. */
export const unknownValue = (subject: string, mayBeAbsent = false): Boxed =>
  new Unknown(subject, mayBeAbsent);

/** Throws `CelUnknown` for a value from `unknownValue`. */
export function known(value: CelValue): CelValue {
  if (typeof value !== 'object' || !(value instanceof Unknown)) return value;
  throw new CelUnknown(`only a cluster knows ${String(value.content)}`);
}

/** What `has()` says of a field. Throws `CelUnknown` if only a cluster knows. */
export function isPresent(field: CelValue | undefined): boolean {
  if (field instanceof Unknown && field.mayBeAbsent) known(field);
  return field !== undefined;
}

export const isCelList = (value: CelValue): value is CelList => Array.isArray(value);
export const isCelMap = (value: CelValue): value is CelMap => value instanceof Map;
export const optional = (content: CelValue | undefined): Boxed => new Boxed('optional', content);

export function isOptional(value: CelValue): value is Boxed & { content: CelValue | undefined } {
  return value instanceof Boxed && value.type === 'optional';
}

export function typeNameOf(value: CelValue): string {
  switch (typeof value) {
    case 'boolean':
      return 'bool';
    case 'bigint':
      return 'int';
    case 'number':
      return 'double';
    case 'string':
      return 'string';
    default:
      if (value === null) return 'null_type';
      if (value instanceof Boxed) return value.type;
      if (value instanceof Uint8Array) return 'bytes';
      return isCelList(value) ? 'list' : 'map';
  }
}

/** The number of items, or of UTF-16 units, which is close enough for costs. */
export function roughSizeOf(value: CelValue): number {
  if (typeof value === 'string' || isCelList(value) || value instanceof Uint8Array) {
    return value.length;
  }
  return isCelMap(value) ? value.size : 1;
}

function numberIn(value: CelValue): number | bigint | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  return value instanceof Boxed && value.type === 'uint' ? (value.content as bigint) : undefined;
}

/** Equal numbers are the same key, whatever their types. */
export function toMapKey(value: CelValue): MapKey {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  const number = numberIn(value);
  if (typeof number === 'bigint' || Number.isInteger(number)) return BigInt(number ?? 0);
  return fail(`a value of type ${typeNameOf(value)} cannot be a key`);
}

export function equals(a: CelValue, b: CelValue): boolean {
  if (typeof a === 'string' && typeof b === 'string') return a === b;
  known(a);
  known(b);
  if (typeof a === 'string' || typeof a === 'boolean' || a === null) return a === b;
  if (numberIn(a) !== undefined) return numberIn(b) !== undefined && compare(a, b) === 0;
  if (typeNameOf(a) !== typeNameOf(b)) return false;
  spend(roughSizeOf(a) / 10);
  if (isCelList(a) && isCelList(b)) {
    if (a.length !== b.length) return false;
    if (a instanceof UnorderedList) return b.every((item) => includes(a, item));
    return a.every((item, index) => equals(item, b[index] ?? null));
  }
  if (isCelMap(a) && isCelMap(b)) {
    return (
      a.size === b.size &&
      [...a].every(([key, item]) => b.has(key) && equals(item, b.get(key) ?? null))
    );
  }
  if (isOptional(a) && isOptional(b)) {
    if (a.content === undefined || b.content === undefined) return a.content === b.content;
    return equals(a.content, b.content);
  }
  if (!(a instanceof Boxed && b instanceof Boxed)) return compare(a, b) === 0;
  if (a.content instanceof Quantity) return a.content.compare(b.content as Quantity) === 0;
  return String(a.content) === String(b.content);
}

export function includes(list: CelList, value: CelValue): boolean {
  spend(list.length / 10);
  return list.some((item) => equals(value, item));
}

/** Negative, zero or positive, or NaN where a double is. Fails for types with no order. */
export function compare(a: CelValue, b: CelValue): number {
  const x = numberIn(a);
  const y = numberIn(b);
  if (x !== undefined && y !== undefined) return order(x, y);
  if (typeof a === 'boolean' && typeof b === 'boolean') return Number(a) - Number(b);
  // By code point, which UTF-8 keeps and UTF-16 does not.
  if (typeof a === 'string' && typeof b === 'string') {
    return compare(Buffer.from(a), Buffer.from(b));
  }
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b);
  if (
    a instanceof Boxed &&
    b instanceof Boxed &&
    a.type === b.type &&
    typeof a.content === 'bigint'
  ) {
    return order(a.content, b.content as bigint);
  }
  return fail(`${typeNameOf(a)} and ${typeNameOf(b)} have no order`);
}

function order(x: number | bigint, y: number | bigint): number {
  if (x < y) return -1;
  if (x > y) return 1;
  return x >= y ? 0 : NaN;
}
