import { memoise, textOf, type Value } from '../../value/index.ts';
import { amountOf } from '../rules/vocabulary/index.ts';

const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['m', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** Divides by `base` as often as it can without a remainder, up to the last suffix. */
function reduce(amount: bigint, base: bigint, suffixes: readonly string[]): [bigint, number] {
  let power = 0;
  for (; amount % base === 0n && power < suffixes.length - 1; power++) amount /= base;
  return [amount, power];
}

/** A quantity as the server writes it: `0.5` is `500m`, and `1024Mi` is `1Gi`. */
export const canonicalQuantity = (written: Value): Value => spell(written) || written;

/** Empty for what is no quantity, or too large to be rewritten. */
const spell = memoise((written: Value) => {
  const amount = amountOf(written);
  if (amount === undefined || Math.abs(amount.toNumber()) >= 2 ** 63) return '';
  if (amount.sign === 0) return '0';
  const whole = amount.toInt64();
  const text = textOf(written).trim();
  if (whole !== undefined && text.endsWith('i') && Math.abs(Number(whole)) >= 1024) {
    const [digits, power] = reduce(whole, 1024n, BINARY_SUFFIXES);
    return `${digits}${BINARY_SUFFIXES[power]}`;
  }
  const millis = whole === undefined ? BigInt(Math.round(amount.toNumber() * 1000)) : whole * 1000n;
  const [digits, power] = reduce(millis, 1000n, DECIMAL_SUFFIXES);
  const hasExponent = /e[-+]?\d+$/i.test(text) && power !== 1;
  return `${digits}${hasExponent ? `e${3 * (power - 1)}` : DECIMAL_SUFFIXES[power]}`;
});
