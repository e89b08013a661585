// Who owns what in an object that was read from a cluster.
import type { Resource } from '../../krm/index.ts';
import {
  fieldsOf,
  keyOf,
  LAST_APPLIED,
  locatorIn,
  managedEntries,
  type FieldSet,
  type FieldStep,
  type ManagedEntry,
} from '../../kube/index.ts';
import {
  child,
  InputError,
  isList,
  isMap,
  parseJson,
  type Value,
  type ValueMap,
} from '../../value/index.ts';

/**
 * The manager of `kubectl apply`, whose fields kubectl hands over on the first server-side apply.
 */
const CLIENT_SIDE_APPLY = 'kubectl-client-side-apply';

/** The part of a value that a field set names, with the keys of the list items that it enters. */
function extract(value: Value | undefined, fields: FieldSet, isItem = false): Value | undefined {
  // Whoever applied `{}` owns the map, and nothing that the server has put in it.
  if (fields.children.size === 0) return isMap(value) && !isItem ? {} : value;
  const locate = locatorIn(value);
  const parts = [...fields.children].flatMap(([step, inner]) => {
    const position = locate(step);
    const part =
      position === undefined ? undefined : extract(child(value, position), inner, isList(value));
    if (position === undefined || part === undefined) return [];
    return [[position, isMap(part) ? { ...keyOf(step), ...part } : part] as const];
  });
  if (!isList(value)) return Object.fromEntries(parts);
  return parts.sort(([a], [b]) => Number(a) - Number(b)).map(([, part]) => part);
}

/** How many of the fields in a set the manifest has. */
function overlap(manifest: ValueMap, fields: FieldSet): number {
  const find = (value: Value | undefined, step: FieldStep): Value | undefined => {
    const position = locatorIn(value)(step);
    return position === undefined ? undefined : child(value, position);
  };
  return fields.leaves().filter((steps) => steps.reduce(find, manifest) !== undefined).length;
}

/**
 * What the manifest's own manager applied last, and no other manager holds. That manager is taken
 * to be the applier whose fields are most like the manifest's. Undefined if there is no record.
 */
export function lastApplied(live: Resource, manifest: ValueMap): Value | undefined {
  const entries = readableEntries(live).filter(({ apiVersion }) => apiVersion === live.apiVersion);
  const [own] = entries
    .filter(
      ({ operation, manager, subresource }) =>
        subresource === '' && (operation === 'Apply' || manager === CLIENT_SIDE_APPLY),
    )
    .map((entry) => ({ entry, shared: overlap(manifest, entry.fields) }))
    .sort((a, b) => b.shared - a.shared);
  if (own === undefined || own.entry.manager === CLIENT_SIDE_APPLY) {
    // Its field set has the server's defaults too, which the annotation does not.
    return parseJson(live.annotation(LAST_APPLIED) ?? '');
  }
  const others = fieldsOf(entries.filter((entry) => entry !== own.entry));
  return extract(live.value, own.entry.fields.difference(others));
}

function readableEntries(live: Resource): ManagedEntry[] {
  try {
    return managedEntries(live.value);
  } catch (problem) {
    // The server ignores a faulty list too.
    if (problem instanceof InputError) return [];
    throw problem;
  }
}
