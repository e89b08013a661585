import { error, hasErrors, warning, type Resource, type Result } from '../../krm/index.ts';
import { didYouMean, type Path } from '../../value/index.ts';
import { DELETION_TIMESTAMP } from '../metadata/well-known.ts';
import { formatTimestamp, parseTimestamp } from './timestamp.ts';
import {
  JANITOR_EXPIRES,
  JANITOR_TTL,
  parseJanitorExpires,
  parseJanitorTtl,
  parseKyvernoTtl,
  TTL_LABEL,
} from './ttl.ts';

/** The deadline, written for people and other tools. It is never read back. */
export const EXPIRES_AT = 'preapply.dev/expires-at';
/** When a duration begins to count, if not at the object's creation. Kyverno ignores it. */
export const STARTS_AT = 'preapply.dev/ttl-starts-at';
/** Exempts an object from expiry with any value but "false", as an annotation or as a label. */
export const KEEP = 'preapply.dev/keep';
const PROPAGATION_POLICY = 'cleanup.kyverno.io/propagation-policy';

const POLICIES = ['Foreground', 'Background', 'Orphan'] as const;
export type PropagationPolicy = (typeof POLICIES)[number];

/** The three places where a TTL can be written, each with its own syntax. */
const SOURCES = [
  { key: TTL_LABEL, field: ['metadata', 'labels', TTL_LABEL], parse: parseKyvernoTtl },
  { key: JANITOR_TTL, field: ['metadata', 'annotations', JANITOR_TTL], parse: parseJanitorTtl },
  {
    key: JANITOR_EXPIRES,
    field: ['metadata', 'annotations', JANITOR_EXPIRES],
    parse: parseJanitorExpires,
  },
] as const;

const MISPLACED = SOURCES.map(({ key, field }) => {
  const wrongField = ['metadata', field[1] === 'labels' ? 'annotations' : 'labels', key];
  return { key, field, wrongField };
});

const START_FIELDS = [
  ['metadata', 'annotations', STARTS_AT],
  ['metadata', 'creationTimestamp'],
] as const;

export const TTL_FIELDS: readonly Path[] = SOURCES.map(({ field }) => field);

/** Every label and annotation that bears on how long an object lives. */
export const LIFETIME_FIELDS: readonly Path[] = [
  ...TTL_FIELDS,
  ['metadata', 'annotations', STARTS_AT],
  ['metadata', 'annotations', KEEP],
  ['metadata', 'labels', KEEP],
];

export interface Deadline {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The label or annotation that sets it. */
  readonly field: Path;
  /** What sets it, in words for a message: `janitor/ttl 1h, from 2030-01-31T12:00:00Z`. */
  readonly reason: string;
}

/**
 * - `none`: it has no time to live, or is exempt.
 * - `invalid`: a value was rejected, so nothing may be concluded. `problems` has the errors.
 * - `terminating`: it is being deleted already.
 * - `unstarted`: it has a duration, and no time to count from until it is created.
 * - `pending`, `expired`: its earliest deadline is known, and `now` is not or is strictly after it.
 */
export type Expiry = { readonly problems: readonly Result[] } & (
  | { readonly state: 'none' | 'invalid' | 'terminating' | 'unstarted'; readonly deadline?: never }
  | { readonly state: 'pending' | 'expired'; readonly deadline: Deadline }
);

/**
 * When an object expires by Kyverno's label and kube-janitor's annotations. Reads only metadata.
 * `createdAt` is assumed for an object that does not exist yet.
 */
