// Applies the rule in disclosure.ts to values.
import {
  child,
  isList,
  isMap,
  toJson,
  withSortedKeys,
  type Path,
  type Value,
} from '../../value/index.ts';
import { rootZone, showsKey, showsScalar, zoneUnder, type Zone } from './disclosure.ts';

/** Stands for a Secret's value. It is no base64, so it equals no real value and cannot be applied. */
export const REDACTED = '(redacted)';
export const REDACTED_CHANGED = '(redacted, changed)';

/**
 * An object with `REDACTED` in place of all that may not be shown. Given the object's `earlier`
 * version, a hidden value that is new at its field becomes `REDACTED_CHANGED`, so that comparing
 * `conceal(earlier)` with `conceal(object, earlier)` tells which fields differ.
 */
export function conceal(object: Value, earlier?: Value): Value {
  if (earlier === undefined) return replaceHidden(object, () => REDACTED);
  const known = new Set(concealedParts(earlier).map(({ part, path }) => fingerprint(part, path)));
  return replaceHidden(object, (part, path) =>
    known.has(fingerprint(part, path)) ? REDACTED : REDACTED_CHANGED,
  );
}

/** Positions in lists are left out, so that an item that only moves does not count as changed. */
function fingerprint(part: Value, path: Path): string {
  return toJson([path.filter((step) => typeof step === 'string'), withSortedKeys(part)]);
}

/** The parts of an object that may not be shown, each with the keys that lead to it. */
export function concealedParts(object: Value): { part: Value; path: Path }[] {
  if (hidesNothing(object)) return [];
  const parts: { part: Value; path: Path }[] = [];
  replaceHidden(object, (part, path) => {
    parts.push({ part, path: [...path] });
    return part;
  });
  return parts;
}

/** Fields such as `spec` that were found to be all public. An object's edited versions share them. */
const publicFields = new WeakSet<object>();

/** True of nearly every object, and far quicker to find out than which parts are hidden. */
function hidesNothing(object: Value): boolean {
  if (!isMap(object) || rootZone(object) !== 'public') return false;
  for (const key in object) {
    const field = object[key] ?? null;
    if (zoneUnder('public', key, field) !== 'public') return false;
    if (isMap(field) && publicFields.has(field)) continue;
    if (!isAllPublic(field)) return false;
    if (isMap(field)) publicFields.add(field);
  }
  return true;
}

/** Whether all may be shown of a value that is itself in the public zone. */
function isAllPublic(value: Value): boolean {
  if (isList(value)) return value.every(staysPublic);
  if (!isMap(value)) return showsScalar('public', value);
  for (const key in value) if (!staysPublic(value[key] ?? null, key)) return false;
  return true;
}

function staysPublic(value: Value, step: string | number): boolean {
  return zoneUnder('public', step, value) === 'public' && isAllPublic(value);
}

/** Whether an object is or contains a Secret with something to hide. */
export function holdsSecret(object: Value): boolean {
  return concealedParts(object).length > 0;
}

/** Whether any of the value at `path` may not be shown, or might not if it were set to text. */
export function isConcealed(object: Value, path: Path): boolean {
  let zone = rootZone(object);
  let value = object;
  for (const step of path) {
    value = child(value, step) ?? '';
    zone = zoneUnder(zone, step, value);
  }
  return replaceIn(value, zone, [], () => REDACTED) !== value;
}

/** The keys along `path` that may not be shown, since they may be mistyped values. */
export function concealedKeys(object: Value, path: Path): string[] {
  const keys = [];
  let zone = rootZone(object);
  let value = object;
  for (const step of path) {
    const inner = child(value, step);
    if (inner === undefined) break;
    if (typeof step === 'string' && !showsKey(zone, step, inner)) keys.push(step);
    [zone, value] = [zoneUnder(zone, step, inner), inner];
  }
  return keys;
}

type Replace = (part: Value, path: Path) => Value;

function replaceHidden(object: Value, replace: Replace): Value {
  return replaceIn(object, rootZone(object), [], replace);
}

/**
 * Gives `value` itself if nothing in it is replaced. The entries of a map whose keys are hidden are
 * replaced together, as one part.
 */
function replaceIn(value: Value, zone: Zone, path: (string | number)[], replace: Replace): Value {
  if (isList(value)) {
    const items = value.map((item, index) => replaceAt(index, item, zone, path, replace));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isMap(value)) return showsScalar(zone, value) ? value : replace(value, path);
  let changed: Map<string, Value> | undefined;
  let closed: Map<string, Value> | undefined;
  for (const key in value) {
    const inner = value[key] ?? null;
    if (showsKey(zone, key, inner)) {
      const shown = replaceAt(key, inner, zone, path, replace);
      if (shown !== inner) (changed ??= new Map()).set(key, shown);
    } else (closed ??= new Map()).set(key, inner);
  }
  if (changed === undefined && closed === undefined) return value;
  const open = Object.entries(value)
    .filter(([key]) => !closed?.has(key))
    .map(([key, inner]): [string, Value] => [key, changed?.get(key) ?? inner]);
  if (closed === undefined) return Object.fromEntries(open);
  const standIn = replace(Object.fromEntries(closed), path);
  return open.length === 0 ? standIn : Object.fromEntries([...open, [REDACTED, standIn]]);
}

function replaceAt(
  step: string | number,
  value: Value,
  outer: Zone,
  path: (string | number)[],
  replace: Replace,
): Value {
  path.push(step);
  const shown = replaceIn(value, zoneUnder(outer, step, value), path, replace);
  path.pop();
  return shown;
}
