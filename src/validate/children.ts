import { isList, type Value, type ValueList, type ValueMap } from '../value/index.ts';

/** Visits each item of a list or field of a map. Meanwhile its step is at the end of `path`. */
export function forEachChild(
  parent: ValueList | ValueMap,
  path: (string | number)[],
  visit: (item: Value, step: string | number) => void,
): void {
  const depth = path.push('') - 1;
  if (isList(parent)) {
    for (let index = 0; index < parent.length; index++) {
      visit(parent[index] ?? null, (path[depth] = index));
    }
  } else for (const key in parent) visit(parent[key] ?? null, (path[depth] = key));
  path.pop();
}
