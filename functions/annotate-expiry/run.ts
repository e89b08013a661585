import {
  info,
  summarise,
  warning,
  type FunctionInput,
  type FunctionOutput,
  type Resource,
} from '../../src/krm/index.ts';
import {
  checkMetadataMaps,
  expiryOf,
  hasTtl,
  isNamespace,
  parseLabelTime,
  TTL_LABEL,
} from '../../src/kube/index.ts';
import { Deadlines } from './deadlines.ts';
import { withDefaultTtl } from './default-ttl.ts';
import { checkDependants } from './dependants.ts';
import { Guard } from './guard.ts';
import { checkFilters, type Config } from './options.ts';
import { pin, renew, renewalOf } from './pin.ts';
import type { Messages } from './messages.ts';
import { isInScope } from './scope.ts';

/**
 * Pins or renews the TTLs that there are, adds the default, and then judges them all. Each stage
 * asks what is protected after the one before, since an object's TTL can protect its Namespace.
 */
export async function annotate(given: FunctionInput<Config>): Promise<FunctionOutput> {
  const namespaces = namespacesAtStake(given);
  const rest = namespaces.length > 0 ? await given.outside?.() : undefined;
  const unselected = given.unselected.concat(rest?.inNamespaces(namespaces) ?? []);
  const input = { ...given, unselected, now: given.config.now ?? given.now };
  const messages: Messages = { results: checkFilters(input), notes: [] };
  const originals = input.items.filter((item) => isInScope(item, input));

  const rescheduled =
    input.config.pin || input.config.renew
      ? originals.map((item) => reschedule(item, input, messages))
      : originals;
  const labelled = withDefaultTtl(rescheduled, input, messages);

  const deadlines = new Deadlines(new Guard(labelled, input), input, messages);
  const judged = originals.map((item, n) => deadlines.judge(labelled[n] ?? item, item));
  const items: Resource[] = [];
  let next = 0;
  for (const item of input.items) {
    const outcome = item === originals[next] ? judged[next++] : item;
    if (outcome !== item) messages.results.push(...checkMetadataMaps(item));
    if (outcome !== undefined) items.push(outcome);
  }
  if (items.length < input.items.length) {
    const removed = originals.filter((_, n) => judged[n] === undefined);
    const left = originals.filter((_, n) => judged[n] !== undefined);
    messages.results.push(...checkDependants(removed, left));
  }
  const summary = info('summary', deadlines.summary);
  return { items, results: messages.results.concat(summarise(messages.notes), summary) };
}

/** The namespaces whose other contents would be deleted with a Namespace that has or may get a TTL. */
function namespacesAtStake({ items, config }: FunctionInput<Config>): string[] {
  return items
    .filter((item) => isNamespace(item) && (config.ttl !== undefined || hasTtl(item)))
    .map(({ name }) => name);
}

/** Applies `pin` and `renew` to a TTL that the item already has. */
function reschedule(
  item: Resource,
  { config, now }: FunctionInput<Config>,
  messages: Messages,
): Resource {
  if (!hasTtl(item)) return item;
  const { state, deadline } = expiryOf(item, now);
  if (state === 'invalid' || state === 'terminating' || state === 'none') return item;
  if (!config.renew) return pin(item, now.getTime());

  const isDated = parseLabelTime(item.label(TTL_LABEL) ?? '') !== undefined;
  if (isDated && renewalOf(item, config.ttl) === undefined) {
    const message = 'its date was not pinned from a duration; set ttl to renew it by that much';
    messages.results.push(warning('not-renewed', message, item, deadline?.field));
  }
  return renew(item, now.getTime(), config.ttl);
}
