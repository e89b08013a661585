import { error, formatRef, hasErrors, type Result } from '../../krm/index.ts';
import { isNamespace, refKey } from '../../kube/index.ts';
import {
  fingerprintOf,
  idOf,
  inventoryIdOf,
  readinessOf,
  type PruneCandidate,
  type ServerSidePlan,
  type Target,
} from '../../plan/index.ts';
import { concurrently } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import { ConnectionError } from '../api/errors.ts';
import { failureOf, resourceFor, type ChangeListener, type ChangeSet } from '../change.ts';
import { applyTarget, type TargetContext } from './apply-target.ts';
import type { PruneOptions } from '../prune/prune.ts';
import { Run } from '../write/run.ts';
import type { StoredInventory } from '../survey/stored-inventory.ts';
import type { PackageSurvey } from '../survey/survey-package.ts';
import { Waiter, type WaitOptions } from '../wait/waiter.ts';

export interface PackageOptions extends Omit<PruneOptions, 'reviewed'>, WaitOptions {
  /** Whether each change lists its fields. */
  readonly diff?: boolean;
  /** Whether a dry run that the user has no right to is predicted, and does not fail. */
  readonly mayPredict?: boolean;
  /** The saved plan that the survey was made for. */
  readonly plan?: ServerSidePlan;
  readonly onChange?: ChangeListener;
}

/**
 * Records a package's objects in its inventory, applies them, waits if asked, and prunes if asked
 * and all went well. An object that fails holds up only those that depend on it.
 */
export async function applyPackage(
  client: KubeClient,
  survey: PackageSurvey,
  options: PackageOptions,
): Promise<ChangeSet> {
  const application = new Application(client, survey, options);
  if (!hasErrors(survey.results)) await application.run();
  return application.changeSet;
}

class Application {
  readonly #survey: PackageSurvey;
  readonly #options: PackageOptions;
  readonly #run: Run;
  readonly #waiter: Waiter;
  readonly #context: TargetContext;
  readonly #results: Result[];
  /** The targets that have been tried, and whether each went well. */
  readonly #succeeded = new Map<Target, boolean>();
  /** The same for the targets that have been waited for. */
  readonly #ready = new Map<Target, boolean>();
  /** The targets of which nothing was stored. */
  readonly #unwritten = new Set<Target>();

