// Text as Go's standard library reads it, which is what the API server goes by.

const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)T(\d\d?):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([-+])(\d\d):(\d\d))$/;
const NANOS_PER_MILLI = 1_000_000n;

/** Padded standard base64. Line breaks are ignored. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined);
}

/** Milliseconds since 1970 of a `2030-01-31` that is in the calendar. */
export function parseDate(text: string): number | undefined {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return Number.isNaN(time) || !new Date(time).toISOString().startsWith(text) ? undefined : time;
}

/** Nanoseconds since 1970 of an RFC 3339 time. */
export function parseTimestamp(text: string): bigint | undefined {
  const [, date = '', hour, minute, second, fraction = '', sign, zoneHour = 0, zoneMinute = 0] =
    TIMESTAMP.exec(text) ?? [];
  const midnight = parseDate(date);
  if (midnight === undefined || Number(hour) > 23 || +zoneHour > 24 || +zoneMinute > 60)
    return undefined;
  const offset = (+zoneHour * 60 + +zoneMinute) * (sign === '-' ? -1 : 1);
  const seconds = (Number(hour) * 60 + Number(minute) - offset) * 60 + Number(second);
  return (
    BigInt(midnight + seconds * 1000) * NANOS_PER_MILLI +
    BigInt(fraction.padEnd(9, '0').slice(0, 9))
  );
}
