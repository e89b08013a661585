import { parseGoDuration, parseTime, SECOND } from '../../go/index.ts';
import { fail } from '../errors.ts';
import type { Library } from '../overloads.ts';

const MILLISECOND = 1_000_000n;
const DAY_IN_MILLISECONDS = 86_400_000;

const floorDivide = (a: bigint, b: bigint): bigint => a / b - (a % b < 0n ? 1n : 0n);
const add = (a: bigint, b: bigint): bigint => a + b;
const subtract = (a: bigint, b: bigint): bigint => a - b;

/** A date whose UTC fields are those of the time in a zone such as `+02:00` or `Europe/Oslo`. */
function inZone(nanoseconds: bigint, zone = '+00:00'): Date {
  const utc = Number(floorDivide(nanoseconds, MILLISECOND));
  const [, sign, hours = 0, minutes = 0] =
    /([-+]?)(\d+):(\d+)/.exec(zone.includes(':') ? zone : offsetOf(zone, utc)) ?? [];
  return new Date(utc + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000);
}

function offsetOf(timeZone: string, utc: number): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(utc);
  } catch {
    return fail('there is no such time zone');
  }
}

function formatTimestamp(nanoseconds: bigint): string {
  const fraction = nanoseconds - floorDivide(nanoseconds, SECOND) * SECOND;
  const digits = `.${String(fraction).padStart(9, '0')}`.replace(/\.?0*$/, '');
  return `${inZone(nanoseconds).toISOString().slice(0, 19)}${digits}Z`;
}

const DATE_PARTS: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_IN_MILLISECONDS,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

export const time: Library = {
  'duration(string) duration': parseGoDuration,
  'timestamp(string) timestamp': parseTime,
  'timestamp(int) timestamp': (seconds: bigint) => seconds * SECOND,
  'int(timestamp) int': (nanoseconds: bigint) => floorDivide(nanoseconds, SECOND),
  'int(duration) int': (nanoseconds: bigint) => nanoseconds,
  'string(timestamp) string': formatTimestamp,
  'string(duration) string': (nanoseconds: bigint) => `${Number(nanoseconds) / Number(SECOND)}s`,

  '+(duration, duration) duration': add,
  '+(timestamp, duration) timestamp': add,
  '+(duration, timestamp) timestamp': add,
  '-(duration, duration) duration': subtract,
  '-(timestamp, duration) timestamp': subtract,
  '-(timestamp, timestamp) duration': subtract,

  '.getHours(duration) int': (nanoseconds: bigint) => nanoseconds / (3600n * SECOND),
  '.getMinutes(duration) int': (nanoseconds: bigint) => nanoseconds / (60n * SECOND),
  '.getSeconds(duration) int': (nanoseconds: bigint) => nanoseconds / SECOND,
  '.getMilliseconds(duration) int': (nanoseconds: bigint) => nanoseconds / MILLISECOND,
  ...Object.fromEntries(
    Object.entries(DATE_PARTS).flatMap(([name, part]) =>
      ['timestamp', 'timestamp, string'].map((params) => [
        `.${name}(${params}) int`,
        (nanoseconds: bigint, zone?: string) => BigInt(part(inZone(nanoseconds, zone))),
      ]),
    ),
  ),
};
