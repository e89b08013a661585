// A CronJob's schedule and time zone, as the server's cron parser and Go's time package read them.
import { parseGoDuration } from '../../../../go/index.ts';
import type { NameCheck } from '../../../../kube/index.ts';

interface CronField {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** Words for the values from `min` on. */
  readonly words?: string;
}

const CRON_FIELDS: readonly CronField[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of the month', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { name: 'day of the week', min: 0, max: 6, words: 'sun mon tue wed thu fri sat' },
];
const MACRO = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/;
const EVERY = '@every ';

const integer = (written: string): number => (/^\+?\d+$/.test(written) ? Number(written) : NaN);

/** A value, a range or a star, each with an optional step. */
function isCronTerm(term: string, { min, max, words = '' }: CronField): boolean {
  const [span = '', step = '1', ...moreSteps] = term.split('/');
  if (moreSteps.length > 0 || !(integer(step) > 0)) return false;
  const [first = '', last = first, ...moreEnds] = span.split('-');
  if (first === '*' || first === '?') return true;
  const valueOf = (written: string): number => {
    const position = written === '' ? -1 : words.split(' ').indexOf(written.toLowerCase());
    return position < 0 ? integer(written) : min + position;
  };
  return (
    moreEnds.length === 0 &&
    min <= valueOf(first) &&
    valueOf(first) <= valueOf(last) &&
    valueOf(last) <= max
  );
}

export const checkSchedule: NameCheck = (schedule) => {
  if (schedule.includes('TZ')) return 'must not name a time zone; set timeZone instead';
  if (schedule.startsWith('@')) {
    const isKnown = schedule.startsWith(EVERY)
      ? parseGoDuration(schedule.slice(EVERY.length)) !== undefined
      : MACRO.test(schedule);
    return isKnown
      ? undefined
      : 'must be @hourly, @daily, @weekly, @monthly, @yearly or "@every DURATION"';
  }
  const parts = schedule.match(/\S+/g) ?? [];
  if (parts.length !== CRON_FIELDS.length) {
    return `must have 5 fields, not ${parts.length}: ${CRON_FIELDS.map(({ name }) => name).join(', ')}`;
  }
  for (const [index, field] of CRON_FIELDS.entries()) {
    const wrong = parts[index]?.split(',').find((term) => term !== '' && !isCronTerm(term, field));
    if (wrong === undefined) continue;
    return `has ${JSON.stringify(wrong)} for the ${field.name}: expected a value, rising range or step within ${field.min}-${field.max}`;
  }
  return undefined;
};

/** The three-letter zones of the IANA database. Node's ICU data also takes Java's, such as PST. */
const SHORT_ZONES = /^(CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)$/;
/** Files in a host's zoneinfo folder that ICU does not list. */
const OTHER_ZONE_FILES = ['Etc/UTC', 'Factory', 'localtime', 'posixrules'];
let knownZones: Set<string> | undefined;

/**
 * Whether it is an alias such as US/Eastern, which `supportedValuesOf` omits. Case counts on the
 * server.
 */
function isZoneAlias(name: string): boolean {
  if (name.length === 3) return SHORT_ZONES.test(name);
  if (!name.split('/').every((part) => /^[A-Z][-+\w]*$/.test(part))) return false;
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    return timeZone === name || timeZone.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}

export const checkTimeZone: NameCheck = (written) => {
  // The zone files of the server's host may have these two copies of the database.
  const name = written.replace(/^(posix|right)\//, '');
  knownZones ??= new Set([...Intl.supportedValuesOf('timeZone'), ...OTHER_ZONE_FILES]);
  if (!knownZones.has(name) && !isZoneAlias(name)) {
    return 'must be an IANA time zone, such as "Europe/Paris" or "Etc/UTC"';
  }
  knownZones.add(name);
  return undefined;
};
