/** How many numbers from 0 to below `limit` pass a test that, once failed, fails for all later ones. */
export function countBelow(limit: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many items pass such a test. */
export function countLeading<T>(items: readonly T[], passes: (item: T) => boolean): number {
  return countBelow(items.length, (index) => passes(items[index] as T));
}
