import { isList, isMap, type Value } from './value.ts';

/** How many nodes aliases may add to one document. */
const MAX_ALIAS_EXPANSION = 1_000_000;
const MAX_EXPANDED_NESTING = 500;

/** The pairs that a merge key with this value brings in. Of several maps, the first wins. */
export function mergedPairs(value: Value): Map<string, Value> {
  const sources = isList(value) ? value.toReversed() : [value];
  return new Map(sources.filter(isMap).flatMap((source) => Object.entries(source)));
}

/**
 * Refuses a value that contains itself, or that aliases would make too large to work on.
 * `written` is the number of nodes in its text.
 */
export function checkAliases(
  root: Value,
  written: number,
  refuse: (reason: string) => never,
): void {
  const ancestors: Value[] = [];
  let allowance = written + MAX_ALIAS_EXPANSION;
  const visit = (value: Value): void => {
    if (--allowance < 0) {
      refuse(`aliases expand this document by more than ${MAX_ALIAS_EXPANSION} nodes`);
    }
    if (typeof value !== 'object' || value === null) return;
    if (ancestors.push(value) > MAX_EXPANDED_NESTING) {
      const isCycle = new Set(ancestors).size < ancestors.length;
      refuse(
        isCycle
          ? 'an anchored value contains an alias to itself'
          : `aliases nest this document deeper than ${MAX_EXPANDED_NESTING} levels`,
      );
    }
    if (isList(value)) value.forEach(visit);
    else for (const key in value) visit(value[key] ?? null);
    ancestors.pop();
  };
  visit(root);
}
