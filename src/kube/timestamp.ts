import { memoise } from './memoise.ts';

/** Each parser gives milliseconds since 1970, or undefined for another form or no such date. */
export type TimeParser = (text: string) => number | undefined;

/** The pattern's groups are year, month, day, hour, minute, second, fraction and zone. */
function parser(pattern: RegExp): TimeParser {
  return (text) => {
    const match = pattern.exec(text);
    if (match === null) return undefined;
    const [year, month, day, hour, minute, second] = [1, 2, 3, 4, 5, 6].map((group) =>
      (match[group] ?? '').padStart(2, '0'),
    );
    const local = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
    // Date takes 29 February of any year, and 24:00, as the day after.
    if (new Date(`${local}Z`).getUTCDate() !== Number(day)) return undefined;
    const time = Date.parse(local + (match[7] ?? '') + (match[8] ?? 'Z'));
    return Number.isNaN(time) ? undefined : time;
  };
}

/** RFC 3339, as in `metadata.creationTimestamp`. */
export const parseTimestamp = parser(
  /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
);

/** Kyverno's forms, which fit a label: `2030-01-31T120000Z`, or `2030-01-31` for that day's start. */
export const parseLabelTime = parser(/^(\d{4})-(\d\d)-(\d\d)(?:T(\d\d)(\d\d)(\d\d)(\.\d+)?Z)?$/);

/** kube-janitor's forms, all in UTC: `2030-01-31T12:00:00Z`, `2030-01-31T12:00`, `2030-1-31`. */
export const parseJanitorTime = parser(
  /^(\d{4})-(\d\d?)-(\d\d?)(?:T(\d\d?):(\d\d?)(?::(\d\d?)Z)?)?$/,
);

const LAST_SECOND = 253_402_300_799_000;

/** RFC 3339 in UTC, cut to whole seconds. The format ends with the year 9999. */
export const formatTimestamp = memoise(
  (time: number): string => `${new Date(Math.min(time, LAST_SECOND)).toISOString().slice(0, 19)}Z`,
);

export function formatLabelTime(time: number): string {
  return formatTimestamp(time).replaceAll(':', '');
}
