import { child, groupBy, isMap, toJson, type Value, type ValueList } from '../../value/index.ts';

/** For each item of an edited list, the position that it had before, or undefined if it is new. */
export type Matches = readonly (number | undefined)[];

/** Comparing every leftover item with every other is kept to lists where it costs next to nothing. */
const MAX_COMPARISONS = 2500;
/** The share of their content that two items must have in common to count as one. */
const MIN_LIKENESS = 0.5;

/**
 * Tells which old item each new one is, so that an item keeps its text and comments. The evidence,
 * from strongest to weakest, is the same content, the same `name`, similar content and the same
 * place between matched neighbours. An item that none of these explains counts as new.
 */
export function matchItems(before: ValueList, after: ValueList): Matches {
  if (before.length === 1 && after.length === 1) return [0];
  const matching = new Matching(before, after);
  matching.byIdentity();
  matching.byKey(toJson);
  matching.byKey((item) => child(item, 'name'));
  matching.byLikeness();
  matching.byPlace();
  return matching.matches;
}

class Matching {
  readonly matches: (number | undefined)[];
  readonly #before: ValueList;
  readonly #after: ValueList;
  /** The positions on each side that have no match yet, in order. */
  readonly #oldLeft: Set<number>;
  readonly #newLeft: Set<number>;

  constructor(before: ValueList, after: ValueList) {
    this.matches = after.map(() => undefined);
    this.#before = before;
    this.#after = after;
    this.#oldLeft = new Set(before.keys());
    this.#newLeft = new Set(after.keys());
  }

  /** An edit shares whatever it leaves alone, so most items are settled without being read. */
  byIdentity(): void {
    this.#after.forEach((item, index) => item === this.#before[index] && this.#pair(index, index));
  }

  byKey(keyOf: (item: Value) => Value | undefined): void {
    if (this.#oldLeft.size === 0 || this.#newLeft.size === 0) return;
    const candidates = groupBy([...this.#oldLeft].reverse(), (old) =>
      keyOf(this.#before[old] ?? null),
    );
    candidates.delete(undefined);
    for (const index of this.#newLeft) {
      const old = candidates.get(keyOf(this.#after[index] ?? null))?.pop();
      if (old !== undefined) this.#pair(old, index);
    }
  }

  byLikeness(): void {
    if (this.#oldLeft.size * this.#newLeft.size > MAX_COMPARISONS) return;
    const pairs = [...this.#newLeft].flatMap((index) =>
      [...this.#oldLeft].map((old) => ({
        old,
        index,
        score: likeness(this.#before[old], this.#after[index]),
        distance: Math.abs(old - index),
      })),
    );
    for (const { old, index, score } of pairs.sort(
      (a, b) => b.score - a.score || a.distance - b.distance,
    )) {
      if (score < MIN_LIKENESS) break;
      if (this.#oldLeft.has(old) && this.#newLeft.has(index)) this.#pair(old, index);
    }
  }

  /** Where as many items came as went between two matched ones, each replaces the one at its place. */
  byPlace(): void {
    for (let start = 0; start < this.#after.length; start++) {
      const oldStart = (this.matches[start - 1] ?? -1) + 1;
      const length = runLength(this.#newLeft, start);
      if (length > 0 && length === runLength(this.#oldLeft, oldStart)) {
        for (let offset = 0; offset < length; offset++) {
          this.#pair(oldStart + offset, start + offset);
        }
      }
      start += length;
    }
  }

  #pair(old: number, index: number): void {
    this.matches[index] = old;
    this.#oldLeft.delete(old);
    this.#newLeft.delete(index);
  }
}

function runLength(positions: ReadonlySet<number>, start: number): number {
  let end = start;
  while (positions.has(end)) end++;
  return end - start;
}

/** From 0 for values with nothing in common to 1 for equal ones. */
function likeness(a: Value | undefined, b: Value | undefined): number {
  if (a === b) return 1;
  if (typeof a === 'string' && typeof b === 'string') return textLikeness(a, b);
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return 0;
  if (isMap(a) !== isMap(b)) return 0;
  const entries = Object.entries(a);
  const others = new Map(Object.entries(b));
  const shared = entries.reduce((sum, [key, value]) => sum + likeness(value, others.get(key)), 0);
  return shared / Math.max(1, (entries.length + others.size) / 2);
}

/** How much of two strings their common start and end make up. */
function textLikeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return (start + end) / ((a.length + b.length) / 2);
}
