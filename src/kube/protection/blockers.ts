import type { Resource } from '../../krm/index.ts';
import { endOfLife, hasTtl, isExempt, KEEP } from '../expiry/expiry.ts';
import { formatTimestamp } from '../expiry/timestamp.ts';
import { DELETION_TIMESTAMP } from '../metadata/well-known.ts';
import type { CopiedTtls } from './copied-ttl.ts';
import { claimsOf, hazardOf, isMadeByCluster } from './kinds.ts';
import type { ObjectGraph } from './object-graph.ts';

export interface BlockerOptions {
  readonly now: Date;
  /** The caller's own reasons for an object to stay. The answer completes "which ...". */
  readonly mustStay?: (object: Resource) => string | undefined;
  /**
   * For pruning: whether the caller means to delete this object too, so that its TTL does not
   * count. A Namespace or CRD then stays if it holds an object that is not pruned, and has no
   * pruned owner.
   */
  readonly isPruned?: (object: Resource) => boolean;
}

/** An object that must not be deleted along with another. */
export interface Blocker {
  readonly object: Resource;
  /** Completes "which ...". */
  readonly clause: string;
  /** It may go from this time on, in milliseconds since 1970. */
  readonly until: number;
  readonly includeKind?: string;
}

/**
 * For each object, something that would be deleted with it and must not be. Each blocker is passed
 * up to its owners and containers until it meets one that has a blocker, so the time is linear.
 */
export class Blockers {
  readonly #graph: ObjectGraph;
  readonly #copiedTtls: CopiedTtls;
  readonly #options: BlockerOptions;
  readonly #isIncluded: (kind: string) => boolean;
  readonly #staying = new Map<string, Blocker>();
  readonly #hazards = new Map<string, Blocker>();

  constructor(
    graph: ObjectGraph,
    copiedTtls: CopiedTtls,
    options: BlockerOptions,
    isIncluded: (kind: string) => boolean,
  ) {
    this.#graph = graph;
    this.#copiedTtls = copiedTtls;
    this.#options = options;
    this.#isIncluded = isIncluded;
    const living = graph.objects.filter((object) => !object.get(DELETION_TIMESTAMP));
    // The difference of two infinities is NaN, which `|| 0` makes a tie.
    const longestFirst = (a: Blocker, b: Blocker): number => b.until - a.until || 0;
    for (const blocker of living
      .flatMap((object) => this.#stayOf(object) ?? [])
      .sort(longestFirst)) {
      const { object } = blocker;
      this.#block(this.#staying, blocker, [...this.#holdersOf(object), ...graph.claimOf(object)]);
    }
    for (const object of living) {
      this.#blockForData(object);
      if (this.#isLeftByPrune(object)) {
        const blocker = { object, clause: 'is not being deleted', until: Infinity };
        this.#block(this.#staying, blocker, this.#graph.containersOf(object));
      }
    }
  }

  /** Of all that would go with the object, the one that must stay longest. */
  stayingWith(object: Resource): Blocker | undefined {
    return this.#staying.get(keyOf(object));
  }

  /** Data that would go with the object, and whose loss `includeKinds` could allow. */
  hazardWith(object: Resource): Blocker | undefined {
    return this.#hazards.get(keyOf(object));
  }

  #holdersOf(object: Resource): readonly Resource[] {
    return [...this.#graph.ownersOf(object), ...this.#graph.containersOf(object)];
  }

  /** Records the blocker on these holders and all above them. The first record stands. */
  #block(records: Map<string, Blocker>, blocker: Blocker, holders: readonly Resource[]): void {
    const queue = [...holders];
    for (const holder of queue) {
      const key = keyOf(holder);
      if (holder === blocker.object || records.has(key)) continue;
      records.set(key, blocker);
      queue.push(...this.#holdersOf(holder));
    }
  }

  #stayOf(object: Resource): Blocker | undefined {
    const { now, mustStay, isPruned } = this.#options;
    const own = this.#copiedTtls.withoutSureCopies(object);
    const clause = isExempt(own) ? `is marked ${KEEP}` : mustStay?.(object);
    if (clause !== undefined) return { object, clause, until: Infinity };
    if (!hasTtl(own) || isPruned?.(object)) return undefined;
    const until = endOfLife(own, now);
    if (until === Infinity) return { object, clause: 'has a TTL that never ends', until };
    return { object, clause: `is not due until ${formatTimestamp(until)}`, until };
  }

  #blockForData(object: Resource): void {
    const own = hazardOf(object);
    const hazard = own ?? claimsOf(object);
    if (hazard === undefined || this.#isIncluded(hazard.kind)) return;
    // Claims that outlive their StatefulSet are lost only with the namespace.
    const holders = own ? this.#holdersOf(object) : this.#graph.namespacesOf(object);
    const blocker = { object, clause: hazard.clause, until: Infinity, includeKind: hazard.kind };
    this.#block(this.#hazards, blocker, holders);
  }

  /** Whether a prune leaves it alone, and someone other than Kubernetes made it. */
  #isLeftByPrune(object: Resource): boolean {
    const { isPruned } = this.#options;
    if (isPruned === undefined || isMadeByCluster(object)) return false;
    const lineage = new Set([object]);
    for (const one of lineage) {
      if (isPruned(one)) return false;
      for (const owner of this.#graph.ownersOf(one)) lineage.add(owner);
    }
    return true;
  }
}

/** An object is asked about as the caller has it, which may be a later version than was listed. */
function keyOf({ group, kind, namespace, name }: Resource): string {
  return `${group}/${kind}/${namespace}/${name}`;
}
