import { Resource } from '../../krm/index.ts';
import { applyMergePatch, type ObjectRef } from '../../kube/index.ts';
import { fingerprintOf, resultOf, type OperationResult } from '../../plan/index.ts';
import { equal, type ValueMap } from '../../value/index.ts';
import type { KubeClient, WriteOptions } from '../api/client.ts';
import { hasCode } from '../api/errors.ts';
import type { Prerequisites } from './prerequisites.ts';

/** Enough for one attempt to succeed even if another client writes the object without pause. */
const MAX_ATTEMPTS = 100;
const MAX_BACKOFF_MS = 100;
const BOOKKEEPING = { resourceVersion: null, generation: null, managedFields: null };

export interface WriterOptions extends WriteOptions {
  /** Whether the writes come from a saved plan, which any change but a status update makes stale. */
  readonly isReviewed?: boolean;
  readonly prerequisites?: Prerequisites;
}

/** A saved plan no longer fits the cluster. */
export class StalePlan extends Error {
  constructor() {
    super('the plan is stale: this object has changed since; make a new plan');
  }
}

/** What a request is meant to change. */
export type Part = 'content' | 'status' | 'both' | 'ownership';

/** Sends the requests for one object, and keeps count of what the server really changed. */
export class ObjectWriter {
  readonly client: KubeClient;
  readonly target: ObjectRef;
  readonly options: WriterOptions;
  /** The object as last seen, or undefined if there was none. */
  live: Resource | undefined;
  /** In a dry run: why `live` is our own prediction and not the server's answer. */
  unchecked: string | undefined;
  #isCreated = false;
  #isUpdated = false;
  #isStatusUpdated = false;

  constructor(
    client: KubeClient,
    target: ObjectRef,
    live: Resource | undefined,
    options: WriterOptions,
  ) {
    this.client = client;
    this.target = target;
    this.live = live;
    this.options = options;
  }

  /** What has happened so far, which after a failure may be a part of what was planned. */
  get result(): OperationResult {
    return this.#isCreated ? 'created' : resultOf(this.#isUpdated, this.#isStatusUpdated);
  }

  get resourceVersion(): string {
    return this.live?.text(['metadata', 'resourceVersion']) ?? '';
  }

  /** Calls `write`. After a conflict, it reads the object again and calls `write` with the new version. */
  async converge(write: (live: Resource | undefined) => Promise<void>): Promise<void> {
    const { isReviewed, prerequisites } = this.options;
    for (let attempt = 1; ; attempt++) {
      try {
        return await write(this.live);
      } catch (problem) {
        const isOvertaken =
          hasCode(problem, 409) || (hasCode(problem, 404) && this.live !== undefined);
        const isEarly = prerequisites?.mayBeEarly(this.target, problem) === true;
        if (!(isOvertaken || isEarly) || attempt === MAX_ATTEMPTS) throw problem;
      }
      await this.client.transport.pause(Math.random() * Math.min(MAX_BACKOFF_MS, 2 ** attempt));
      const [earlier, live] = [this.live, await this.client.get(this.target)];
      if (isReviewed && (earlier && fingerprintOf(earlier)) !== (live && fingerprintOf(live))) {
        throw new StalePlan();
      }
      this.live = live;
    }
  }

  /**
   * Sends one write, which must carry the resourceVersion of `live`, so that every difference in the
   * answer comes from this write. `predict` stands in for the answer where a dry run cannot give one.
   */
  async send(
    part: Part,
    request: () => Promise<Resource>,
    predict: () => ValueMap,
  ): Promise<Resource> {
    const answer = await request().catch((problem: unknown) => {
      const excuse = this.options.prerequisites?.excuse(this.target, problem);
      if (excuse === undefined) throw problem;
      this.unchecked = excuse;
      return new Resource(predict());
    });
    const before = this.live?.value;
    if (before === undefined) this.#isCreated = true;
    else if (answer.value !== before) {
      const hasStatus = part === 'status' || part === 'both';
      this.#isUpdated ||=
        part !== 'status' && !equal(viewOf(part, before), viewOf(part, answer.value));
      this.#isStatusUpdated ||= hasStatus && !equal(before.status, answer.value.status);
    }
    return (this.live = answer);
  }
}

/** An object without its status and what the server changes at every write. */
export function contentOf(object: ValueMap): ValueMap {
  return applyMergePatch(object, { status: null, metadata: BOOKKEEPING });
}

function viewOf(part: Part, object: ValueMap): ValueMap {
  return part === 'ownership' ? new Resource(object).map(['metadata']) : contentOf(object);
}
