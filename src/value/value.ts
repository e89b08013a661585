/** What a YAML or JSON document holds. Integers beyond 2^53 are bigints, so that they stay exact. */
export type Value = Scalar | ValueList | ValueMap;
export type Scalar = string | number | bigint | boolean | null;
export type ValueList = readonly Value[];
export interface ValueMap {
  readonly [key: string]: Value;
}

/** The keys and list positions that lead from a value to one inside it. */
export type Path = readonly (string | number)[];

export function isList(value: Value | undefined): value is ValueList {
  return Array.isArray(value);
}

export function isMap(value: Value | undefined): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One step down. Only own keys count, so `constructor` and `__proto__` are ordinary data. */
export function child(value: Value | undefined, step: string | number): Value | undefined {
  if (typeof step === 'number') return isList(value) ? value[step] : undefined;
  if (!isMap(value)) return undefined;
  const found = value[step];
  // All that a map inherits is functions, but for `__proto__`.
  if (typeof found === 'function') return undefined;
  return step !== '__proto__' || Object.hasOwn(value, step) ? found : undefined;
}

export function getIn(value: Value | undefined, path: Path): Value | undefined {
  for (let depth = 0; depth < path.length && value !== undefined; depth++) {
    value = child(value, path[depth] ?? '');
  }
  return value;
}

/**
 * A copy of `root` with `value` at `path`, or without that entry when `value` is undefined.
 * Missing parents become maps. Whatever is not on the path is shared, and `root` itself comes back
 * when nothing changes.
 */
export function setIn(root: ValueMap, path: Path, value: Value | undefined): ValueMap {
  if (equal(getIn(root, path), value)) return root;
  const replace = (parent: Value | undefined, depth: number): Value | undefined => {
    const step = path[depth];
    if (step === undefined) return value;
    const next = replace(child(parent, step), depth + 1);
    if (typeof step === 'number') {
      const list = isList(parent) ? parent : [];
      return next === undefined ? list.toSpliced(step, 1) : list.toSpliced(step, 1, next);
    }
    const map = isMap(parent) ? parent : {};
    if (next !== undefined) return { ...map, [step]: next };
    const { [step]: _removed, ...rest } = map;
    return rest;
  };
  const result = replace(root, 0);
  if (!isMap(result)) throw new TypeError('the root must stay a map');
  return result;
}

/** Whether a value is, or at any depth holds, a scalar that passes the test. */
export function holdsScalar(value: Value, test: (scalar: Scalar) => boolean): boolean {
  if (isList(value)) return value.some((item) => holdsScalar(item, test));
  if (!isMap(value)) return test(value);
  for (const key in value) if (holdsScalar(value[key] ?? null, test)) return true;
  return false;
}

/** Deep equality. The order of a map's keys does not count. */
export function equal(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (isList(a)) {
    return isList(b) && a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  if (!isMap(a) || !isMap(b)) return false;
  let count = 0;
  for (const key in a) {
    if (!equal(a[key], child(b, key))) return false;
    count++;
  }
  return count === Object.keys(b).length;
}

/** A path as messages show it: `spec.ports[0].name`, `metadata.labels[app.kubernetes.io/name]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, position) => {
      if (typeof step === 'number' || !/^[\w-]+$/.test(step)) return `[${step}]`;
      return position === 0 ? step : `.${step}`;
    })
    .join('');
}
