import {
  error,
  formatRef,
  groupOf,
  hasErrors,
  listNames,
  type Resource,
  type Result,
} from '../../krm/index.ts';
import {
  isContainer,
  Protection,
  refKey,
  type KnownObjects,
  type UnseenKind,
} from '../../kube/index.ts';
import {
  decidePrune,
  inventoryIdOf,
  OWNING_INVENTORY,
  pruneOrder,
  Remaining,
  type ApplyChoices,
  type PruneCandidate,
  type PruneDecision,
} from '../../plan/index.ts';
import { concurrently } from '../../value/index.ts';
import { resourceFor } from '../change.ts';
import { describeObjection } from '../sweep/objection.ts';
import type { ObjectWriter } from '../write/object-writer.ts';
import type { Run } from '../write/run.ts';
import { sendStep } from '../write/send-step.ts';
import { listAffected } from './list-affected.ts';
import type { PackageSurvey } from '../survey/survey-package.ts';
import type { Waiter } from '../wait/waiter.ts';

/** A listing that is older than this is made again before a Namespace or CRD is deleted. */
const LISTING_LIFETIME_MS = 5000;
/** These APIs are often down, and store nothing that could have an owner. */
const METRICS_API = /(^|\.)metrics\.k8s\.io$/;

const API_SERVICE = { apiVersion: 'apiregistration.k8s.io/v1', kind: 'APIService', namespace: '' };

export interface PruneOptions extends ApplyChoices {
  readonly dryRun?: boolean;
  /** Whether every deleted object is awaited, and not only one that depends on another. */
  readonly wait?: boolean;
  /** For a saved plan: by `refKey`, what was reviewed. Nothing else is done. */
  readonly reviewed?: ReadonlyMap<string, string>;
}

/** Deletes what has left a package, in the reverse of the order in which it was applied. */
export class Prune {
  /** What is still in the cluster and in its inventory, as far as the prune has got. */
  readonly staying = new Set<PruneCandidate>();
  readonly results: Result[] = [];
  readonly #run: Run;
  readonly #survey: PackageSurvey;
  readonly #options: PruneOptions;
  readonly #waiter: Waiter;
  readonly #order: ReturnType<typeof pruneOrder>;
  /** The keys of the objects that are deleted or about to be. */
  readonly #toDelete = new Set<string>();
  /** The kinds that could not be listed, if an object is kept because of them. */
  readonly #unlisted = new Set<string>();

  constructor(run: Run, survey: PackageSurvey, options: PruneOptions, waiter: Waiter) {
    this.#run = run;
    this.#survey = survey;
    this.#options = options;
    this.#waiter = waiter;
    this.#order = pruneOrder(survey.pruneCandidates);
  }

  async run(): Promise<void> {
    const { client } = this.#run;
    const { pruneCandidates, remaining } = this.#survey;
    const toDelete = pruneCandidates.flatMap(({ live, inventory }) => {
      const { action } = decidePrune(live, inventory, remaining);
      return live && action === 'deleted' && this.#isReviewed(live, action) ? live : [];
    });
    for (const object of toDelete) this.#toDelete.add(refKey(object));
    let known = await listAffected(client, toDelete, this.#options);
    const listedAt = Date.now();

    for (const stage of this.#stages()) {
      if (Date.now() - listedAt > LISTING_LIFETIME_MS) {
        const containers = stage.flatMap(({ live }) => (live && isContainer(live) ? live : []));
        known = await listAffected(client, containers, this.#options, known);
      }
      // Whatever an earlier stage has kept may now keep its owner, Namespace or CRD.
      const protection = this.#protectionOf(known);
      const deleted = new Map<PruneCandidate, Resource>();
      await concurrently(stage, client.concurrency, async (candidate) => {
        const object = await this.#remove(candidate, protection);
        if (object !== undefined) deleted.set(candidate, object);
      });
      if (!this.#options.dryRun) await this.#awaitGone(deleted);
    }
    if (this.#unlisted.size > 0) {
      const message = `objects are kept because these kinds cannot be listed: ${listNames([...this.#unlisted])}; if nothing of them needs to stay, name them in --ignore-kinds`;
      this.results.push(error('not-listed', message));
    }
  }

  #isReviewed(live: Resource, action: PruneDecision['action']): boolean {
    const { reviewed } = this.#options;
    return reviewed === undefined || reviewed.get(refKey(live)) === action;
  }

  #protectionOf(known: KnownObjects): Protection {
    const { inventories, pruneCandidates, remaining } = this.#survey;
    const { includeKinds, ignoreKinds, destroy } = this.#options;
    const toDelete = new Set(this.#toDelete);
    if (destroy && this.staying.size === 0) {
      for (const { inventory } of inventories) toDelete.add(refKey(inventory.ref));
    }
    const listed = new Set(pruneCandidates.map(({ ref }) => refKey(ref)));
    const mustStay = (object: Resource): string | undefined => {
      if (remaining.has(object)) return 'is still in the package';
      return listed.has(refKey(object)) && !toDelete.has(refKey(object))
        ? 'is not pruned'
        : undefined;
    };
    const isPruned = (object: Resource): boolean => toDelete.has(refKey(object));
    const { now } = this.#run.client.transport;
    const unseen = known.unseen?.filter((kind) => !this.#isUnregistered(kind));
    return new Protection(
      { ...known, unseen },
      { now, includeKinds, ignoreKinds, isPruned, mustStay },
    );
  }

  /** Once the APIServices of an API that is down are pruned, no delete can reach its objects. */
  #isUnregistered({ name: group, kind }: UnseenKind): boolean {
    const { kinds, unavailable } = this.#run.client.discovery;
    const isPruned = (apiVersion: string): boolean => {
      const name = `${apiVersion.slice(group.length + 1)}.${group}`;
      return this.#toDelete.has(refKey({ ...API_SERVICE, name }));
    };
    const versions = [...kinds.map(({ apiVersion }) => apiVersion), ...unavailable].filter(
      (apiVersion) => groupOf(apiVersion) === group,
    );
    return kind === '' && versions.every(isPruned);
  }

  /** The inventory's Namespace and CRD go last, so that an interrupted destroy can be run again. */
  #stages(): PruneCandidate[][] {
    const inventories = new Remaining(
      this.#survey.inventories.map(({ inventory }) => inventory.ref),
      [],
    );
    const last = this.#survey.pruneCandidates.filter(
      ({ live }) => live && inventories.inside(live),
    );
    const earlier = this.#order.stages.map((stage) => stage.filter((one) => !last.includes(one)));
    return [...earlier, last].filter((stage) => stage.length > 0);
  }

