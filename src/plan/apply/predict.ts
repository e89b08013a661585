import type { Resource } from '../../krm/index.ts';
import {
  fieldsOf,
  isFieldStep,
  locatorIn,
  MANAGED_FIELDS,
  type FieldSet,
  type ManagedEntry,
} from '../../kube/index.ts';
import { child, isList, isMap, setIn, type Value, type ValueMap } from '../../value/index.ts';
import type { Field } from '../manifest/field.ts';
import { Merge } from '../patch/merge.ts';
import { isApplyEntryOf } from '../take-over/take-over.ts';

/**
 * The object that an apply makes of `live` once it has these entries, before defaults and
 * admission. A dry run of an apply would not see a migration that was only a dry run itself, so a
 * plan sends this prediction for the server to check.
 */
export function predictApply(
  manifest: ValueMap,
  live: Resource,
  entries: readonly ManagedEntry[],
  root: Field,
  manager: string,
): ValueMap {
  const ours = fieldsOf(entries.filter((entry) => isApplyEntryOf(manager, entry)));
  const theirs = fieldsOf(entries.filter((entry) => !isApplyEntryOf(manager, entry)));
  const pruned = withoutDropped(live.value, manifest, ours, theirs) as ValueMap;
  const merged = new Merge().maps(pruned, manifest, undefined, root);
  return setIn(
    merged,
    MANAGED_FIELDS,
    entries.map(({ value }) => value),
  );
}

/**
 * The server's rule: what we own and the manifest lacks goes with all that is in it, unless
 * another manager owns it or, if it is no item of a list, anything in it.
 */
function withoutDropped(
  live: Value,
  wanted: Value | undefined,
  ours: FieldSet,
  theirs: FieldSet,
): Value {
  const [inLive, inWanted] = [locatorIn(live), locatorIn(wanted)];
  const changes = new Map<string | number, Value | undefined>();
  for (const [step, inner] of ours.children) {
    const [place, wantedAt, others] = [inLive(step), inWanted(step), theirs.at(step)];
    if (place === undefined) continue;
    const still = wantedAt === undefined ? undefined : child(wanted, wantedAt);
    const stays =
      still !== undefined ||
      (isFieldStep(step) ? !others.isEmpty : others.isMember || !inner.isMember);
    changes.set(
      place,
      stays ? withoutDropped(child(live, place) ?? null, still, inner, others) : undefined,
    );
  }
  const next = (value: Value, place: string | number): Value[] => {
    const changed = changes.has(place) ? changes.get(place) : value;
    return changed === undefined ? [] : [changed];
  };
  if (isList(live)) return live.flatMap(next);
  if (!isMap(live)) return live;
  return Object.fromEntries(
    Object.entries(live).flatMap(([name, value]) => next(value, name).map((kept) => [name, kept])),
  );
}
