import { compareLines, linesOf, type MarkedLine } from './compare-lines.ts';
import type { Paint } from './paint.ts';
import { printable } from './printable.ts';
import { maskFile } from './secrets/mask.ts';

const CONTEXT = 3;
const COLOURS = { '-': 'red', '+': 'green' } as const;
/** A long hunk is held as strings of this many lines, which take far less memory than the lines. */
const LINES_PER_PART = 1000;

interface Versions {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** A line of the file, and its masked form. An unchanged line is masked if either version masks it. */
type Line = readonly [...MarkedLine, masked: string];

/**
 * A unified diff that `git apply` takes. A hunk that cannot show its lines as they are, because of
 * a Secret's value or a control character, says so in a header that makes `git apply` refuse it.
 * It comes in parts, which can be printed as they come.
 */
export function* diffParts({ path, before, after }: Versions, paint: Paint): Generator<string> {
  // A tab tells where a name with spaces ends.
  const name = printable(path) + (path.includes(' ') ? '\t' : '');
  yield `${paint('bold', `--- ${before === undefined ? '/dev/null' : `a/${name}`}`)}\n`;
  yield `${paint('bold', `+++ ${after === undefined ? '/dev/null' : `b/${name}`}`)}\n`;

  let hunk: Hunk | undefined;
  /** The unchanged lines since the last change, or the last few of them. */
  let kept: Line[] = [];
  let oldCount = 0;
  let newCount = 0;
  for (const line of maskedLines(before ?? '', after ?? '')) {
    const [mark] = line;
    if (mark !== ' ') {
      hunk ??= new Hunk(oldCount - kept.length, newCount - kept.length, paint);
      hunk.add([...kept, line]);
      kept = [];
    } else if (kept.push(line) > (hunk ? 2 * CONTEXT : CONTEXT)) {
      if (hunk) yield* hunk.endWith(kept.slice(0, CONTEXT));
      [hunk, kept] = [undefined, kept.slice(-CONTEXT)];
    }
    if (mark !== '+') oldCount++;
    if (mark !== '-') newCount++;
  }
  if (hunk) yield* hunk.endWith(kept.slice(0, CONTEXT));
}

function* maskedLines(before: string, after: string): Generator<Line> {
  const old = linesOf(maskFile(before));
  const current = linesOf(maskFile(after));
  for (const [mark, text] of compareLines(before, after)) {
    const inOld = mark === '+' ? text : old.next().value;
    const inCurrent = mark === '-' ? text : current.next().value;
    yield [mark, text, (inOld === text ? inCurrent : inOld) ?? ''];
  }
}

/** Changed lines that lie close together, with the unchanged ones around them. */
class Hunk {
  readonly #old: Range;
  readonly #new: Range;
  readonly #paint: Paint;
  readonly #parts: string[] = [];
  #lines: string[] = [];
  #isExact = true;

  /** The numbers say how many lines of each version come before it. */
  constructor(oldSkipped: number, newSkipped: number, paint: Paint) {
    this.#old = { skipped: oldSkipped, length: 0 };
    this.#new = { skipped: newSkipped, length: 0 };
    this.#paint = paint;
  }

  add(lines: readonly Line[]): void {
    for (const [mark, text, masked] of lines) {
      if (mark !== '+') this.#old.length++;
      if (mark !== '-') this.#new.length++;
      const ending = /\r?\n$/.exec(text)?.[0] ?? '';
      const shown = printable(masked.replace(/\r?\n$/, ''));
      this.#isExact &&= shown + ending === text;
      const line = mark === ' ' ? mark + shown : this.#paint(COLOURS[mark], mark + shown);
      this.#lines.push(line + (ending || '\n\\ No newline at end of file\n'));
    }
    if (this.#lines.length < LINES_PER_PART) return;
    this.#parts.push(this.#lines.join(''));
    this.#lines = [];
  }

  /** The hunk's text, once these last lines are added. */
  endWith(lines: readonly Line[]): string[] {
    this.add(lines);
    const note = this.#isExact ? '' : ' (masked, so not a patch)';
    const header = `@@ -${formatRange(this.#old)} +${formatRange(this.#new)}${note} @@`;
    return [`${this.#paint('cyan', header)}\n`, ...this.#parts, this.#lines.join('')];
  }
}

interface Range {
  readonly skipped: number;
  length: number;
}

/** A range without lines is numbered by the line before it. */
function formatRange({ skipped, length }: Range): string {
  return `${skipped + Math.min(length, 1)},${length}`;
}
