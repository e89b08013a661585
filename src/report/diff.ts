import { diffArrays } from 'diff';
import { countLeading } from '../yaml/bisect.ts';
import { readStream } from '../yaml/stream.ts';
import { unpainted, type Paint } from './paint.ts';
import { printable } from './printable.ts';
import { SecretMask } from './secrets.ts';

const CONTEXT = 3;
/** Past this many differing lines in a row, showing them all replaced is quicker and as clear. */
const MAX_EDIT_LENGTH = 2000;
const COLOURS = { '-': 'red', '+': 'green' } as const;

interface Versions {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

type Line = readonly [mark: ' ' | '-' | '+', text: string];

/** A unified diff. `git apply` takes it, unless it shows a Secret, whose values are hidden. */
export function unifiedDiff({ path, before, after }: Versions, paint: Paint = unpainted): string {
  const mask = new SecretMask();
  const linesOf = (text = ''): string[] => {
    const masked = /secret|data/i.test(text)
      ? readStream(text)
          .map(({ lead, document }) => lead + mask.over(document))
          .join('')
      : text;
    return masked.match(/[^\n]*\n|[^\n]+$/g) ?? [];
  };
  const header = [
    `--- ${before === undefined ? '/dev/null' : `a/${path}`}`,
    `+++ ${after === undefined ? '/dev/null' : `b/${path}`}`,
  ].map((line) => `${paint('bold', printable(line))}\n`);
  return [...header, ...hunks(compare(linesOf(before), linesOf(after)), paint)].join('');
}

/** Cuts at the lines that each side has once, which keeps a large file with many edits linear. */
function compare(before: readonly string[], after: readonly string[]): Line[] {
  const lines: Line[] = [];
  let [from, to] = [0, 0];
  const compareUpTo = (fromEnd: number, toEnd: number): void => {
    const [old, current] = [before.slice(from, fromEnd), after.slice(to, toEnd)];
    const parts = diffArrays(old, current, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
      { removed: true, added: false, value: old },
      { removed: false, added: true, value: current },
    ];
    for (const { added, removed, value } of parts) {
      for (const text of value) lines.push([added ? '+' : removed ? '-' : ' ', text]);
    }
    [from, to] = [fromEnd, toEnd];
  };
  for (const { inBefore, inAfter } of landmarks(before, after)) compareUpTo(inBefore, inAfter);
  compareUpTo(before.length, after.length);
  return lines;
}

interface Landmark {
  readonly inBefore: number;
  readonly inAfter: number;
  readonly previous: Landmark | undefined;
}

/** The longest run of lines that each side has once and in the same order, by patience sorting. */
function landmarks(before: readonly string[], after: readonly string[]): Landmark[] {
  const positionsAfter = uniquePositions(after);
  const piles: Landmark[] = [];
  for (const [text, inBefore] of uniquePositions(before)) {
    const inAfter = positionsAfter.get(text) ?? -1;
    if (inBefore < 0 || inAfter < 0) continue;
    const below = countLeading(piles, (top) => top.inAfter < inAfter);
    piles[below] = { inBefore, inAfter, previous: piles[below - 1] };
  }
  const run = [];
  for (let landmark = piles.at(-1); landmark; landmark = landmark.previous) run.push(landmark);
  return run.reverse();
}

/** Each line's position, or -1 if it occurs more than once. */
function uniquePositions(lines: readonly string[]): Map<string, number> {
  const positions = new Map<string, number>();
  lines.forEach((line, position) => positions.set(line, positions.has(line) ? -1 : position));
  return positions;
}

function* hunks(lines: readonly Line[], paint: Paint): Generator<string> {
  const spans: [start: number, end: number][] = [];
  lines.forEach(([mark], index) => {
    if (mark === ' ') return;
    const last = spans.at(-1);
    if (last && index - CONTEXT <= last[1]) last[1] = index + CONTEXT + 1;
    else spans.push([Math.max(0, index - CONTEXT), index + CONTEXT + 1]);
  });
  const range = (skipped: number, length: number): string =>
    `${skipped + Math.min(length, 1)},${length}`;
  let [added, removed] = [0, 0];
  for (const [start, end] of spans) {
    const hunk = lines.slice(start, end);
    const [plus, minus] = [
      hunk.filter(([mark]) => mark === '+'),
      hunk.filter(([mark]) => mark === '-'),
    ];
    const [old, current] = [
      range(start - added, hunk.length - plus.length),
      range(start - removed, hunk.length - minus.length),
    ];
    yield `${paint('cyan', `@@ -${old} +${current} @@`)}\n`;
    for (const [mark, text] of hunk) {
      const ending = /\r?\n$/.exec(text)?.[0] ?? '';
      const shown = mark + printable(text.slice(0, text.length - ending.length));
      yield (
        (mark === ' ' ? shown : paint(COLOURS[mark], shown)) +
        (ending || '\n\\ No newline at end of file\n')
      );
    }
    [added, removed] = [added + plus.length, removed + minus.length];
  }
}
