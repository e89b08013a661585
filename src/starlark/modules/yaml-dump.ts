// `yaml.dumps`. Its text becomes a string in a resource, so it must be go-yaml 2's to the byte:
// keys in natural order, lists not indented under their key, and long lines folded.
import { fail } from '../errors.ts';
import { spend, spendOnNested } from '../thread.ts';
import { isNumber, shortestFloat, toFloat } from '../values/numbers.ts';
import { join } from '../values/repr.ts';
import { List, Tuple } from '../values/sequences.ts';
import { Dict } from '../values/tables.ts';
import { decodeUtf8, encodeUtf8, isValid } from '../values/utf8.ts';
import { Float, typeOf, type Value } from '../values/value.ts';
import { writeString, type Start } from './yaml-strings.ts';

const LONGEST_SIMPLE_KEY = 128;

export function dump(value: Value): string {
  return node(value, 0, 0, 0);
}

/**
 * A value with its final line break. It begins at `column`, and `indent` is that of a collection's
 * further entries.
 */
function node(value: Value, indent: number, column: number, depth: number): string {
  spendOnNested(depth);
  const margin = ' '.repeat(indent);
  if (isSequence(value) && value.size > 0) {
    const items = value.elements.map(
      (item) => `- ${node(item, indent + 2, indent + 2, depth + 1)}`,
    );
    return join(items, margin);
  }
  if (value instanceof Dict && value.size > 0) {
    const entries = value.entries().sort(([a], [b]) => compareKeys(a, b));
    return join(
      entries.map(([key, element]) => entry(key, element, indent, depth + 1)),
      margin,
    );
  }
  const text = scalar(value, { indent: Math.max(indent, 2), column });
  return text.endsWith('\n') ? text : `${text}\n`;
}

function entry(key: Value, value: Value, indent: number, depth: number): string {
  const inner = indent + 2;
  if (typeof key === 'string' && (key.length > LONGEST_SIMPLE_KEY || /[\r\n]/.test(key))) {
    return `? ${node(key, inner, inner, depth)}${' '.repeat(indent)}: ${node(value, inner, inner, depth)}`;
  }
  if (key instanceof Tuple) fail('a tuple cannot be a key in YAML');
  const name = scalar(key);
  if ((isSequence(value) || value instanceof Dict) && value.size > 0) {
    const own = value instanceof Dict ? inner : indent;
    return `${name}:\n${' '.repeat(own)}${node(value, own, own, depth)}`;
  }
  return `${name}: ${node(value, inner, indent + decodeUtf8(name).length + 2, depth)}`;
}

function isSequence(value: Value): value is List | Tuple {
  return value instanceof List || value instanceof Tuple;
}

function scalar(value: Value, start?: Start): string {
  if (typeof value === 'string') {
    spend(64 + value.length * 4);
    if (!isValid(value)) fail('a string that is not UTF-8 cannot be written as YAML');
    return encodeUtf8(writeString(decodeUtf8(value), start));
  }
  if (typeof value === 'bigint' && BigInt.asIntN(64, value) !== value) {
    fail('an integer of more than 64 bits cannot be written as YAML');
  }
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Float) {
    if (Number.isFinite(value.value)) return shortestFloat(value.value);
    return Number.isNaN(value.value) ? '.nan' : value.value > 0 ? '.inf' : '-.inf';
  }
  if (isSequence(value)) return '[]';
  return value instanceof Dict
    ? '{}'
    : fail(`a value of type ${typeOf(value)} cannot be written as YAML`);
}

/** Numbers and booleans by value, then null, then strings. */
function compareKeys(a: Value, b: Value): number {
  if (typeof a === 'string' && typeof b === 'string') {
    return compareNaturally(decodeUtf8(a), decodeUtf8(b));
  }
  const size = (key: Value): number => {
    if (isNumber(key)) return toFloat(key);
    return typeof key === 'boolean' ? Number(key) : key === null ? Number.MAX_VALUE : Infinity;
  };
  spend(8);
  return size(a) - size(b);
}

/** Runs of digits compare as numbers, and letters come after all other characters. */
function compareNaturally(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  spend(32 + at);
  const [x, y] = [a[at], b[at]];
  if (x === undefined || y === undefined) return a.length - b.length;
  const byCharacter = x < y ? -1 : 1;
  const [isLetterX, isLetterY] = [/\p{L}/u.test(x), /\p{L}/u.test(y)];
  if (isLetterX || isLetterY) return Number(isLetterX) - Number(isLetterY) || byCharacter;
  // Zeros that follow other digits are not leading ones, and so count.
  let start = at;
  while (a[start - 1] === '0') start--;
  const lead = (x === '0' || y === '0') && /[1-9]/.test(a.charAt(start - 1)) ? '1' : '';
  const [digitsX = '', digitsY = ''] = [a, b].map(
    (text) => /^\d*/.exec(text.slice(at, at + 18))?.[0],
  );
  return (
    Number(lead + digitsX) - Number(lead + digitsY) ||
    digitsX.length - digitsY.length ||
    byCharacter
  );
}