export function expiryOf(resource: Resource, now: Date, createdAt?: number): Expiry {
  const problems = likelyMistakes(resource);
  if (resource.text(DELETION_TIMESTAMP)) return { state: 'terminating', problems };

  let deadline: Deadline | undefined;
  let isUnstarted = false;
  for (const { key, field, parse } of SOURCES) {
    if (resource.get(field) === undefined) continue;
    const text = resource.text(field) ?? '';
    const ttl = parse(text);
    const offer = (time: number, reason: string): void => {
      if (deadline === undefined || time < deadline.time) deadline = { time, field, reason };
    };
    if (ttl.type === 'invalid') {
      problems.push(error('invalid-ttl', `${key} "${text}" ${ttl.reason}`, resource, field));
    } else if (ttl.type === 'date') {
      offer(ttl.time, `${key} ${text}`);
    } else if (ttl.type === 'duration') {
      const start = startOf(resource, problems) ?? createdAt;
      if (start === undefined) isUnstarted = true;
      else offer(start + ttl.length, `${key} ${text}, from ${formatTimestamp(start)}`);
      if (ttl.length === 0) {
        const message = `${key} "${text}" is zero: the object is due as soon as it is created`;
        problems.push(warning('zero-ttl', message, resource, field));
      }
    }
  }

  if (hasErrors(problems)) return { state: 'invalid', problems };
  if (deadline === undefined && !isUnstarted) return { state: 'none', problems };
  if (isExempt(resource)) {
    const message = `Kyverno and kube-janitor ignore ${KEEP} and would delete this; remove its TTL`;
    problems.push(warning('exempt-with-ttl', message, resource, ['metadata', 'annotations', KEEP]));
    return { state: 'none', problems };
  }
  if (deadline === undefined) return { state: 'unstarted', problems };
  return { state: now.getTime() > deadline.time ? 'expired' : 'pending', deadline, problems };
}

/**
 * The first millisecond at which it is due, taking an object that does not exist yet to be created
 * `now`. It is `Infinity` without a deadline, as for "forever" or a value that is rejected.
 */
export function endOfLife(resource: Resource, now: Date): number {
  return (expiryOf(resource, now, now.getTime()).deadline?.time ?? Infinity) + 1;
}

/** Whether it has a TTL label or annotation, even one that says "forever" or is invalid. */
export function hasTtl({ labels, annotations }: Resource): boolean {
  return (
    labels[TTL_LABEL] !== undefined ||
    annotations[JANITOR_TTL] !== undefined ||
    annotations[JANITOR_EXPIRES] !== undefined
  );
}

export function withoutTtl(resource: Resource): Resource {
  if (!hasTtl(resource)) return resource;
  return TTL_FIELDS.reduce((rest, field) => rest.with(field, undefined), resource);
}

export function isExempt(resource: Resource): boolean {
  const keeps = (value = 'false'): boolean => value !== 'false';
  return keeps(resource.annotation(KEEP)) || keeps(resource.label(KEEP));
}

/** How to delete its dependants. Undefined leaves that to the API server, as Kyverno does. */
export function propagationPolicyOf(resource: Resource): PropagationPolicy | undefined {
  const written = resource.annotation(PROPAGATION_POLICY);
  return POLICIES.find((policy) => policy === written);
}

/** The time from which its durations count. A value that is no time adds an error to `problems`. */
export function startOf(resource: Resource, problems: Result[] = []): number | undefined {
  for (const field of START_FIELDS) {
    const text = resource.text(field);
    if (!text) continue;
    const start = parseTimestamp(text);
    if (start === undefined) {
      const message = `"${text}" must be an RFC 3339 time such as 2030-01-31T12:00:00Z`;
      problems.push(error('invalid-start', message, resource, field));
      return undefined;
    }
    // Generators write the epoch or Go's zero time for an object that was never created.
    if (start > 0) return start;
  }
  return undefined;
}

/** Writes the deadline on the resource, or removes one that no longer holds. */
export function withDeadline(resource: Resource, deadline: Deadline | undefined): Resource {
  return resource.withAnnotation(EXPIRES_AT, deadline && formatTimestamp(deadline.time));
}

/** Warnings for keys and values that Kyverno and kube-janitor would silently ignore. */
function likelyMistakes(resource: Resource): Result[] {
  const mistakes: Result[] = [];
  const policy = resource.annotation(PROPAGATION_POLICY);
  if (policy !== undefined && propagationPolicyOf(resource) === undefined) {
    const message = `"${policy}" is not one of ${POLICIES.join(', ')}, so the default policy applies${didYouMean(policy, POLICIES)}`;
    const field = ['metadata', 'annotations', PROPAGATION_POLICY];
    mistakes.push(warning('invalid-propagation-policy', message, resource, field));
  }
  for (const { key, field, wrongField } of MISPLACED) {
    if (resource.get(wrongField) === undefined) continue;
    const message = `${key} has no effect here; move it to metadata.${field[1]}`;
    mistakes.push(warning('misplaced-ttl', message, resource, wrongField));
  }
  return mistakes;
}
