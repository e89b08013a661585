import { formatRef, type Resource } from '../../krm/index.ts';
import { refKey, type ObjectRef } from '../../kube/index.ts';
import { crashAmong, podSelectorOf, readinessOf, type Readiness } from '../../plan/index.ts';
import { concurrently } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import { ignoring } from '../api/errors.ts';
import { readObjects } from '../api/read-objects.ts';

export const DEFAULT_TIMEOUT_SECONDS = 300;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

export interface WaitOptions {
  /** The most seconds that all the waits of a run may take together. The default is 300. */
  readonly timeout?: number;
  /** Gets a line that says what is being waited for. */
  readonly onProgress?: (status: string) => void;
}

/** By `refKey`, why each object that the wait gave up on is not as it should be. */
export type Laggards = Map<string, string>;

type Judge = (live: Resource | undefined) => Readiness | Promise<Readiness>;

/** Reads objects again and again, by the cheapest requests, until they are ready or gone. */
export class Waiter {
  readonly #client: KubeClient;
  readonly #options: WaitOptions;
  #waitedMs = 0;

  constructor(client: KubeClient, options: WaitOptions) {
    this.#client = client;
    this.#options = options;
  }

  /** `objects` gets each as it was last read. With `failsFast`, one failure ends the whole wait. */
  untilReady(
    refs: readonly ObjectRef[],
    objects: Map<string, Resource>,
    failsFast: boolean,
  ): Promise<Laggards> {
    return this.#until('ready', refs, failsFast, async (live) => {
      if (live === undefined) return { state: 'failed', reason: 'it has been deleted' };
      objects.set(refKey(live), live);
      const readiness = readinessOf(live, this.#client.transport.now);
      return (readiness.state === 'progressing' && (await this.#crashOf(live))) || readiness;
    });
  }

  /** An object that has been made anew under the same name counts as gone. */
  untilGone(deleted: readonly Resource[]): Promise<Laggards> {
    const uids = new Set(deleted.map((object) => object.text(['metadata', 'uid'])));
    return this.#until('gone', deleted, false, (live) => {
      if (!live || !uids.has(live.text(['metadata', 'uid']))) return { state: 'ready', reason: '' };
      const finalizers = [live.get(['metadata', 'finalizers']), live.get(['spec', 'finalizers'])]
        .flat()
        .filter((name) => typeof name === 'string');
      const reason =
        finalizers.length > 0
          ? `it has the finalizers ${finalizers.join(', ')}`
          : 'it is being deleted';
      return { state: 'progressing', reason };
    });
  }

  async #until(
    goal: string,
    refs: readonly ObjectRef[],
    failsFast: boolean,
    judge: Judge,
  ): Promise<Laggards> {
    const { timeout = DEFAULT_TIMEOUT_SECONDS, onProgress } = this.#options;
    const start = Date.now() - this.#waitedMs;
    const failures: Laggards = new Map();
    let pending = new Map(refs.map((ref) => [ref, '']));
    for (
      let pause = FIRST_PAUSE_MS;
      pending.size > 0;
      pause = Math.min(LONGEST_PAUSE_MS, pause * 2)
    ) {
      const { objects, refused } = await readObjects(this.#client, [...pending.keys()]);
      const reasons = new Map(pending);
      await concurrently(pending.keys(), this.#client.concurrency, async (ref) => {
        const refusal = refused.get(refKey(ref));
        const { state, reason } = refusal
          ? ({ state: 'progressing', reason: refusal.message } as const)
          : await judge(objects.get(refKey(ref)));
        if (state === 'failed') failures.set(refKey(ref), `it has failed: ${reason}`);
        if (state === 'progressing') reasons.set(ref, reason);
        else reasons.delete(ref);
      });
      pending = reasons;
      this.#waitedMs = Date.now() - start;
      const [next] = pending;
      if (next === undefined || (failsFast && failures.size > 0)) break;
      const leftMs = timeout * 1000 - this.#waitedMs;
      if (leftMs <= 0) {
        for (const [ref, reason] of pending) {
          failures.set(refKey(ref), `it is not ${goal} after ${timeout} s: ${reason}`);
        }
        break;
      }
      onProgress?.(
        `${refs.length - pending.size} of ${refs.length} ${goal}; ${formatRef(next[0])}: ${next[1]}`,
      );
      await this.#client.transport.pause(Math.min(pause, leftMs));
    }
    return failures;
  }

  /** Without the right to list pods, a crash shows only as a timeout. */
  async #crashOf(owner: Resource): Promise<Readiness | undefined> {
    const labelSelector = podSelectorOf(owner);
    if (labelSelector === undefined) return undefined;
    const pods = this.#client.list(
      this.#client.kindOf({ apiVersion: 'v1', kind: 'Pod' }),
      owner.namespace,
      { labelSelector },
    );
    const page = await pods.next().catch(ignoring(403));
    return crashAmong(
      page?.done === false ? page.value.objects : [],
      owner,
      this.#client.transport.now,
    );
  }
}
