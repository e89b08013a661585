import { error, info, warning, type FunctionInput, type Resource } from '../../src/krm/index.ts';
import {
  DELETION_TIMESTAMP,
  expiryOf,
  formatTimestamp,
  hasTtl,
  holds,
  isExempt,
  isReplica,
  KEEP,
  missedDeadline,
  parseDuration,
  parseKyvernoTtl,
  startOf,
  TTL_LABEL,
  withoutTtl,
} from '../../src/kube/index.ts';
import { Guard } from './guard.ts';
import type { Config } from './options.ts';
import { pinDefault, pinnedDefaultOf, withoutPin } from './pin.ts';
import type { Messages } from './messages.ts';

const LABEL_FIELD = ['metadata', 'labels', TTL_LABEL];

/** The items, each with the config's `ttl` as its label if it is to have that. */
export function withDefaultTtl(
  items: readonly Resource[],
  input: FunctionInput<Config>,
  messages: Messages,
): readonly Resource[] {
  const { ttl } = input.config;
  if (ttl === undefined) return items;
  const isWanted = items.map((item) => wantsDefault(item, ttl, input, messages));
  // A label that is about to be replaced must not protect the Namespace that it is in.
  const guard = new Guard(
    items.map((item, n) => (isWanted[n] ? withoutTtl(item) : item)),
    input,
  );
  return items.map((item, n) => {
    const outcome = isWanted[n] ? label(item, ttl, guard, input, messages) : item;
    const isOurs = outcome === item && isDefault(item, ttl, input.config);
    return isOurs ? withdrawIfProtected(item, guard, messages) : outcome;
  });
}

/** Whether the item has the label that this step gives, or one that it is told to replace. */
function isDefault(item: Resource, ttl: string, config: Config): boolean {
  const written = item.label(TTL_LABEL);
  if (written === undefined || !isChosen(item, config)) return false;
  return written === ttl || config.overwrite || pinnedDefaultOf(item) === ttl;
}

/** Kyverno would act on the label of an item that has become protected since it was labelled. */
function withdrawIfProtected(item: Resource, guard: Guard, { results }: Messages): Resource {
  const reason = isExempt(item) ? `it is marked ${KEEP}` : guard.lastingLossWith(item);
  if (reason === undefined) return item;
  const message = `its TTL was taken off, because ${reason}`;
  results.push(warning('ttl-withdrawn', message, item, LABEL_FIELD));
  return item.withLabel(TTL_LABEL, undefined);
}

function wantsDefault(
  item: Resource,
  ttl: string,
  { config, now }: FunctionInput<Config>,
  messages: Messages,
): boolean {
  const written = item.label(TTL_LABEL);
  if (!isChosen(item, config) || written === ttl || pinnedDefaultOf(item) === ttl) return false;
  if (item.get(DELETION_TIMESTAMP)) return false;
  if (hasTtl(item) && (written === undefined || expiryOf(item, now).state === 'invalid')) {
    return false;
  }
  if (written !== undefined && !config.overwrite) {
    if (!config.renew) explainKeptLabel(item, ttl, messages);
    return false;
  }
  if (!isReplica(item) || config.includeCopies) return true;
  const reason =
    'it is a copy, which is pruned with its original; set includeCopies=true to label it';
  messages.notes.push(info('protected', `not given a TTL, because ${reason}`, item));
  return false;
}

function label(
  item: Resource,
  ttl: string,
  guard: Guard,
  { config: { pin, renew }, now }: FunctionInput<Config>,
  messages: Messages,
): Resource {
  const plain = withoutPin(item).withLabel(TTL_LABEL, ttl);
  const labelled = pin || renew ? pinDefault(plain, now.getTime()) : plain;
  const objection = guard.objectionTo(labelled);
  if (objection !== undefined) {
    messages.notes.push(info('protected', `not given a TTL, because ${objection}`, item));
    return item;
  }

  const isUnstarted = parseKyvernoTtl(ttl).type === 'duration' && startOf(item) === undefined;
  const missed = isUnstarted ? undefined : missedDeadline(labelled, now);
  if (missed === undefined) return labelled;
  const advice =
    parseDuration(ttl) === undefined
      ? 'give a later date'
      : "a duration counts from the object's creation, so set pin=true to count it from now";
  const message = `ttl=${ttl} would make it due at once, as it ended at ${formatTimestamp(missed.time)}; ${advice}`;
  messages.results.push(error('due-at-once', message, item));
  return item;
}

function isChosen(item: Resource, { kinds, selector = [] }: Config): boolean {
  if (kinds.length > 0 && !kinds.includes(item.kind.toLowerCase())) return false;
  return selector.every((wanted) => holds(wanted, item.label(wanted.key)));
}

/**
 * A label may come from a person or from another step, such as a subpackage's with a longer `ttl`,
 * so a changed `ttl` replaces none unless it is asked to.
 */
function explainKeptLabel(item: Resource, ttl: string, { notes }: Messages): void {
  const pinnedFrom = pinnedDefaultOf(item);
  const origin = pinnedFrom === undefined ? '' : `, pinned from ttl=${pinnedFrom}`;
  const message = `keeps its TTL ${item.label(TTL_LABEL)}${origin}, because ttl=${ttl} labels only what has none; set overwrite=true to replace it`;
  notes.push((pinnedFrom === undefined ? info : warning)('ttl-kept', message, item, LABEL_FIELD));
}
