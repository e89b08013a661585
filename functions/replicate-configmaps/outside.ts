import type { FunctionInput, Resource, RestOfPackage } from '../../src/krm/index.ts';
import { isReplica } from '../../src/kube/index.ts';
import { isCopyOf } from './copy.ts';
import type { Config } from './options.ts';
import { copyKey, copyKeyOf, isManaged, type CopyPlan, type PlannedCopy } from './plan.ts';

/**
 * What the enclosing package holds beyond the folder that is being run. Its other folders may be
 * for other clusters and repeat our names. So an original outside is taken to ask for a copy inside
 * only if it has no such copy outside.
 */
export class Outside {
  /** Whether the run is known to be on a whole package, with none around it. */
  readonly isRunOnWholePackage: boolean;
  readonly #rest: RestOfPackage | undefined;

  /** Reads the rest of the package only if a copy is about to be made or pruned. */
  static async read(plan: CopyPlan, input: FunctionInput<Config>): Promise<Outside> {
    const { items, config, outside } = input;
    const missing = new Set(plan.keys());
    let mayPrune = false;
    for (const item of items) {
      if (!isManaged(item, config)) continue;
      const key = copyKeyOf(item, config);
      missing.delete(key);
      mayPrune ||= !plan.has(key) && isReplica(item);
    }
    if (outside === undefined || (missing.size === 0 && !mayPrune)) {
      return new Outside(undefined, false);
    }
    const rest = await outside();
    return new Outside(
      rest,
      rest === undefined && input.unselected.concat(items).some(isTopKptfile),
    );
  }

  private constructor(rest: RestOfPackage | undefined, isRunOnWholePackage: boolean) {
    this.isRunOnWholePackage = isRunOnWholePackage;
    this.#rest = rest;
  }

  /** The copy that a wider run has made for this request. */
  copyFor({ owner, original, namespace, name }: PlannedCopy): Resource | undefined {
    const copy = this.#rest?.find(copyKey(original.kind, namespace, name));
    return copy && isCopyOf(copy, original) && !this.#has(String(owner)) ? copy : undefined;
  }

  /** Whether the resource that `source` names is outside, with no copy of this name beside it. */
  mayAskFor(copy: Resource, source: string): boolean {
    return this.#has(source) && !this.#has(String(copy));
  }

  #has(name: string): boolean {
    return this.#rest?.find(name) !== undefined;
  }
}

function isTopKptfile({ origin }: Resource): boolean {
  return origin.location?.path === 'Kptfile';
}
