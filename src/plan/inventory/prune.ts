import { formatRef, groupOf, type Resource } from '../../krm/index.ts';
import { isCrd, isNamespace, refKey, type ObjectRef } from '../../kube/index.ts';
import { addTo } from '../../value/index.ts';
import { dependsOn } from '../order/depends-on.ts';
import { idKey } from '../order/object-id.ts';
import { inStages } from '../order/stages.ts';
import { inventoryIdOf, type Inventory } from './inventory.ts';

/** The annotations with which an object asks to outlive its package, and their values. */
const KEEP_ON_REMOVE = [
  ['cli-utils.sigs.k8s.io/on-remove', 'keep'],
  ['client.lifecycle.config.k8s.io/deletion', 'detach'],
] as const;

/** An object that an inventory lists and the manifests no longer have. */
export interface PruneCandidate {
  readonly ref: ObjectRef;
  readonly inventory: Inventory;
  /** Undefined if it is gone, or could not be read. */
  readonly live: Resource | undefined;
}

/** What pruning does with an object, as far as the object and the manifests can tell. */
export type PruneDecision =
  | { readonly action: 'deleted' | 'gone'; readonly detail?: undefined }
  | { readonly action: 'kept' | 'detached'; readonly detail: string };

/** What stays in the cluster, and so needs its Namespace and its CRD. */
export class Remaining {
  readonly #byNamespace: ReadonlyMap<string, ObjectRef>;
  readonly #byKind: ReadonlyMap<string, ObjectRef>;
  /** A server may show one object under two API groups, and then only its uid tells. */
  readonly #uids: ReadonlySet<string | undefined>;

  /** The namespace that the user has asked for, if any. Whatever is in another one stays. */
  readonly namespace: string | undefined;

  constructor(refs: readonly ObjectRef[], liveObjects: readonly Resource[], namespace?: string) {
    this.namespace = namespace;
    this.#byNamespace = new Map(refs.map((ref) => [ref.namespace, ref]));
    this.#byKind = new Map(refs.map((ref) => [`${groupOf(ref.apiVersion)}/${ref.kind}`, ref]));
    this.#uids = new Set(liveObjects.map(uidOf));
  }

  has(object: Resource): boolean {
    return this.#uids.has(uidOf(object));
  }

  /** One of the objects that would go with this Namespace or CRD. */
  inside(object: Resource): ObjectRef | undefined {
    if (isNamespace(object)) return this.#byNamespace.get(object.name);
    if (!isCrd(object.value)) return undefined;
    return this.#byKind.get(
      `${object.text(['spec', 'group'])}/${object.text(['spec', 'names', 'kind'])}`,
    );
  }
}

export function decidePrune(
  live: Resource | undefined,
  { id }: Inventory,
  remaining: Remaining,
): PruneDecision {
  if (live === undefined || remaining.has(live)) return { action: 'gone' };
  const { namespace = live.namespace } = remaining;
  if (live.namespace !== '' && live.namespace !== namespace) {
    return {
      action: 'kept',
      detail: `it is not in ${namespace}, the namespace that was asked for`,
    };
  }
  const owner = inventoryIdOf(live.value);
  if (owner !== id) {
    const detail =
      owner === '' ? 'it no longer names this inventory' : `inventory ${owner} has it now`;
    return { action: 'detached', detail };
  }
  const wish = KEEP_ON_REMOVE.find(([key, value]) => live.annotation(key) === value);
  if (wish !== undefined) return { action: 'detached', detail: `it has ${wish.join(': ')}` };
  const user = remaining.inside(live);
  if (user !== undefined) return { action: 'kept', detail: `${formatRef(user)} still needs it` };
  return { action: 'deleted' };
}

/** The reverse of the order of an apply, and for each object those that depend on it. */
export function pruneOrder(pruneCandidates: readonly PruneCandidate[]): {
  stages: PruneCandidate[][];
  dependants: ReadonlyMap<PruneCandidate, readonly PruneCandidate[]>;
} {
  const byKey = new Map(pruneCandidates.map((candidate) => [refKey(candidate.ref), candidate]));
  const dependenciesOf = ({ live }: PruneCandidate): PruneCandidate[] =>
    (live === undefined ? [] : dependsOn(live)).flatMap((id) => {
      if (typeof id === 'string') return [];
      const beside = { ...id, namespace: id.namespace || (live?.namespace ?? '') };
      return byKey.get(idKey(id)) ?? byKey.get(idKey(beside)) ?? [];
    });
  const { stages, cyclic } = inStages(pruneCandidates, dependenciesOf);
  const dependants = new Map<PruneCandidate, PruneCandidate[]>();
  for (const candidate of stages.flat()) {
    for (const dependency of dependenciesOf(candidate)) addTo(dependants, dependency, candidate);
  }
  // Live annotations can be edited into a cycle, which must not make a package impossible to remove.
  return { stages: [...stages, ...inStages(cyclic).stages].reverse(), dependants };
}

function uidOf(object: Resource): string | undefined {
  return object.text(['metadata', 'uid']);
}
