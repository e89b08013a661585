import {
  error,
  formatRef,
  hasErrors,
  warning,
  type Resource,
  type Result,
} from '../../krm/index.ts';
import { refKey } from '../../kube/index.ts';
import {
  anyVersionOf,
  applyOrder,
  decidePrune,
  idKey,
  inventoryIdOf,
  Remaining,
  type ApplyChoices,
  type ApplyOrder,
  type PruneCandidate,
  type Inventory,
} from '../../plan/index.ts';
import type { KubeClient } from '../api/client.ts';
import { StoredInventory } from './stored-inventory.ts';
import { surveyManifests, type Survey, type SurveyOptions } from './survey.ts';

/** Manifests, each marked with the one of these inventories that it belongs to, if any. */
export interface Package {
  readonly items: readonly Resource[];
  readonly inventories: readonly Inventory[];
}

/** A survey that also knows in which order to apply, and what has left the package. */
export interface PackageSurvey extends Survey {
  readonly order: ApplyOrder;
  readonly inventories: readonly StoredInventory[];
  /** The objects that have left the package and still exist, or could not be read. */
  readonly pruneCandidates: readonly PruneCandidate[];
  /** The objects that have left the package and the cluster, and only have to leave their inventory. */
  readonly gone: readonly PruneCandidate[];
  readonly remaining: Remaining;
}

/** Reads all that an apply, prune or destroy starts from. It writes nothing. */
export async function surveyPackage(
  client: KubeClient,
  { items, inventories }: Package,
  options: SurveyOptions & Pick<ApplyChoices, 'prune' | 'destroy'>,
): Promise<PackageSurvey> {
  const stored = await Promise.all(inventories.map((one) => StoredInventory.read(client, one)));
  const listed = stored.flatMap((one) =>
    one.listed.map((id) => ({ key: idKey(id), id, inventory: one.inventory })),
  );
  const refs = new Map(listed.map(({ key, id }) => [key, anyVersionOf(id)]));
  const survey = await surveyManifests(client, options.destroy ? [] : items, options, [
    ...refs.values(),
  ]);
  const { targets, objects, refused } = survey;

  const order = applyOrder(targets);
  const owners = new Map(targets.map(({ ref, desired }) => [refKey(ref), inventoryIdOf(desired)]));
  const remaining = new Remaining(
    [...(options.destroy ? [] : inventories), ...targets].map(({ ref }) => ref),
    inventories.length === 0 ? [] : [...owners.keys()].flatMap((key) => objects.get(key) ?? []),
    options.namespace,
  );
  const [pruneCandidates, gone]: [PruneCandidate[], PruneCandidate[]] = [[], []];
  for (const { key, id, inventory } of hasErrors(survey.results) ? [] : listed) {
    const live = objects.get(key);
    // An object that moves to another package of this run stays listed until it has moved.
    const isMoving =
      owners.has(key) && live !== undefined && inventoryIdOf(live.value) === inventory.id;
    if (owners.get(key) === inventory.id || isMoving) continue;
    const candidate = { ref: live ?? anyVersionOf(id), inventory, live };
    const isGone = !refused.has(key) && decidePrune(live, inventory, remaining).action === 'gone';
    (isGone ? gone : pruneCandidates).push(candidate);
  }
  const results = [...survey.results, ...order.results];
  if (options.prune && !options.destroy) {
    results.push(...emptiedAmong(pruneCandidates, new Set(owners.values())));
  }
  for (const { inventory } of options.destroy ? stored.filter(({ exists }) => !exists) : []) {
    const message = `${formatRef(inventory.ref)} is not in the cluster, so nothing of its package is deleted`;
    results.push(warning('no-inventory', message));
  }
  return { ...survey, results, order, inventories: stored, pruneCandidates, gone, remaining };
}

/** An error for each package without manifests, which more often means a failed build than a wish to delete all. */
function emptiedAmong(
  pruneCandidates: readonly PruneCandidate[],
  inUse: ReadonlySet<string>,
): Result[] {
  const emptied = new Set(
    pruneCandidates.map(({ inventory }) => inventory).filter(({ id }) => !inUse.has(id)),
  );
  return [...emptied].map(({ ref }) =>
    error(
      'emptied-package',
      `the package of ${ref.name} has no manifests, so a prune would delete all of it; "preapply live destroy" does that`,
    ),
  );
}
