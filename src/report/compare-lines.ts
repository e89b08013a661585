import { diffArrays } from 'diff';
import { longestIncreasing } from '../value/index.ts';

/** Past this many differing lines in a row, showing them all replaced is quicker and as clear. */
const MAX_EDIT_LENGTH = 2000;
/** How many lines of each side are compared at once, so that a large file needs little memory. */
const WINDOW = 50_000;

/** A line with its ending, marked as kept, removed or added. */
export type MarkedLine = readonly [mark: ' ' | '-' | '+', text: string];

export function* linesOf(text: string): Generator<string, undefined> {
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    yield text.slice(start, end);
    start = end;
  }
}

/**
 * Every line of two texts. They are first cut at the lines that each has once, as in a patience
 * diff, which keeps the time linear for a large file with many edits.
 */
export function* compareLines(before: string, after: string): Generator<MarkedLine> {
  const oldLines = linesOf(before);
  const newLines = linesOf(after);
  let old: string[] = [];
  let current: string[] = [];
  for (let isLast = false; !isLast;) {
    isLast = [fill(old, oldLines), fill(current, newLines)].every(Boolean);
    let from = 0;
    let to = 0;
    const cuts = sharedLines(old, current);
    // What follows the last shared line waits for the next window, in which it may find its match.
    if (isLast || cuts.length === 0) cuts.push({ inBefore: old.length, inAfter: current.length });
    for (const { inBefore, inAfter } of cuts) {
      yield* differences(old.slice(from, inBefore), current.slice(to, inAfter));
      const shared = old[inBefore];
      if (shared !== undefined) yield [' ', shared];
      [from, to] = [inBefore + 1, inAfter + 1];
    }
    [old, current] = [old.slice(from), current.slice(to)];
  }
}

/** Adds up to a window's worth of lines, and says whether those were the last. */
function fill(window: string[], lines: Iterator<string, undefined>): boolean {
  // Half a window is always added, so that a long stretch without a match is not compared anew for each line.
  for (const size = Math.max(WINDOW, window.length + WINDOW / 2); window.length < size;) {
    const { value } = lines.next();
    if (value === undefined) return true;
    window.push(value);
  }
  return false;
}

function* differences(old: string[], current: string[]): Generator<MarkedLine> {
  if (old.length === 0 && current.length === 0) return;
  const parts = diffArrays(old, current, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: current },
  ];
  for (const { added, removed, value } of parts) {
    for (const text of value) yield [added ? '+' : removed ? '-' : ' ', text];
  }
}

/** The longest run of lines that each side has once and in the same order. */
function sharedLines(
  before: readonly string[],
  after: readonly string[],
): { inBefore: number; inAfter: number }[] {
  const positionsAfter = uniquePositions(after);
  const shared = [...uniquePositions(before)]
    .map(([text, inBefore]) => ({ inBefore, inAfter: positionsAfter.get(text) ?? -1 }))
    .filter(({ inBefore, inAfter }) => inBefore >= 0 && inAfter >= 0);
  return longestIncreasing(shared, ({ inAfter }) => inAfter);
}

/** Each line's position, or -1 if it occurs more than once. */
function uniquePositions(lines: readonly string[]): Map<string, number> {
  const positions = new Map<string, number>();
  lines.forEach((line, position) => positions.set(line, positions.has(line) ? -1 : position));
  return positions;
}
