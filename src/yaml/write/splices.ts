import { matchAt } from '../sticky.ts';
import { isBlank, isBreak, lineEnd, lineStart, nextLine, skipBlanks } from '../text.ts';

export const BLOCK_SCALAR_HEADER = /(^|\s)[|>][-+\d]*(\s|$)/;
const BLANK_LINES = /[ \t\r\n]*(?=[\r\n]|$)/y;

/** A block scalar that may end where a splice ends, and so could swallow the lines after it. */
export interface OpenBlockScalar {
  /** A column to the left of its lines. */
  readonly column: number;
  readonly keepsBlankLines: boolean;
}

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly open?: OpenBlockScalar;
}

/** Replacements in a text that do not overlap. Insertions at one offset keep their order. */
export class Splices {
  readonly text: string;
  readonly #newline: string;
  readonly #splices: Splice[] = [];

  constructor(text: string, newline: string) {
    this.text = text;
    this.#newline = newline;
  }

  /** `text` has LF line ends, which become the file's. */
  replace(start: number, end: number, text: string, open?: OpenBlockScalar): void {
    const converted = this.#newline === '\n' ? text : text.replaceAll('\n', this.#newline);
    this.#splices.push({ start, end, text: converted, open });
  }

  insert(offset: number, text: string, open?: OpenBlockScalar): void {
    this.replace(offset, offset, text, open);
  }

  remove(start: number, end: number, open?: OpenBlockScalar): void {
    this.replace(start, end, '', open);
  }

  /** A test for whether the splices so far remove the character at an offset. */
  removals(): (offset: number) => boolean {
    const isRemoved = new Uint8Array(this.text.length);
    for (const { start, end } of this.#splices) isRemoved.fill(1, start, end);
    return (offset) => isRemoved[offset] === 1;
  }

  apply(): string {
    const splices = this.#splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
    const opened: [offset: number, scalar: OpenBlockScalar][] = [];
    let result = '';
    let done = 0;
    const hasTabs = this.text.includes('\t');
    for (const [index, { start, end, text, open }] of splices.entries()) {
      if (start < done) throw new RangeError('edits overlap');
      result += this.text.slice(done, start) + text;
      // `"a"#x` has a comment, but `a#x` would be one string, so a space may have to come between.
      const before = text.at(-1) ?? this.text[start - 1];
      if (this.text[end] === '#' && !isBlank(before) && !isBreak(before) && start > 0) {
        result += ' ';
      }
      if (open !== undefined) opened.push([result.length, open]);
      done = hasTabs ? this.#afterTabbedLines(end, splices[index + 1]?.start) : end;
      if (done > end) result += this.text.slice(end, done).replace(/(?<=^|[\r\n])[ \t]+/g, '');
    }
    return closeBlockScalars(result + this.text.slice(done), opened, this.#newline);
  }

  /**
   * A blank line may hold a tab only after a plain scalar, which an edit may have replaced. This
   * gives the end of such lines after `offset`, up to the next splice, so that they can be emptied.
   */
  #afterTabbedLines(offset: number, limit = Infinity): number {
    const lines = matchAt(BLANK_LINES, this.text, offset) ?? '';
    if (!lines.includes('\t')) return offset;
    const isContent = BLOCK_SCALAR_HEADER.test(
      this.text.slice(lineStart(this.text, offset), offset),
    );
    return isContent ? offset : Math.max(offset, Math.min(offset + lines.length, limit));
  }
}

/** Keeps the blank lines and comments that now follow a block scalar from becoming part of it. */
function closeBlockScalars(
  text: string,
  opened: readonly [number, OpenBlockScalar][],
  newline: string,
): string {
  let result = '';
  let done = 0;
  for (const [offset, { column, keepsBlankLines }] of opened) {
    if (offset < done) continue;
    let line = nextLine(text, offset);
    result += text.slice(done, line) + (offset === text.length ? newline : '');
    while (line < text.length && skipBlanks(text, line) === lineEnd(text, line)) {
      if (!keepsBlankLines) result += newline;
      line = nextLine(text, line);
    }
    const content = skipBlanks(text, line);
    done = text[content] === '#' ? Math.max(line, content - column) : line;
    if (offset === text.length) break;
  }
  return result + text.slice(done);
}
