import { info, listNames, warning, type Resource, type Result } from '../../krm/index.ts';
import {
  expiryOf,
  formatTimestamp,
  isContainer,
  kindMatcher,
  ownerReferencesOf,
  propagationPolicyOf,
  Protection,
} from '../../kube/index.ts';
import { concurrently, textAt } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import type { ServedKind } from '../api/discovery.ts';
import { ConnectionError, hasCode } from '../api/errors.ts';
import { failureOf, isOutcomeUnknown, type Change, type ChangeListener } from '../change.ts';
import { listEverything, resourceNameOf, type Listing, type ListingOptions } from './listing.ts';
import { describeObjection } from './objection.ts';

/** An object that changes this often between a read and a delete is left for the next sweep. */
const MAX_ATTEMPTS = 10;

export interface SweepOptions extends ListingOptions {
  /** The one namespace to sweep. Empty for the whole cluster. */
  readonly namespace: string;
  /** The only kinds to delete, if any are given. The others are listed to see what must stay. */
  readonly kinds: readonly string[];
}

/** The objects of a cluster whose time to live has passed. It keeps no state between runs. */
export class Sweep {
  readonly expired: readonly Resource[];
  /** What could not be listed, and values that were rejected. */
  readonly results: readonly Result[];
  readonly #client: KubeClient;
  readonly #listing: Listing;
  readonly #options: SweepOptions;
  readonly #now: Date;
  /** Objects that were listed as due, and that have changed since or may have. */
  readonly #changed = new Set<Resource>();
  #protection: Protection;

  private constructor(client: KubeClient, listing: Listing, options: SweepOptions) {
    this.#client = client;
    this.#listing = listing;
    this.#options = options;
    this.#now = client.transport.now;
    this.#protection = this.#currentProtection();
    const results = [...listing.results, ...unknownKinds(options.kinds, client)];
    const isNamed = kindMatcher(options.kinds);
    const copies: Resource[] = [];
    this.expired = listing.objects.filter((object) => {
      if (options.namespace !== '' && object.namespace === '') return false;
      const { state, problems } = expiryOf(object, this.#now);
      // One tenant's typo must not make every sweep fail.
      if (state === 'invalid') {
        for (const one of problems) results.push({ ...one, severity: 'warning' });
      }
      if (state !== 'expired') return false;
      if (options.kinds.length > 0 && !isNamed(named(client.kindOf(object)))) return false;
      if (expiryOf(this.#protection.withOwnTtl(object), this.#now).state === 'expired') return true;
      copies.push(object);
      return false;
    });
    if (copies.length > 0) {
      const message = `left to their owners, whose controllers gave them their TTL: ${listNames(copies)}`;
      results.push(info('copied-ttl', message));
    }
    this.results = results;
  }

  static async of(client: KubeClient, options: SweepOptions): Promise<Sweep> {
    const listing = await listEverything(client, new Set([options.namespace]), options);
    return new Sweep(client, listing, options);
  }

  list(report: ChangeListener): void {
    for (const object of this.expired) report(this.#verdict(object));
  }

  /** Owners go after other objects, and Namespaces and CRDs last, so that a survivor spares them. */
  async delete(report: ChangeListener): Promise<void> {
    const owners = new Set(
      this.#listing.objects.flatMap(ownerReferencesOf).map((reference) => textAt(reference, 'uid')),
    );
    const stageOf = (object: Resource): number =>
      isContainer(object) ? 2 : Number(owners.has(textAt(object.value, 'metadata', 'uid')));
    for (const stage of [0, 1, 2]) {
      if (this.#changed.size > 0) this.#protection = this.#currentProtection();
      const objects = this.expired.filter((object) => stageOf(object) === stage);
      await concurrently(objects, this.#client.concurrency, (object) => this.#try(object, report));
    }
  }

  async #try(object: Resource, report: ChangeListener): Promise<void> {
    try {
      report(await this.#deleteIfStillDue(object));
    } catch (problem) {
      // Unless we only lack the right, it may have been given a later TTL.
      if (!hasCode(problem, 403)) this.#changed.add(object);
      const action = isOutcomeUnknown(problem) ? 'unknown' : 'failed';
      const isFatal = problem instanceof ConnectionError;
      if (!isFatal || action === 'unknown') {
        report({ target: object, action, results: [failureOf(problem, object)] });
      }
      if (isFatal) throw problem;
    }
  }

  async #deleteIfStillDue(listed: Resource): Promise<Change> {
    let object: Resource | undefined = listed;
    for (let attempt = 1; object !== undefined; attempt++) {
      const verdict = this.#verdict(object);
      if (verdict.action !== 'expired') {
        if (object !== listed) this.#changed.add(listed);
        return verdict;
      }
      try {
        await this.#client.delete(object, propagationPolicyOf(object));
        return { ...verdict, action: 'deleted' };
      } catch (problem) {
        if (hasCode(problem, 404)) break;
        if (!hasCode(problem, 409) || attempt === MAX_ATTEMPTS) throw problem;
      }
      object = await this.#client.get(listed);
    }
    return { target: listed, action: 'gone', results: [] };
  }

  #verdict(object: Resource): Change {
    const change = { target: object, results: [] };
    const { state, deadline } = expiryOf(this.#protection.withOwnTtl(object), this.#now);
    if (state !== 'expired') {
      const detail = 'it has changed since it was listed, and is no longer due';
      return { ...change, action: 'kept', detail };
    }
    const due = `due ${formatTimestamp(deadline.time)} by ${deadline.reason}`;
    const objection = this.#objectionTo(object);
    if (objection === undefined) return { ...change, action: 'expired', detail: due };
    return { ...change, action: 'kept', detail: `${due}, but ${objection}` };
  }

  #objectionTo(object: Resource): string | undefined {
    if (this.#isInSystemNamespace(object)) {
      return 'kube-system is swept only with --namespace kube-system';
    }
    const orphans = propagationPolicyOf(object) === 'Orphan';
    const objection = this.#protection.objectionTo(object, { orphans });
    return objection && describeObjection(objection);
  }

  #isInSystemNamespace({ namespace }: Resource): boolean {
    return namespace === 'kube-system' && this.#options.namespace === '';
  }

  #currentProtection(): Protection {
    const mustStay = (object: Resource): string | undefined => {
      if (this.#changed.has(object)) return 'has changed since it was listed';
      return this.#isInSystemNamespace(object) ? 'is in kube-system' : undefined;
    };
    return new Protection(this.#listing, { ...this.#options, now: this.#now, mustStay });
  }
}

function named(served: ServedKind): { name: string; kind: string } {
  return { name: resourceNameOf(served), kind: served.kind };
}

/** A misspelt kind would otherwise look like one of which nothing is due. */
function unknownKinds(patterns: readonly string[], { discovery }: KubeClient): Result[] {
  const served = discovery.kinds.map(named);
  return patterns
    .filter((pattern) => !served.some(kindMatcher([pattern])))
    .map((pattern) => warning('unknown-kind', `--kinds names ${pattern}, which is not served`));
}
