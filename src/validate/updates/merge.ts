// Server-side apply, as far as it decides what the server then validates.
import type { Schema } from '../../kube/index.ts';
import {
  child,
  isList,
  isMap,
  listOf,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../value/index.ts';

const byIdentity = (list: Schema, items: Value | undefined): Map<string, Value> =>
  new Map(listOf(items).map((item) => [list.identityOf(item), item]));

/**
 * `live` once a manager that applied `previous` applies `next`. What it stops setting goes, and
 * what it never set stays, such as the defaults that the server filled in.
 */
export function merge(
  live: Value | undefined,
  previous: Value | undefined,
  next: Value,
  schema: Schema | undefined,
): Value {
  if (isMap(live) && (isMap(next) || next === null) && schema?.isAtomicMap !== true) {
    return mergeMaps(live, previous, next, schema);
  }
  const isKeyed = schema !== undefined && schema.listType !== 'atomic';
  return isKeyed && isList(live) && isList(next) ? mergeLists(live, previous, next, schema) : next;
}

/**
 * Whether whoever applies a value comes to own anything. Nobody owns an empty keyed list, or a
 * struct that holds only such lists, so these go once they have lost their last item.
 */
function setsFields(value: Value, schema: Schema | undefined): boolean {
  if (typeof value !== 'object' || schema === undefined) return true;
  if (isList(value)) return value.length > 0 || schema.listType === 'atomic';
  if (schema.isAtomicMap || schema.properties.size === 0) return true;
  const keys = Object.keys(value ?? {});
  return (
    keys.length === 0 ||
    keys.some((key) => setsFields(child(value, key) ?? null, schema.field(key)))
  );
}

function mergeMaps(
  live: ValueMap,
  previous: Value | undefined,
  next: ValueMap | null,
  schema: Schema | undefined,
): Value {
  const merged = new Map<string, Value>();
  for (const key in live) {
    if (child(previous, key) === undefined) merged.set(key, live[key] ?? null);
  }
  for (const key in next) {
    const value = next[key] ?? null;
    const inner = schema?.child(key);
    const earlier = child(previous, key);
    if (earlier !== undefined && !setsFields(value, inner) && setsFields(earlier, inner)) continue;
    merged.set(key, merge(child(live, key), earlier, value, inner));
  }
  if (merged.size > 0) return Object.fromEntries(merged);
  // A map that has lost its last field turns into null.
  return Object.keys(live).length > 0 ? null : next;
}

function mergeLists(
  live: ValueList,
  previous: Value | undefined,
  next: ValueList,
  schema: Schema,
): Value {
  const stored = byIdentity(schema, live);
  const owned = byIdentity(schema, previous);
  const wanted = new Set<string>();
  const merged = next.map((item) => {
    const identity = schema.identityOf(item);
    wanted.add(identity);
    return merge(stored.get(identity), owned.get(identity), item, schema.items);
  });
  [...stored].forEach(([identity, item], index) => {
    if (!owned.has(identity) && !wanted.has(identity)) merged.splice(index, 0, item);
  });
  return merged;
}
