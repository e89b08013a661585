export { listAt, listOf, mapOf, mapsOf, numberOf, textAt, textOf, textsOf } from './accessors.ts';
export { countBelow, countLeading } from './bisect.ts';
export { concurrently } from './concurrently.ts';
export { sha256 } from './digest.ts';
export { addTo, distinctBy, groupBy } from './group-by.ts';
export { InputError, type Place } from './input-error.ts';
export { parseJson, toJson, withSortedKeys } from './json.ts';
export { longestIncreasing } from './longest-increasing.ts';
export { memoise } from './memoise.ts';
export { closest, didYouMean } from './suggest.ts';
export {
  child,
  equal,
  formatPath,
  getIn,
  holdsScalar,
  isList,
  isMap,
  setIn,
  type Path,
  type Scalar,
  type Value,
  type ValueList,
  type ValueMap,
} from './value.ts';
