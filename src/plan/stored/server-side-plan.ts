import { Resource } from '../../krm/index.ts';
import { decodeRef, encodeRef, isComplete, type ObjectRef } from '../../kube/index.ts';
import { child, equal, isMap, mapOf, textAt, textsOf, type ValueMap } from '../../value/index.ts';
import {
  INVENTORY_POLICIES,
  readInventory,
  type Inventory,
  type InventoryPolicy,
} from '../inventory/inventory.ts';
import { DEFAULT_MANAGER, OPERATION_RESULTS, PLAN_KIND } from './apply-plan.ts';
import {
  decodeCluster,
  decodeList,
  encodeHeader,
  type ClusterIdentity,
} from './stored-document.ts';

const PRUNE_RESULTS = ['deleted', 'detached'] as const;
export const PLANNED_RESULTS = [...OPERATION_RESULTS, ...PRUNE_RESULTS] as const;

/** The choices that decide what an apply writes and deletes. A saved plan fixes them. */
export interface ApplyChoices {
  readonly manager: string;
  /** Whether a manifest's status is written. */
  readonly status: boolean;
  /** Whether an object that something else made is applied even if its values match. */
  readonly adopt: boolean;
  readonly inventoryPolicy: InventoryPolicy;
  /** Whether what has left the package is deleted. */
  readonly prune: boolean;
  /** Whether the whole package is deleted, and then its inventory. */
  readonly destroy: boolean;
  /** Protected kinds that may be deleted. */
  readonly includeKinds: readonly string[];
  /** Kinds that need not be listed before a delete. */
  readonly ignoreKinds: readonly string[];
}

export interface ServerSideStep {
  readonly target: ObjectRef;
  readonly result: (typeof PLANNED_RESULTS)[number];
  /** The fingerprint of the live object when the plan was made. Empty if it did not exist. */
  readonly fingerprint: string;
  /** Undefined for an object that is pruned. */
  readonly manifest?: ValueMap;
}

/** The ApplyPlan that `live plan` saves: manifests to apply, and the state that was reviewed. */
export interface ServerSidePlan {
  readonly cluster: ClusterIdentity;
  readonly choices: ApplyChoices;
  readonly inventories: readonly Inventory[];
  readonly steps: readonly ServerSideStep[];
}

/** An ApplyPlan without `serverSide` is one of patches. */
export function isServerSidePlan(plan: Resource): boolean {
  return isMap(plan.value.serverSide);
}

export function encodeServerSidePlan({
  cluster,
  choices,
  inventories,
  steps,
}: ServerSidePlan): ValueMap {
  const { manager, status, adopt, inventoryPolicy, prune, destroy, includeKinds, ignoreKinds } =
    choices;
  return {
    ...encodeHeader(PLAN_KIND, 'apply', cluster),
    manager,
    serverSide: { status, adopt, inventoryPolicy, prune, destroy, includeKinds, ignoreKinds },
    ...(inventories.length > 0 && { inventories: inventories.map(({ manifest }) => manifest) }),
    steps: steps.map(({ target, result, fingerprint, manifest }) => ({
      target: encodeRef(target),
      result,
      ...(fingerprint !== '' && { fingerprint }),
      ...(manifest && { manifest }),
    })),
  };
}

/** Throws an `InputError` for a step that is unguarded, or would write to another object. */
export function decodeServerSidePlan(document: Resource): ServerSidePlan {
  const stored = document.map(['serverSide']);
  const choices = {
    manager: textAt(document.value, 'manager') || DEFAULT_MANAGER,
    status: stored.status === true,
    adopt: stored.adopt !== false,
    inventoryPolicy:
      INVENTORY_POLICIES.find((policy) => policy === stored.inventoryPolicy) ?? 'strict',
    prune: stored.prune === true,
    destroy: stored.destroy === true,
    includeKinds: textsOf(stored.includeKinds),
    ignoreKinds: textsOf(stored.ignoreKinds),
  };
  const steps = decodeList(document, 'steps', (value, refuse): ServerSideStep => {
    const target = decodeRef(child(value, 'target'));
    if (!isComplete(target)) throw refuse('needs a target with apiVersion, kind and name');
    const result = PLANNED_RESULTS.find((known) => known === child(value, 'result'));
    if (result === undefined) throw refuse(`needs a result: ${PLANNED_RESULTS.join(', ')}`);
    const fingerprint = textAt(value, 'fingerprint');
    if (fingerprint === '' && result !== 'created') throw refuse('needs a fingerprint');
    if (PRUNE_RESULTS.some((known) => known === result)) return { target, result, fingerprint };
    const manifest = mapOf(child(value, 'manifest'));
    if (!equal(encodeRef(new Resource(manifest)), encodeRef(target))) {
      throw refuse('needs the manifest of its target');
    }
    return { target, result, fingerprint, manifest };
  });
  const inventories = decodeList(document, 'inventories', (value) =>
    readInventory(new Resource(mapOf(value))),
  );
  return { cluster: decodeCluster(document), choices, inventories, steps };
}
