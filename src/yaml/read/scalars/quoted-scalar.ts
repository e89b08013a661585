import * as Char from '../characters.ts';
import type { Cursor } from '../cursor.ts';
import { breaksBetween, fold, TextBuilder } from './scalar-text.ts';
import { matchAt } from '../../sticky.ts';

// prettier-ignore
const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0', a: '\x07', b: '\b', t: '\t', '\t': '\t', n: '\n', v: '\v', f: '\f', r: '\r', e: '\x1b',
  ' ': ' ', '"': '"', "'": "'", '\\': '\\', N: '\x85', _: '\xa0', L: '\u2028', P: '\u2029',
};
const CODE_POINT_ESCAPE = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;
const JSON_ONLY_ESCAPE = /\\\/|\\ud[89ab]\w\w\\ud[c-f]\w\w|\\ud[89a-f]\w\w/iy;

/** Reads a scalar in single or double quotes. go-yaml lets its lines have any indentation. */
export function readQuotedScalar(cursor: Cursor): string {
  const { bytes, text, offset: opening, byte: quote } = cursor;
  let value: TextBuilder | undefined;
  let start = opening + 1;
  for (;;) {
    const stop = endOfLiteralText(bytes, start, quote);
    const byte = bytes[stop];
    if (byte === quote && (quote === Char.DOUBLE_QUOTE || bytes[stop + 1] !== quote)) {
      const last = text.slice(start, stop);
      cursor.passToken(stop + 1);
      value?.add(last);
      return value?.toString() ?? last;
    }
    value ??= new TextBuilder();
    if (byte === quote) {
      value.add(text.slice(start, stop + 1));
      start = stop + 2;
    } else if (byte === Char.BACKSLASH) {
      value.add(text.slice(start, stop));
      start = readEscape(cursor, stop, value);
    } else {
      let end = stop;
      while (end > start && (bytes[end - 1] as number) <= Char.SPACE) end--;
      value.add(text.slice(start, end));
      start = nextLineOfText(cursor, stop);
      value.add(fold(breaksBetween(cursor, stop, start)));
    }
  }
}

/** The next quote, line break or, in double quotes, backslash. */
function endOfLiteralText(bytes: Uint8Array, offset: number, quote: number): number {
  const escape = quote === Char.DOUBLE_QUOTE ? Char.BACKSLASH : quote;
  for (; ; offset++) {
    const byte = bytes[offset] as number;
    if (byte === quote || byte === escape || (byte <= Char.CR && byte !== Char.TAB)) return offset;
  }
}

/** Where the scalar's text goes on after a line break. */
function nextLineOfText(cursor: Cursor, lineBreak: number): number {
  const next = cursor.skipWhiteSpace(lineBreak, 0);
  const isCutOff = next === cursor.lineStart && cursor.endsDocument(next);
  return isCutOff ? cursor.refuse('open-quote', cursor.offset) : next;
}

/** Adds what the escape at `backslash` stands for, and gives the offset after it. */
function readEscape(cursor: Cursor, backslash: number, value: TextBuilder): number {
  const { text } = cursor;
  const offset = backslash + 1;
  const simple = ESCAPES[text.charAt(offset)];
  if (simple !== undefined) {
    value.add(simple);
    return offset + 1;
  }
  if ((cursor.bytes[offset] as number) <= Char.CR) {
    const next = nextLineOfText(cursor, offset);
    value.add(breaksBetween(cursor, cursor.afterBreak(offset), next));
    return next;
  }
  const json = matchAt(JSON_ONLY_ESCAPE, text, backslash);
  if (json !== undefined) {
    if (!cursor.isJson) cursor.refuse('json-escape', backslash);
    value.add(String(JSON.parse(`"${json}"`)).replace(/\p{Cs}/u, '\ufffd'));
    return backslash + json.length;
  }
  const escape = matchAt(CODE_POINT_ESCAPE, text, offset) ?? '';
  const codePoint = Number.parseInt(escape.slice(1), 16);
  const isCharacter = codePoint < 0xd800 || (codePoint > 0xdfff && codePoint <= 0x10ffff);
  if (!isCharacter) cursor.refuse('unknown-escape', backslash);
  value.add(String.fromCodePoint(codePoint));
  return offset + escape.length;
}
