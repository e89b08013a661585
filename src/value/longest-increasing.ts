import { countLeading } from './bisect.ts';

interface Run<T> {
  readonly last: T;
  readonly rank: number;
  readonly before: Run<T> | undefined;
}

/**
 * The most items that can be picked, in their order, so that their ranks increase. Where the rank
 * is an item's former position, these can stay where they are while the others move around them.
 * An item with no rank is never picked. This is patience sorting, and takes O(n log n).
 */
export function longestIncreasing<T>(
  items: Iterable<T>,
  rankOf: (item: T) => number | undefined,
): T[] {
  const bestByLength: Run<T>[] = [];
  for (const last of items) {
    const rank = rankOf(last);
    if (rank === undefined) continue;
    // Most items are in order already, and need no search.
    const extendsLongest = (bestByLength.at(-1)?.rank ?? -Infinity) < rank;
    const length = extendsLongest
      ? bestByLength.length
      : countLeading(bestByLength, (run) => run.rank < rank);
    if (bestByLength[length]?.rank === rank) continue;
    bestByLength[length] = { last, rank, before: bestByLength[length - 1] };
  }
  const picked: T[] = [];
  for (let run = bestByLength.at(-1); run; run = run.before) picked.push(run.last);
  return picked.reverse();
}
