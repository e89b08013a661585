import { matchAt, matchEnd } from '../sticky.ts';
import * as Char from './characters.ts';
import type { Budget } from './limits.ts';
import type { Refuse } from './syntax-errors.ts';

const PRINTABLE_ASCII = /[\t\n\r -~]*/y;
const OTHER_CHARACTERS = /[^\t\n\r -~]*/y;
export const UNICODE_BREAKS = /[\x85\u2028\u2029]/g;

/** Documents are read one at a time, so all but the largest can share their bytes' memory. */
const sharedBytes = Buffer.allocUnsafeSlow(65_536);

/**
 * A place in a document's text, which moves from token to token.
 *
 * Scanning looks at `bytes`, which is much quicker than asking a string for its characters. It has
 * one byte at each offset of the text, and then a line break, as kubectl adds one, and `END`.
 */
export class Cursor {
  readonly text: string;
  readonly bytes: Uint8Array;
  readonly budget: Budget;
  readonly refuse: Refuse;
  /** Where the next token begins. */
  offset = 0;
  /** That token's column, or -1 at the end of the document. */
  column = 0;
  lineStart = 0;
  /** Where the token before it ends. */
  previousEnd = 0;
  /** Whether a block map or list may begin here: at the start of a line, or after a `-` or `?`. */
  mayOpenBlock = true;
  /** Whether this is inside `[]` or `{}`, where indentation means nothing. */
  inFlow = false;
  /** The offset of the `#` of each comment that has been passed. */
  readonly comments: number[] = [];
  hasUnicodeBreaks = false;
  #isJson: boolean | undefined;
  readonly #hasOnlyLineFeeds: boolean;

  constructor(text: string, mayBeJson: boolean, budget: Budget, refuse: Refuse) {
    this.text = text;
    this.budget = budget;
    this.refuse = refuse;
    this.#isJson = mayBeJson ? undefined : false;
    const size = text.length + 2;
    const bytes = size <= sharedBytes.length ? sharedBytes : Buffer.allocUnsafeSlow(size);
    let end = bytes.write(text, 'latin1');
    if (!text.endsWith('\n')) bytes[end++] = Char.LF;
    bytes[end] = Char.END;
    this.bytes = bytes;
    for (let start = 0; (start = matchEnd(PRINTABLE_ASCII, text, start)) < text.length;) {
      const run = matchAt(OTHER_CHARACTERS, text, start) ?? '';
      this.#markRun(run, start);
      start += run.length;
    }
    this.#hasOnlyLineFeeds = !this.hasUnicodeBreaks && !text.includes('\r');
  }

  #markRun(run: string, start: number): void {
    this.bytes.fill(Char.NOT_ASCII, start, start + run.length);
    const forbidden = /(?!\x85)[\p{Cc}\p{Cs}\ufffe\uffff]/u.exec(run);
    if (forbidden !== null && !this.isJson) {
      const code = forbidden[0] === '\0' ? 'nul-character' : 'control-character';
      this.refuse(code, start + forbidden.index);
    }
    if (run.search(UNICODE_BREAKS) < 0 || this.isJson) return;
    this.hasUnicodeBreaks = true;
    for (const { index } of run.matchAll(UNICODE_BREAKS)) {
      this.bytes[start + index] = Char.UNICODE_BREAK;
    }
  }

  /**
   * Whether kubectl gives this text to its JSON reader, which allows a few things that go-yaml does
   * not. Finding out takes a second reading, so ask only on meeting one of those things.
   */
  get isJson(): boolean {
    return (this.#isJson ??= isJsonObject(this.text));
  }

  /** The first byte of the next token. */
  get byte(): number {
    return this.bytes[this.offset] as number;
  }

  /** Whether the next token is this `-`, `?` or `:`. With no blank after it, it would be text. */
  isAtIndicator(indicator: number): boolean {
    const { bytes, offset } = this;
    return bytes[offset] === indicator && (bytes[offset + 1] as number) <= Char.SPACE;
  }

  /** Moves on from a token that ends at `end`. */
  passToken(end: number, mayOpenBlock = false): void {
    this.previousEnd = end;
    this.mayOpenBlock = mayOpenBlock;
    this.skipToToken(end);
  }

  /** Moves to the first token at or after `offset`, past blanks, comments and line breaks. */
  skipToToken(offset: number): void {
    const { bytes } = this;
    for (;;) {
      let byte = bytes[offset] as number;
      while (byte === Char.SPACE) byte = bytes[++offset] as number;
      if (byte > Char.HASH) break;
      if (byte === Char.HASH) {
        offset = this.passComment(offset);
      } else if (byte === Char.TAB) {
        if (this.mayOpenBlock && !this.isJson) this.refuse('tab-indentation', offset);
        offset++;
      } else if (byte !== Char.END && byte <= Char.CR) {
        offset = this.lineStart = this.afterBreak(offset);
        this.mayOpenBlock = !this.inFlow;
      } else break;
    }
    this.offset = offset;
    const column = offset - this.lineStart;
    this.column = column === 0 && this.endsDocument(offset) ? -1 : column;
  }

  /** Records the comment that begins at `hash`, and gives its end. */
  passComment(hash: number): number {
    if (--this.budget.nodes < 0) this.refuse('node-limit', hash);
    this.comments.push(hash);
    return this.endOfLine(hash);
  }

  /** Whether the line that begins at `offset` is past the document's content. */
  endsDocument(offset: number): boolean {
    const { bytes } = this;
    const byte = bytes[offset];
    if (byte !== Char.DOT && byte !== Char.DASH) return byte === Char.END;
    const isTripled = bytes[offset + 1] === byte && bytes[offset + 2] === byte;
    return isTripled && (bytes[offset + 3] as number) <= Char.SPACE;
  }

  /** Where the break that ends the line of `offset` begins. */
  endOfLine(offset: number): number {
    const { bytes, text } = this;
    const lineFeed = this.#hasOnlyLineFeeds ? text.indexOf('\n', offset) : -1;
    if (lineFeed >= 0) return lineFeed;
    while ((bytes[offset] as number) > Char.CR || bytes[offset] === Char.TAB) offset++;
    return offset;
  }

  /** Where the line after the break at `offset` begins. */
  afterBreak(offset: number): number {
    const { bytes } = this;
    if (bytes[offset] !== Char.CR) return offset + 1;
    if (bytes[offset + 1] === Char.LF) return offset + 2;
    // kubectl turns CRLF into LF before go-yaml does so again, which makes this one break too.
    return offset + (this.text.startsWith('\r\r\n', offset) ? 3 : 1);
  }

  /**
   * Passes the blanks and line breaks inside or after a scalar, where `#` may be text. A tab may
   * not stand in a line's first `margin` columns.
   */
  skipWhiteSpace(offset: number, margin: number): number {
    const { bytes, lineStart } = this;
    for (;;) {
      let byte = bytes[offset] as number;
      while (byte === Char.SPACE) byte = bytes[++offset] as number;
      if (byte > Char.SPACE || byte === Char.END) return offset;
      if (byte !== Char.TAB) offset = this.lineStart = this.afterBreak(offset);
      else if (this.lineStart === lineStart || offset - this.lineStart >= margin) offset++;
      else this.refuse('tab-indentation', offset);
    }
  }
}

function isJsonObject(text: string): boolean {
  if (!/^\s*\{/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
