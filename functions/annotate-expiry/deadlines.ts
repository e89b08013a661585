import { error, info, warning, type FunctionInput, type Resource } from '../../src/krm/index.ts';
import {
  describeDuration,
  expiryOf,
  formatTimestamp,
  hasTtl,
  withDeadline,
  type Deadline,
} from '../../src/kube/index.ts';
import type { Guard } from './guard.ts';
import type { Config } from './options.ts';
import { withoutStalePin } from './pin.ts';
import type { Messages } from './messages.ts';

/** Writes each item's deadline and acts on those that have passed, once all TTLs are set. */
export class Deadlines {
  readonly #config: Config;
  readonly #now: Date;
  readonly #guard: Guard;
  readonly #messages: Messages;
  #withTtl = 0;
  #expired = 0;

  constructor(guard: Guard, { config, now }: FunctionInput<Config>, messages: Messages) {
    this.#config = config;
    this.#now = now;
    this.#guard = guard;
    this.#messages = messages;
  }

  get summary(): string {
    return `as of ${formatTimestamp(this.#now.getTime())}: ${this.#withTtl} with a TTL, ${this.#expired} expired`;
  }

  /** The item as it is to be written, or undefined if it is removed. `original` is as it was read. */
  judge(given: Resource, original: Resource): Resource | undefined {
    const { results, notes } = this.#messages;
    const { state, deadline, problems } = expiryOf(this.#guard.withOwnTtl(given), this.#now);
    results.push(...problems);
    if (state === 'invalid' || state === 'terminating') return given;

    const item = withDeadline(withoutStalePin(given), deadline);
    if (state === 'none') return item;
    this.#withTtl++;
    if (state === 'expired') return this.#expire(item, deadline);
    if (state === 'pending') this.#announce(item, deadline);
    else {
      const message =
        'its TTL counts from when the object is first created in a cluster, not from each apply; set pin=true to fix a date now';
      notes.push(info('starts-at-apply', message, item));
    }
    if (hasTtl(original)) this.#warnOfLoss(item);
    return item;
  }

  #announce(item: Resource, { time, field, reason }: Deadline): void {
    const left = time - this.#now.getTime();
    const when = `at ${formatTimestamp(time)} (${reason})`;
    if (left > (this.#config.warnWithin ?? -1)) {
      this.#messages.notes.push(info('expires', `expires ${when}`, item, field));
    } else {
      const message = `expires in ${describeDuration(left)}, ${when}; set renew=true to extend it`;
      this.#messages.results.push(warning('expires-soon', message, item, field));
    }
  }

  #expire(item: Resource, { time, field, reason }: Deadline): Resource | undefined {
    this.#expired++;
    const { results } = this.#messages;
    const fact = `expired at ${formatTimestamp(time)} (${reason})`;
    if (this.#config.onExpired !== 'remove') {
      const report = this.#config.onExpired === 'error' ? error : warning;
      results.push(report('expired', `${fact}; renew or remove it`, item, field));
      this.#warnOfLoss(item);
      return item;
    }
    const objection = this.#guard.objectionTo(item);
    if (objection === undefined) {
      results.push(info('removed', `removed: it ${fact}`, item, field));
      return undefined;
    }
    results.push(warning('expired', `${fact}; not removed, because ${objection}`, item, field));
    return item;
  }

  /** A person or an earlier run may have set its TTL before it came to hold something protected. */
  #warnOfLoss(item: Resource): void {
    const loss = this.#guard.lossWith(item);
    if (loss === undefined) return;
    const message = `remove or extend its TTL, which Kyverno and kube-janitor act on although ${loss}`;
    this.#messages.results.push(warning('unexpired-dependants', message, item));
  }
}
