import type { Release } from '../../kube/index.ts';
import { mapOf, type Value, type ValueMap } from '../../value/index.ts';

/** Fills in one map's defaults. It gets the map without nulls and empty values. */
export type Defaulter = (map: ValueMap, release: Release) => ValueMap;

/** By the name of a Go type, such as `PodSpec`. A plain map holds the values of unset fields. */
export type Defaults = Readonly<Record<string, Defaulter | ValueMap>>;

/** Fills in the defaults of a map inside the one that a `Defaulter` got, which may hold nulls. */
export function filledWith(value: Value | undefined, defaults: ValueMap): ValueMap {
  const given = Object.entries(mapOf(value)).filter(([, field]) => field !== null);
  return { ...defaults, ...Object.fromEntries(given) };
}
