import * as Char from '../characters.ts';
import type { Cursor } from '../cursor.ts';
import { breaksBetween, fold, TextBuilder } from './scalar-text.ts';
import { matchAt } from '../../sticky.ts';

const HEADER = /[|>](?:[-+][1-9]?|[1-9][-+]?)?[ \t]*/y;

/**
 * Reads a literal (`|`) or folded (`>`) scalar in a collection at column `indent`. It ends with its
 * last line of text or, if `+` keeps them, with the last of the empty lines after that.
 */
export function readBlockScalar(cursor: Cursor, indent: number): string {
  const { bytes, text, offset: start } = cursor;
  const header = matchAt(HEADER, text, start) ?? '';
  let end = cursor.endOfLine(start);
  const afterHeader = start + header.length;
  if (bytes[afterHeader] === Char.HASH) cursor.passComment(afterHeader);
  else if (afterHeader < end) cursor.refuse('block-header', start);

  const digit = Number(/\d/.exec(header)?.[0] ?? 0);
  const margin = digit > 0 ? Math.max(indent, 0) + digit : detectMargin(cursor, end, indent);
  const value = new TextBuilder();
  // The header's own line break is no part of the value.
  let breaksStart = cursor.afterBreak(end);
  let mayFold = false;
  let next = skipEmptyLines(cursor, end, margin);
  while (next - cursor.lineStart === margin && bytes[next] !== Char.END) {
    const isFoldable = header[0] === '>' && (bytes[next] as number) > Char.SPACE;
    const breaks = breaksBetween(cursor, breaksStart, cursor.lineStart);
    value.add(mayFold && isFoldable ? fold(breaks) : breaks);
    mayFold = isFoldable;
    end = breaksStart = cursor.endOfLine(next);
    value.add(text.slice(next, end));
    next = skipEmptyLines(cursor, end, margin);
  }

  if (header.includes('+')) {
    value.add(breaksBetween(cursor, breaksStart, cursor.lineStart));
    while (cursor.afterBreak(end) < cursor.lineStart) {
      end = cursor.endOfLine(cursor.afterBreak(end));
    }
  } else if (!header.includes('-') && breaksStart === end) {
    value.add(breaksBetween(cursor, end, end + 1));
  }
  cursor.previousEnd = end;
  cursor.mayOpenBlock = true;
  cursor.skipToToken(next);
  return value.toString();
}

/** The deepest indentation up to the first line of text, and at least one more than `indent`. */
function detectMargin(cursor: Cursor, lineBreak: number, indent: number): number {
  const { bytes } = cursor;
  let margin = Math.max(indent + 1, 1);
  for (let offset = lineBreak; isBreak(bytes[offset] as number);) {
    const lineStart = (offset = cursor.afterBreak(offset));
    while (bytes[offset] === Char.SPACE) offset++;
    if (bytes[offset] === Char.TAB) cursor.refuse('tab-indentation', offset);
    margin = Math.max(margin, offset - lineStart);
  }
  return margin;
}

/** From a line break to the first character that is neither a break nor a space in the margin. */
function skipEmptyLines(cursor: Cursor, lineBreak: number, margin: number): number {
  const { bytes } = cursor;
  let offset = lineBreak;
  do {
    offset = cursor.lineStart = cursor.afterBreak(offset);
    const marginEnd = offset + margin;
    while (offset < marginEnd && bytes[offset] === Char.SPACE) offset++;
    if (offset < marginEnd && bytes[offset] === Char.TAB) cursor.refuse('tab-indentation', offset);
  } while (isBreak(bytes[offset] as number));
  return offset;
}

function isBreak(byte: number): boolean {
  return byte >= Char.LF && byte <= Char.CR;
}
