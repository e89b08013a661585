import { isList, isMap, type Value } from './value.ts';

/** Compact JSON in which big integers stay exact, as `JSON.stringify` cannot give it. */
export function toJson(value: Value): string {
  if (isList(value)) return `[${value.map(toJson).join(',')}]`;
  if (!isMap(value)) return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
  const pairs = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}:${toJson(item)}`,
  );
  return `{${pairs.join(',')}}`;
}