  /** Gives the object if it was deleted. */
  async #remove(candidate: PruneCandidate, protection: Protection): Promise<Resource | undefined> {
    const { ref, live } = candidate;
    const refusal = this.#survey.refused.get(refKey(ref));
    const change = await this.#run.attempt(
      { ref, item: resourceFor(ref), live },
      async (writer) => {
        if (refusal !== undefined) throw refusal;
        let decision: PruneDecision = { action: 'gone' };
        await writer.converge(async (current) => {
          decision = this.#decide(candidate, current, protection);
          if (current !== undefined) await this.#carryOut(decision, current, candidate, writer);
        });
        return decision;
      },
    );
    if (change === undefined || change.action === 'kept' || hasErrors(change.results)) {
      this.staying.add(candidate);
    }
    if (change?.action === 'deleted') return live;
    if (change?.action !== 'gone') this.#toDelete.delete(refKey(ref));
    return undefined;
  }

  #decide(
    candidate: PruneCandidate,
    live: Resource | undefined,
    protection: Protection,
  ): PruneDecision {
    const decision = decidePrune(live, candidate.inventory, this.#survey.remaining);
    if (live === undefined || decision.action === 'kept') return decision;
    const kept = (detail: string): PruneDecision => ({ action: 'kept', detail });
    if (live.text(['metadata', 'uid']) !== candidate.live?.text(['metadata', 'uid'])) {
      return kept('it was made anew during this run');
    }
    if (!this.#isReviewed(live, decision.action)) return kept('the plan does not prune it');
    if (decision.action !== 'deleted') return decision;
    const dependant = this.#order.dependants.get(candidate)?.find((one) => this.staying.has(one));
    if (dependant !== undefined) return kept(`${formatRef(dependant.ref)} depends on it`);
    const objection = protection.objectionTo(live);
    if (objection === undefined) return decision;
    if (objection.unseen === undefined) return kept(describeObjection(objection));
    const unseen = objection.unseen.filter(
      ({ name }) => isContainer(live) || !METRICS_API.test(name),
    );
    for (const { name } of unseen) this.#unlisted.add(name);
    return unseen.length === 0
      ? decision
      : kept('it may hold or own objects that cannot be listed');
  }

  async #carryOut(
    { action }: PruneDecision,
    live: Resource,
    { inventory }: PruneCandidate,
    writer: ObjectWriter,
  ): Promise<void> {
    if (action === 'deleted') {
      const request = async (): Promise<Resource> => {
        await writer.client.delete(live, 'Background', writer.options);
        return live;
      };
      await writer.send('content', request, () => live.value);
      writer.live = undefined;
    } else if (action === 'detached' && inventoryIdOf(live.value) === inventory.id) {
      const patch = { metadata: { annotations: { [OWNING_INVENTORY]: null } } };
      await sendStep(writer, { target: live, result: 'updated', patch });
    }
  }

  /** A dependant's finalizer may need what it depends on, so that must outlive it. */
  async #awaitGone(deleted: ReadonlyMap<PruneCandidate, Resource>): Promise<void> {
    const dependants = new Set([...this.#order.dependants.values()].flat());
    const awaited = [...deleted].filter(
      ([candidate]) => this.#options.wait || dependants.has(candidate),
    );
    const failures = await this.#waiter.untilGone(awaited.map(([, object]) => object));
    for (const [candidate, object] of awaited) {
      const reason = failures.get(refKey(object));
      if (reason === undefined) continue;
      this.staying.add(candidate);
      this.results.push(error('not-gone', reason, resourceFor(object)));
    }
  }
}
