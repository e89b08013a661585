import { formatRef, type Resource } from '../../krm/index.ts';
import { refKey, type ObjectRef } from '../../kube/index.ts';
import { crashAmong, podSelectorOf, readinessOf, type Readiness } from '../../plan/index.ts';
import { concurrently } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import { ApiError, ignoring } from '../api/errors.ts';
import { observe, Watch, type Observation } from './watch.ts';

const DEFAULT_TIMEOUT_SECONDS = 300;
/** An object can fail without changing: its pod crashes, or has been unschedulable for too long. */
const RECHECK_MS = 2000;

export interface WaitOptions {
  /** The most seconds that all the waits of a run may take together. The default is 300. */
  readonly timeout?: number;
  /** Gets a line that says what is being waited for. */
  readonly onProgress?: (status: string) => void;
}

/** By `refKey`, why each object did not become ready, or did not go. */
type WaitFailures = Map<string, string>;

type Judge = (live: Resource | undefined) => Readiness | Promise<Readiness>;

/** An object that is still awaited. */
interface Pending {
  readonly ref: ObjectRef;
  readonly observation?: Observation;
  readonly reason?: string;
}

/** Watches objects until they are ready or gone. All its waits share one timeout. */
export class Waiter {
  readonly #client: KubeClient;
  readonly #options: WaitOptions;
  #waitedMs = 0;

  constructor(client: KubeClient, options: WaitOptions) {
    this.#client = client;
    this.#options = options;
  }

  /** `objects` gets each as it was last seen. With `failsFast`, one failure ends the whole wait. */
  untilReady(
    refs: readonly ObjectRef[],
    objects: Map<string, Resource>,
    failsFast: boolean,
  ): Promise<WaitFailures> {
    return this.#until('ready', refs, failsFast, async (live) => {
      if (live === undefined) return { state: 'failed', reason: 'it has been deleted' };
      objects.set(refKey(live), live);
      const readiness = readinessOf(live, this.#client.transport.now);
      return (readiness.state === 'progressing' && (await this.#crashOf(live))) || readiness;
    });
  }

  /** An object that has been made anew under the same name counts as gone. */
  untilGone(deleted: readonly Resource[]): Promise<WaitFailures> {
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
  ): Promise<WaitFailures> {
    const { timeout = DEFAULT_TIMEOUT_SECONDS, onProgress } = this.#options;
    const client = this.#client;
    const start = Date.now() - this.#waitedMs;
    const deadline = start + timeout * 1000;
    const failures: WaitFailures = new Map();
    const pending = new Map(refs.map((ref): [string, Pending] => [refKey(ref), { ref }]));
    const pendingRefs = (): ObjectRef[] => [...pending.values()].map(({ ref }) => ref);
    const isOver = (): boolean => pending.size === 0 || (failsFast && failures.size > 0);
    let watch: Watch | undefined;

    const consider = (observations: ReadonlyMap<string, Observation>): Promise<void> =>
      concurrently(observations, client.concurrency, async ([key, observation]) => {
        const { state, reason } =
          observation instanceof ApiError
            ? ({ state: 'progressing', reason: observation.message } as const)
            : await judge(observation);
        if (state === 'failed') failures.set(key, `it has failed: ${reason}`);
        const ref = pending.get(key)?.ref;
        if (ref && state === 'progressing') pending.set(key, { ref, observation, reason });
        else {
          pending.delete(key);
          watch?.drop(key);
        }
      });

    await consider(await observe(client, refs));
    try {
      for (let recheckAt = Date.now() + RECHECK_MS; !isOver() && Date.now() < deadline;) {
        const [first] = pending.values();
        const count = `${refs.length - pending.size} of ${refs.length} ${goal}`;
        if (first) onProgress?.(`${count}; ${formatRef(first.ref)}: ${first.reason}`);
        watch ??= new Watch(client, pendingRefs());
        await consider(await watch.changes(Math.min(recheckAt, deadline) - Date.now()));
        if (Date.now() < recheckAt) continue;
        await consider(new Map([...pending].map(([key, { observation }]) => [key, observation])));
        recheckAt = Date.now() + RECHECK_MS;
      }
    } finally {
      watch?.close();
    }
    // A proxy may have held back the watch's events, so only a read proves a timeout.
    if (!isOver() && watch !== undefined) await consider(await observe(client, pendingRefs()));
    for (const [key, { reason }] of isOver() ? [] : pending) {
      failures.set(key, `it is not ${goal} after ${timeout} s: ${reason}`);
    }
    this.#waitedMs = Date.now() - start;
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
