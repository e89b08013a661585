// Times and durations as Go reads them, in nanoseconds. Text that Go refuses gives undefined.

import { nanosecondsIn } from '../../../src/kube/duration.ts';

const SECOND = 1_000_000_000n;

const sizeOf = (unit: string): bigint | undefined => nanosecondsIn(unit.replace(/^[µμ]s$/, 'us'));

const TIME =
  /^(\d{4}-\d\d-\d\d)T(\d\d?):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([-+])(\d\d):(\d\d))$/;

/** `2030-01-31`, as the start of that day in UTC. */
export function parseDate(text: string): bigint | undefined {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  // Date takes 30 February as a day in March.
  if (Number.isNaN(time) || !new Date(time).toISOString().startsWith(text)) return undefined;
  return BigInt(time / 1000) * SECOND;
}

/** RFC 3339, and the few other spellings that Go lets through. */
export function parseTime(text: string): bigint | undefined {
  const [
    ,
    date = '',
    hour = 0,
    minute = 0,
    second = 0,
    fraction = '',
    sign,
    zoneHour = 0,
    zoneMinute = 0,
  ] = TIME.exec(text) ?? [];
  const midnight = parseDate(date);
  if (midnight === undefined || +hour > 23 || +zoneHour > 24 || +zoneMinute > 60) return undefined;
  const offset = (+zoneHour * 60 + +zoneMinute) * (sign === '-' ? -1 : 1);
  const seconds = (+hour * 60 + +minute - offset) * 60 + +second;
  return midnight + BigInt(seconds) * SECOND + BigInt(fraction.padEnd(9, '0').slice(0, 9));
}

/** `1h30m`, `-1.5s`. */
export function parseGoDuration(text: string): bigint | undefined {
  const terms = text.replace(/^[-+]/, '');
  if (terms === '0') return 0n;
  let [total, length] = [0n, 0];
  for (const [term, whole = '', fraction = '', unit = ''] of terms.matchAll(
    /(\d*)(?:\.(\d*))?([^\d.]+)/gy,
  )) {
    const size = /^([nuµμm]?s|m|h)$/.test(unit) ? sizeOf(unit) : undefined;
    if (size === undefined || whole + fraction === '') return undefined;
    total += (BigInt(whole + fraction) * size) / 10n ** BigInt(fraction.length);
    length += term.length;
  }
  if (length === 0 || length < terms.length) return undefined;
  return text.startsWith('-') ? -total : total;
}

/** A schema's `format: duration`: Go's syntax, or any text with terms such as `3 days` in it. */
export function parseLooseDuration(text: string): bigint | undefined {
  const terms = Array.from(text.toLowerCase().matchAll(/(?<!\d)(\d+)\s*([a-zµ]+)/g)).flatMap(
    ([, count = '', word = '']) => {
      const size = sizeOf(word);
      return size === undefined ? [] : [BigInt(count) * size];
    },
  );
  return parseGoDuration(text) ?? (terms.length === 0 ? undefined : terms.reduce((a, b) => a + b));
}
