import type { FunctionInput, Resource } from '../../src/krm/index.ts';
import {
  endOfLife,
  isContainer,
  propagationPolicyOf,
  Protection,
  type Deletion,
  type Objection,
} from '../../src/kube/index.ts';
import type { Config } from './options.ts';
import { isInScope } from './scope.ts';

/** Applies `Protection` to all that this run can see, and words its objections for this function. */
export class Guard {
  readonly #protection: Protection;
  readonly #now: Date;
  readonly #hostMayHideItems: boolean;

  constructor(items: readonly Resource[], input: FunctionInput<Config>) {
    const { config, now, unselected, hostMayHideItems } = input;
    const objects = items.concat(unselected.filter((item) => isInScope(item, input)));
    this.#protection = new Protection({ objects }, { now, includeKinds: config.includeKinds });
    this.#now = now;
    this.#hostMayHideItems = hostMayHideItems;
  }

  /** Why the item must not be deleted when its TTL ends, and what would allow it. */
  objectionTo(item: Resource): string | undefined {
    const objection = this.#whenDue(item, (deletion) =>
      this.#protection.objectionTo(item, deletion),
    );
    return objection ? describe(objection) : this.#hiddenDependants(item);
  }

  /** What else would be lost if a cleanup controller deleted the item when its TTL ends. */
  lossWith(item: Resource): string | undefined {
    const objection = this.#whenDue(item, (deletion) =>
      this.#protection.objectionToCascade(item, deletion),
    );
    return objection && describe(objection);
  }

  /** What else would be lost with the item, however late it were deleted. */
  lastingLossWith(item: Resource): string | undefined {
    const orphans = propagationPolicyOf(item) === 'Orphan';
    const objection = this.#protection.objectionToCascade(item, { orphans, at: Number.MAX_VALUE });
    return objection && describe(objection);
  }

  /** The item without any TTL that a controller may have copied from its owner. */
  withOwnTtl(item: Resource): Resource {
    return this.#protection.withOwnTtl(item);
  }

  /** Asks about a deletion at the item's deadline. That is worked out only if one now is objected to. */
  #whenDue(
    item: Resource,
    ask: (deletion: Deletion) => Objection | undefined,
  ): Objection | undefined {
    const orphans = propagationPolicyOf(item) === 'Orphan';
    return (
      ask({ orphans }) &&
      ask({ orphans, at: Math.max(endOfLife(item, this.#now), this.#now.getTime()) })
    );
  }

  /** An owner reference needs a uid, so only an object exported from a cluster can be an owner. */
  #hiddenDependants(item: Resource): string | undefined {
    if (!this.#hostMayHideItems || this.#protection.includes(item.kind)) return undefined;
    if (!isContainer(item) && !item.text(['metadata', 'uid'])) return undefined;
    return "the step's selectors hide what would be deleted with it; choose resources with the keys kinds and selector instead";
  }
}

function describe({ reason, includeKind }: Objection): string {
  return includeKind ? `${reason}; set includeKinds=${includeKind} to let it expire` : reason;
}
