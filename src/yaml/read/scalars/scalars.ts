import type { Scalar } from '../../../value/index.ts';

const spellings = (value: Scalar, words: string): [string, Scalar][] =>
  words.split(' ').map((word) => [word, value]);

const KEYWORDS = new Map([
  ...spellings(true, 'y Y yes Yes YES true True TRUE on On ON'),
  ...spellings(false, 'n N no No NO false False FALSE off Off OFF'),
  ...spellings(null, '~ null Null NULL'),
  ...spellings(Infinity, '.inf .Inf .INF +.inf +.Inf +.INF'),
  ...spellings(-Infinity, '-.inf -.Inf -.INF'),
  ...spellings(NaN, '.nan .NaN .NAN'),
]);
const LONGEST_KEYWORD = 5;

const SMALL_DECIMAL = /^(0|[1-9]\d{0,14})$/;
/** Ends the search early for quantities, durations, versions, addresses and the like. */
const NEVER_IN_A_NUMBER = /[^-+._\da-fA-FoOxX]|\..*\./;
/** After a leading dot, an underscore must stand between digits. Elsewhere it is just dropped. */
const MISPLACED_UNDERSCORE = /^\..*(\D_|_\D|_$)|^\._/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;

/**
 * What Kubernetes (go-yaml 2) reads from an unquoted scalar. That is neither YAML 1.1 nor 1.2:
 * `yes` is a boolean and `0644` is octal, but dates and `22:22` are strings.
 */
export function resolvePlain(text: string): Scalar {
  if (text.length <= LONGEST_KEYWORD) {
    const keyword = KEYWORDS.get(text);
    if (keyword !== undefined) return keyword;
  }
  // Digits, signs and the dot all sort at or before "9"; letters come after.
  return text.charCodeAt(0) > 0x39 ? text : (resolveNumber(text) ?? text);
}

function resolveNumber(text: string): number | bigint | undefined {
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (NEVER_IN_A_NUMBER.test(text) || MISPLACED_UNDERSCORE.test(text)) return undefined;
  const digits = text.replaceAll('_', '');
  const integer = parseInteger(digits);
  if (integer !== undefined) {
    return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  }
  if (!FLOAT.test(digits) || !Number.isFinite(Number(digits))) return undefined;
  // Kubernetes rounds a decimal that is too long for 64 bits. Keeping its digits leaves that to it.
  return /^[-+]?[1-9]\d{18,}$/.test(digits) ? BigInt(digits) : Number(digits);
}

/** Whether go-yaml reads this text as an integer, which `1.0` and `1e3` are not. */
export function isInteger(text: string): boolean {
  return !text.startsWith('_') && parseInteger(text.replaceAll('_', '')) !== undefined;
}

/** An integer in any of Go's notations, if it fits an int64 or, without a sign, a uint64. */
function parseInteger(digits: string): bigint | undefined {
  const [, sign, magnitude] =
    INTEGER.exec(digits.replace(/^0b([-+])/, (_, sign) => `${sign}0b`)) ?? [];
  if (magnitude === undefined || magnitude.replace(/^0[box]?0*/i, '').length > 64) return undefined;
  const integer = BigInt(magnitude.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  const fitted = sign === '' ? BigInt.asUintN(64, integer) : BigInt.asIntN(64, integer);
  return fitted === integer ? integer : undefined;
}

/** The name that a float gives a field as a key: the shortest form of a 32-bit float, as in Go. */
export function floatKeyName(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) {
    return Number.isNaN(single) ? '.nan' : single > 0 ? '.inf' : '-.inf';
  }
  if (Object.is(single, -0)) return '-0';
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const rounded = Number(single.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(rounded);
  return rounded.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
}
