import { error, hasErrors, type Resource, type Result } from '../../krm/index.ts';
import { isCrd, type ObjectRef } from '../../kube/index.ts';
import type { KubeClient } from '../api/client.ts';
import { ConnectionError } from '../api/errors.ts';
import { failureOf, isOutcomeUnknown, type Change, type ChangeListener } from '../change.ts';
import { awaitDefinition } from './await-definition.ts';
import { ObjectWriter, StalePlan, type WriterOptions } from './object-writer.ts';
import { Prerequisites, type PrerequisiteOptions } from './prerequisites.ts';

/** One object to write. */
export interface Job {
  readonly ref: ObjectRef;
  /** What results about it point at. */
  readonly item: Resource;
  readonly live: Resource | undefined;
}

/** Does a job's writes. It may add to `results`, and what it returns is merged into the change. */
export type Work = (writer: ObjectWriter, results: Result[]) => Promise<Partial<Change> | void>;

/** The writes of one command. It turns whatever happens to each object into one change. */
export class Run {
  readonly client: KubeClient;
  readonly changes: Change[] = [];
  /** Once a saved plan has turned out stale, no further job is started. */
  isStale = false;
  readonly #options: WriterOptions & { readonly prerequisites: Prerequisites };
  readonly #onChange: ChangeListener | undefined;

  constructor(
    client: KubeClient,
    options: WriterOptions & PrerequisiteOptions,
    onChange?: ChangeListener,
  ) {
    const { manager, dryRun, isReviewed } = options;
    this.client = client;
    this.#options = { manager, dryRun, isReviewed, prerequisites: new Prerequisites(options) };
    this.#onChange = onChange;
  }

  report(change: Change): Change {
    this.changes.push(change);
    this.#onChange?.(change);
    return change;
  }

  reportStale({ ref, item }: Pick<Job, 'ref' | 'item'>): void {
    this.isStale = true;
    this.report({
      target: ref,
      action: 'failed',
      results: [error('stale-plan', new StalePlan().message, item)],
    });
  }

  /** Reports the job's change and gives it. It throws only a `ConnectionError`, after reporting. */
  async attempt({ ref, item, live }: Job, work: Work): Promise<Change | undefined> {
    if (this.isStale) return undefined;
    const writer = new ObjectWriter(this.client, ref, live, this.#options);
    const results: Result[] = [];
    let [problem, more]: [unknown, Partial<Change> | void] = [undefined, undefined];
    try {
      more = await work(writer, results);
      if (!hasErrors(results)) await this.#settle(live, writer.live);
    } catch (thrown) {
      problem = thrown;
      this.isStale ||= thrown instanceof StalePlan;
      results.push(
        thrown instanceof StalePlan
          ? error('stale-plan', thrown.message, item)
          : failureOf(thrown, item),
      );
    }
    const failure = isOutcomeUnknown(problem) ? 'unknown' : 'failed';
    const action = writer.result === 'unchanged' && hasErrors(results) ? failure : writer.result;
    const detail = writer.unchecked && `not checked by the server: ${writer.unchecked}`;
    const change = { target: ref, action, results, ...(detail && { detail }), ...more } as const;
    if (!(problem instanceof ConnectionError)) return this.report(change);
    // An object that the run never got to write to counts as not attempted.
    if (action !== 'failed') this.report(change);
    throw problem;
  }

  /** Makes a Namespace or CRD ready for the objects that need it. */
  async #settle(before: Resource | undefined, live: Resource | undefined): Promise<void> {
    if (live === undefined) return;
    if (isCrd(live.value) && !this.#options.dryRun) await awaitDefinition(this.client, live);
    this.#options.prerequisites.note(before, live);
  }
}
