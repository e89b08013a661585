// A Starlark string is a sequence of bytes, normally UTF-8. It is held as a JavaScript string with
// one character for each byte, so that lengths, indexes and order are those of Go's strings.
import { spend } from '../thread.ts';

const NON_ASCII = /[\x80-\uffff]/;
const CONTINUATION = '[\\x80-\\xbf]';
/** One well-formed character, or else one byte. */
const CHARACTER = new RegExp(
  [
    `[\\xc2-\\xdf]${CONTINUATION}`,
    `(?:\\xe0[\\xa0-\\xbf]|\\xed[\\x80-\\x9f]|[\\xe1-\\xec\\xee\\xef]${CONTINUATION})${CONTINUATION}`,
    `(?:\\xf0[\\x90-\\xbf]|\\xf4[\\x80-\\x8f]|[\\xf1-\\xf3]${CONTINUATION})${CONTINUATION}{2}`,
    '[^]',
  ].join('|'),
  'g',
);
const STEPS_PER_CHARACTER = 8;

const REPLACEMENT_CHARACTER = 0xfffd;

export function isAscii(text: string): boolean {
  return !NON_ASCII.test(text);
}

/** JavaScript text as a Starlark string. */
export function encodeUtf8(text: string): string {
  return isAscii(text) ? text : Buffer.from(text).toString('latin1');
}

/** A Starlark string as JavaScript text. Bytes that are not UTF-8 become U+FFFD. */
export function decodeUtf8(bytes: string): string {
  return isAscii(bytes) ? bytes : Buffer.from(bytes, 'latin1').toString();
}

export function isValid(bytes: string): boolean {
  return encodeUtf8(decodeUtf8(bytes)) === bytes;
}

/** The bytes of each character. A byte that is not part of one counts as a character of its own. */
export function characters(bytes: string): string[] {
  spend(bytes.length * STEPS_PER_CHARACTER);
  return bytes.match(CHARACTER) ?? [];
}

export function isStrayByte(character: string): boolean {
  return character.length === 1 && character >= '\x80';
}

export function codePointOf(character: string): number {
  return decodeUtf8(character).codePointAt(0) ?? REPLACEMENT_CHARACTER;
}

export function fromCodePoint(codePoint: number): string {
  return encodeUtf8(String.fromCodePoint(codePoint));
}

/** Replaces each stray byte with U+FFFD, as Go does. */
export function repaired(bytes: string): string {
  if (isValid(bytes)) return bytes;
  return characters(bytes)
    .map((character) => fromCodePoint(codePointOf(character)))
    .join('');
}
