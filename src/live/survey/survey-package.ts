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
  fateOf,
  idKey,
  inventoryIdOf,
  Remaining,
  type ApplyChoices,
  type ApplyOrder,
  type Departure,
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
  /** Those that still exist, or could not be read. */
  readonly departures: readonly Departure[];
  /** Those that are gone already, and only have to leave their list. */
  readonly gone: readonly Departure[];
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
  const [departures, gone]: [Departure[], Departure[]] = [[], []];
  for (const { key, id, inventory } of hasErrors(survey.results) ? [] : listed) {
    const live = objects.get(key);
    // An object that moves to another package of this run stays listed until it has moved.
    const isMoving =
      owners.has(key) && live !== undefined && inventoryIdOf(live.value) === inventory.id;
    if (owners.get(key) === inventory.id || isMoving) continue;
    const departure = { ref: live ?? anyVersionOf(id), inventory, live };
    const isGone = !refused.has(key) && fateOf(live, inventory, remaining).action === 'gone';
    (isGone ? gone : departures).push(departure);
  }
  const results = [...survey.results, ...order.results];
  if (options.prune && !options.destroy) {
    results.push(...emptiedAmong(departures, new Set(owners.values())));
  }
  for (const { inventory } of options.destroy ? stored.filter(({ exists }) => !exists) : []) {
    const message = `${formatRef(inventory.ref)} is not in the cluster, so nothing of its package is deleted`;
    results.push(warning('no-inventory', message));
  }
  return { ...survey, results, order, inventories: stored, departures, gone, remaining };
}

/** No manifests at all are more often a failed build or a wrong path than a wish to delete everything. */
function emptiedAmong(departures: readonly Departure[], inUse: ReadonlySet<string>): Result[] {
  const emptied = new Set(
    departures.map(({ inventory }) => inventory).filter(({ id }) => !inUse.has(id)),
  );
  return [...emptied].map(({ ref }) =>
    error(
      'emptied-package',
      `the package of ${ref.name} has no manifests, so a prune would delete all of it; "preapply live destroy" does that`,
    ),
  );
}
