import { spendOnBytes, spendOnNested, checkStringLength, spend } from '../thread.ts';
import { formatFloat, spendOnInt } from './numbers.ts';
import { List, Tuple } from './sequences.ts';
import { Dict, StarSet } from './tables.ts';
import { characters, codePointOf, decodeUtf8, isStrayByte } from './utf8.ts';
import { Bytes, elementsOf, Float, type Value } from './value.ts';

const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;
const SHORT_ESCAPES = new Map(
  Object.entries({
    '\x07': '\\a',
    '\b': '\\b',
    '\f': '\\f',
    '\n': '\\n',
    '\r': '\\r',
    '\t': '\\t',
    '\v': '\\v',
    '"': '\\"',
    '\\': '\\\\',
  }),
);

export function hex(value: number, width: number): string {
  return value.toString(16).padStart(width, '0');
}

/** A string as a literal that reads back as the same bytes. */
export function quote(bytes: string): string {
  spendOnBytes(bytes.length);
  return `"${NEEDS_NO_ESCAPE.test(bytes) ? bytes : join(characters(bytes).map(escape))}"`;
}

function escape(character: string): string {
  const short = SHORT_ESCAPES.get(character);
  if (short !== undefined) return short;
  if (!isStrayByte(character) && isPrintable(decodeUtf8(character))) return character;
  if (character.length === 1) return `\\x${hex(character.charCodeAt(0), 2)}`;
  const codePoint = codePointOf(character);
  return codePoint > 0xffff ? `\\U${hex(codePoint, 8)}` : `\\u${hex(codePoint, 4)}`;
}

/** A pattern with Unicode classes is slow to make, so it is no constant that every run would make. */
function isPrintable(character: string): boolean {
  return /[\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(character);
}

/** Joins strings within the limits. */
export function join(parts: readonly string[], separator = ''): string {
  let length = 0;
  for (const part of parts) length += part.length + separator.length;
  checkStringLength(length);
  spend(parts.length * 2 + (length >> 4));
  return parts.join(separator);
}

/** A string as it is, and anything else as `repr` writes it. */
export function display(value: Value): string {
  return typeof value === 'string' ? value : repr(value);
}

/** `enclosing` holds the values being written around this one, so that a cycle shows as `...`. */
export function repr(value: Value, enclosing: readonly Value[] = []): string {
  spendOnNested(enclosing.length);
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') spendOnInt(value);
  if (typeof value !== 'object') return String(value);
  if (value instanceof Float) return formatFloat(value.value);
  if (value instanceof Bytes) return `b${quote(value.value)}`;
  if (enclosing.includes(value) && !(value instanceof Tuple)) {
    return value instanceof Dict ? '{...}' : '[...]';
  }
  const inside = [...enclosing, value];
  const write = (element: Value): string => repr(element, inside);
  if (value instanceof List) return `[${join(value.elements.map(write), ', ')}]`;
  if (value instanceof StarSet) return `set([${join(elementsOf(value).map(write), ', ')}])`;
  if (value instanceof Tuple) {
    return `(${join(value.elements.map(write), ', ')}${value.size === 1 ? ',' : ''})`;
  }
  if (value instanceof Dict) {
    const entries = value.entries().map(([key, element]) => `${write(key)}: ${write(element)}`);
    return `{${join(entries, ', ')}}`;
  }
  return value.describe();
}
