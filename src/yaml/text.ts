// Offsets in YAML source text, whose lines may end in LF, CRLF or CR. As for kubectl, CR CR LF,
// which a second conversion to Windows line ends leaves, is one line break.
import { countLeading } from '../value/index.ts';
import { matchEnd } from './sticky.ts';

export const LINE_BREAK = /\r{0,2}\n|\r/g;
const REST_OF_LINE = /[^\r\n]*/y;

export function isBreak(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}

export function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\t';
}

export function lineStart(text: string, offset: number): number {
  while (offset > 0 && !isBreak(text[offset - 1])) offset--;
  return offset;
}

/** Where the line's break begins, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  return matchEnd(REST_OF_LINE, text, offset);
}

export function nextLine(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  return Math.min(
    text.length,
    end + (text.startsWith('\r\r\n', end) ? 3 : text.startsWith('\r\n', end) ? 2 : 1),
  );
}

/** Where the line before that of `offset` ends. */
export function previousLineEnd(text: string, offset: number): number {
  const start = lineStart(text, offset);
  return start - (text.endsWith('\r\r\n', start) ? 3 : text.endsWith('\r\n', start) ? 2 : 1);
}

export function column(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function skipBlanks(text: string, offset: number): number {
  while (isBlank(text[offset])) offset++;
  return offset;
}

export function skipBlanksBack(text: string, offset: number): number {
  while (isBlank(text[offset - 1])) offset--;
  return offset;
}

/** Goes forward over blanks, line breaks and comments. */
export function skipTrivia(text: string, offset: number): number {
  for (;;) {
    if (text[offset] === '#') offset = lineEnd(text, offset);
    else if (isBlank(text[offset]) || isBreak(text[offset])) offset++;
    else return offset;
  }
}

/** Whether only blanks come before `offset` on its line. */
export function beginsLine(text: string, offset: number): boolean {
  const start = skipBlanksBack(text, offset);
  return start === 0 || isBreak(text[start - 1]);
}

/** Whether only blanks or a comment come after `offset` on its line. */
export function endsLine(text: string, offset: number): boolean {
  const next = text[skipBlanks(text, offset)];
  return next === undefined || next === '#' || isBreak(next);
}

/** The blanks that begin the line of `offset`. */
export function indentation(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, skipBlanks(text, start));
}

/** The line ending that a text uses: that of its first line. */
export function newlineOf(text: string): string {
  const end = lineEnd(text, 0);
  return text.slice(end, nextLine(text, end)) || '\n';
}

/** Turns offsets into line numbers, from 1. */
export class LineIndex {
  readonly #starts = [0];

  constructor(text: string) {
    LINE_BREAK.lastIndex = 0;
    while (LINE_BREAK.test(text)) this.#starts.push(LINE_BREAK.lastIndex);
  }

  lineAt(offset: number): number {
    return countLeading(this.#starts, (start) => start <= offset);
  }
}