  constructor(client: KubeClient, survey: PackageSurvey, options: PackageOptions) {
    this.#survey = survey;
    this.#options = options;
    this.#results = [...survey.results];
    this.#run = new Run(
      client,
      { ...options, isReviewed: options.plan !== undefined },
      options.onChange,
    );
    this.#waiter = new Waiter(client, options);
    const sources = [...survey.order.needs.values()].flatMap(({ substitutions }) =>
      substitutions.map(({ from }) => refKey(from.ref)),
    );
    const { manager, status, adopt, inventoryPolicy, diff = false } = options;
    const [objects, { catalog }, { now }] = [new Map(survey.objects), survey, client.transport];
    const settings = { manager, status, adopt, inventoryPolicy, catalog, objects, now };
    this.#context = { run: this.#run, survey, settings, objects, sources: new Set(sources), diff };
  }

  get changeSet(): ChangeSet {
    const { changes } = this.#run;
    const passed = !hasErrors(this.#results) && !changes.some(({ results }) => hasErrors(results));
    return { changes, results: this.#results, passed };
  }

  async run(): Promise<void> {
    const { dryRun, wait } = this.#options;
    const { inventories, order, targets } = this.#survey;
    this.#checkPlan();
    if (this.#run.isStale) return;
    // An object is listed before it is made, so that a killed run loses track of nothing.
    const isListed = dryRun || (await this.#listTargets());
    if (!isListed) return;
    for (const stage of order.stages) await this.#applyStage(stage);
    if (wait) await this.#awaitReady(targets, true);
    const staying = await this.#prune();
    for (const stored of inventories) await this.#finishInventory(stored, staying);
  }

  /** Checks every step before the first write, so that a stale plan writes nothing at all. */
  #checkPlan(): void {
    const { objects, refused } = this.#survey;
    for (const { target: ref, fingerprint } of this.#options.plan?.steps ?? []) {
      const live = objects.get(refKey(ref));
      const isSame = (live === undefined ? '' : fingerprintOf(live)) === fingerprint;
      if (!isSame && !refused.has(refKey(ref))) {
        this.#run.reportStale({ ref, item: resourceFor(ref) });
      }
    }
  }

  async #listTargets(): Promise<boolean> {
    const { inventories, targets, objects, order } = this.#survey;
    for (const stored of inventories) {
      const home = targets.find(
        ({ item }) => isNamespace(item) && item.name === stored.inventory.ref.namespace,
      );
      if (home && !objects.has(refKey(home.ref)) && !order.needs.has(home)) {
        await this.#applyStage([home]);
      }
      const ids = this.#targetsOf(stored).map(({ ref }) => idOf(ref));
      if (!(await this.#onInventory(stored, () => stored.update(ids, new Set(), this.#options)))) {
        return false;
      }
    }
    return true;
  }

  async #applyStage(stage: readonly Target[]): Promise<void> {
    const { needs } = this.#survey.order;
    const due = stage.filter((target) => !this.#succeeded.has(target));
    await this.#awaitReady(
      due.flatMap((target) => needs.get(target)?.ready ?? []),
      false,
    );
    await concurrently(due, this.#run.client.concurrency, async (target) => {
      const blocker = needs
        .get(target)
        ?.ready.find((one) => !this.#succeeded.get(one) || this.#ready.get(one) === false);
      const change =
        blocker === undefined || this.#run.isStale
          ? await applyTarget(target, needs.get(target), this.#context)
          : this.#run.report({
              target: target.ref,
              action: 'skipped',
              results: [
                error(
                  'dependency-failed',
                  `it depends on ${formatRef(blocker.ref)}, which is not ready`,
                  target.item,
                ),
              ],
            });
      this.#succeeded.set(target, change !== undefined && !hasErrors(change.results));
      if (change === undefined || change.action === 'failed' || change.action === 'skipped') {
        this.#unwritten.add(target);
      }
    });
  }

  async #awaitReady(targets: readonly Target[], failsFast: boolean): Promise<void> {
    if (this.#options.dryRun || this.#run.isStale || targets.length === 0) return;
    const isSurveyCurrent =
      this.#ready.size === 0 && this.#run.changes.every(({ action }) => action === 'unchanged');
    const awaited = [...new Set(targets)].filter(
      (one) =>
        this.#succeeded.get(one) &&
        !this.#ready.has(one) &&
        !this.#isKnownReady(one, isSurveyCurrent),
    );
    const failures = await this.#waiter.untilReady(
      awaited.map(({ ref }) => ref),
      this.#context.objects,
      failsFast,
    );
    for (const target of awaited) {
      const reason = failures.get(refKey(target.ref));
      this.#ready.set(target, reason === undefined);
      if (reason !== undefined) this.#results.push(error('not-ready', reason, target.item));
    }
  }

  /**
   * A built-in kind without a status, such as a ConfigMap, need not be read again. Nor need an
   * object that was ready when the run read it, if the run has neither written nor waited since.
   */
  #isKnownReady({ ref }: Target, isSurveyCurrent: boolean): boolean {
    const kind = this.#survey.catalog.find(ref.apiVersion, ref.kind);
    if (kind?.isCustom === false && !kind.hasStatus) return true;
    const live = isSurveyCurrent ? this.#context.objects.get(refKey(ref)) : undefined;
    return live !== undefined && readinessOf(live, this.#context.settings.now).state === 'ready';
  }

  /** Gives the candidates that stay in their inventories. */
  async #prune(): Promise<ReadonlySet<PruneCandidate>> {
    const { pruneCandidates } = this.#survey;
    const { prune, destroy, plan } = this.#options;
    if (pruneCandidates.length === 0) return new Set();
    if ((prune || destroy) && this.changeSet.passed) {
      const { Prune } = await import('../prune/prune.ts');
      const reviewed =
        plan && new Map(plan.steps.map(({ target, result }) => [refKey(target), result]));
      const pruning = new Prune(
        this.#run,
        this.#survey,
        { ...this.#options, reviewed },
        this.#waiter,
      );
      await pruning.run();
      this.#results.push(...pruning.results);
      return pruning.staying;
    }
    const why = prune ? 'nothing is pruned after a failure' : '--prune was not given';
    const detail = `it has left the package, but ${why}`;
    for (const { ref } of pruneCandidates) {
      this.#run.report({ target: ref, action: 'kept', detail, results: [] });
    }
    return new Set(pruneCandidates);
  }

  /** Removes from the inventory what is gone or was never created. A destroy deletes an emptied inventory. */
  async #finishInventory(
    stored: StoredInventory,
    staying: ReadonlySet<PruneCandidate>,
  ): Promise<void> {
    const { pruneCandidates, gone, objects, refused } = this.#survey;
    const { inventory } = stored;
    const own = [...pruneCandidates, ...gone].filter(
      (candidate) => candidate.inventory === inventory,
    );
    if (this.#options.destroy && stored.exists && !own.some((one) => staying.has(one))) {
      const isDeleted =
        this.#options.dryRun ||
        (await this.#onInventory(stored, () => stored.delete(this.#options)));
      if (isDeleted) this.#run.report({ target: inventory.ref, action: 'deleted', results: [] });
      return;
    }
    const neverOurs = this.#targetsOf(stored).filter((target) => {
      const key = refKey(target.ref);
      return (
        this.#unwritten.has(target) &&
        !refused.has(key) &&
        inventoryIdOf(objects.get(key)?.value ?? {}) !== inventory.id
      );
    });
    const removed = new Set(
      [...own.filter((one) => !staying.has(one)), ...neverOurs].map(({ ref }) => refKey(ref)),
    );
    if (removed.size > 0 && !this.#options.dryRun) {
      await this.#onInventory(stored, () => stored.update([], removed, this.#options));
    }
  }

  #targetsOf({ inventory }: StoredInventory): Target[] {
    return this.#survey.targets.filter(({ desired }) => inventoryIdOf(desired) === inventory.id);
  }

  /** Gives whether the write went well. */
  async #onInventory({ inventory }: StoredInventory, write: () => Promise<void>): Promise<boolean> {
    try {
      await write();
      return true;
    } catch (problem) {
      if (problem instanceof ConnectionError) throw problem;
      this.#results.push(failureOf(problem, resourceFor(inventory.ref)));
      return false;
    }
  }
}
