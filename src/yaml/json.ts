import { holdsScalar, isList, isMap, type Value } from './value.ts';

const isBigInteger = (value: Value): boolean => typeof value === 'bigint';

/** Compact JSON in which big integers stay exact, as `JSON.stringify` cannot give it. */
export function toJson(value: Value): string {
  if (!holdsScalar(value, isBigInteger)) return JSON.stringify(value);
  if (isList(value)) return `[${value.map(toJson).join(',')}]`;
  if (!isMap(value)) return String(value);
  const pairs = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}:${toJson(item)}`,
  );
  return `{${pairs.join(',')}}`;
}
