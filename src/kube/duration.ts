const SECOND = 1_000_000_000n;
const NANOSECONDS = new Map([
  ['w', 604_800n * SECOND],
  ['d', 86_400n * SECOND],
  ['h', 3600n * SECOND],
  ['m', 60n * SECOND],
  ['s', SECOND],
  ['ms', 1_000_000n],
  ['us', 1000n],
  ['ns', 1n],
]);

/** Kyverno's other spellings of each unit. It takes a long one as a prefix, so `days` is `day`. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^(wk$|week)/, 'w'],
  [/^day/, 'd'],
  [/^(hr$|hour)/, 'h'],
  [/^min/, 'm'],
  [/^sec/, 's'],
  [/^milli/, 'ms'],
  [/^micro/, 'us'],
  [/^nano/, 'ns'],
];

const GO_DURATION = /^(0|((\d+(\.\d*)?|\.\d+)(ns|us|ms|s|m|h))+)$/;
const WHOLE_TERMS = /^(\d+[a-z]+)+$/i;
const TERM = /([\d.]+)([a-z]+)/gi;
const WHOLE_TERM = /(\d+)([a-z]+)/gi;
/** No label value is longer. */
const MAX_LENGTH = 63;

/**
 * The milliseconds in a duration that Kyverno reads as its author means it: Go's syntax (`1.5h`),
 * or whole numbers with units up to weeks (`1d12h`, `3days`). Anything else is undefined, also
 * `1M`, which is meant as a month, and whatever overflows Go's 292 years.
 */
export function parseDuration(text: string): number | undefined {
  if (text.length > MAX_LENGTH || !(GO_DURATION.test(text) || WHOLE_TERMS.test(text))) return;
  const terms = termsOf(text);
  if (terms.includes(undefined) || /\dM(\d|$)/.test(text)) return;
  const total = sum(terms);
  return fits64Bits(total) ? toMilliseconds(total) : undefined;
}

/**
 * The milliseconds that Kyverno makes of any text. It adds up the whole numbers with known units
 * that it finds and skips the rest, so `1.5d` is five days; a sum past 64 bits wraps around.
 */
export function kyvernoReadingOf(text: string): number | undefined {
  if (text.length > MAX_LENGTH) return;
  const numbers = Array.from(text.matchAll(WHOLE_TERM), ([, number = '']) => BigInt(number));
  if (!numbers.every(fits64Bits)) return;
  const terms = termsOf(text, WHOLE_TERM);
  if (terms.every((term) => term === undefined)) return;
  return toMilliseconds(BigInt.asIntN(64, sum(terms)));
}

/** The length of a unit in any spelling that Kyverno, and a CRD's `format: duration`, know. */
export function nanosecondsIn(unit: string): bigint | undefined {
  const word = unit.toLowerCase();
  return NANOSECONDS.get(SPELLINGS.find(([spelling]) => spelling.test(word))?.[1] ?? word);
}

/** The nanoseconds in each number and unit, or undefined where the unit is unknown. */
function termsOf(text: string, term = TERM): (bigint | undefined)[] {
  return Array.from(text.matchAll(term), ([, number = '', written = '']) => {
    const unit = nanosecondsIn(written);
    const [whole = '', fraction = ''] = number.split('.');
    return unit && (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
  });
}

function sum(terms: readonly (bigint | undefined)[]): bigint {
  return terms.reduce<bigint>((total, term = 0n) => total + term, 0n);
}

function fits64Bits(number: bigint): boolean {
  return number === BigInt.asIntN(64, number);
}

function toMilliseconds(nanoseconds: bigint): number {
  return Number(nanoseconds / 1_000_000n);
}

const SPOKEN_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
  ['millisecond', 1],
] as const;

/** A length of time for a message, in its two largest units: `1 day 5 hours`. */
export function describeDuration(milliseconds: number): string {
  const parts: string[] = [];
  let rest = milliseconds;
  for (const [unit, length] of SPOKEN_UNITS) {
    const count = Math.floor(rest / length);
    if (count > 0) parts.push(`${count} ${unit}${count === 1 ? '' : 's'}`);
    rest %= length;
  }
  return parts.slice(0, 2).join(' ') || 'zero';
}
