// The string methods that depend on the Unicode class of each character.
import { spendOnBytes } from '../thread.ts';
import type { Native } from '../values/callable.ts';
import { characters, decodeUtf8, encodeUtf8, isAscii } from '../values/utf8.ts';
import { method } from './signature.ts';

/** The digraphs, such as ǆ, are the letters whose title case is not their upper case. */
const TITLE_CASES = new Map(
  ['Ǆǅǆ', 'Ǉǈǉ', 'Ǌǋǌ', 'Ǳǲǳ'].flatMap(([upper = '', title = '', lower = '']) =>
    [upper, title, lower].map((letter) => [letter, title]),
  ),
);

/** Go maps one character to one, so `ß` has no upper case. */
function single(mapped: string, letter: string): string {
  return mapped.length === letter.length ? mapped : letter;
}

const toUpper = (letter: string): string => single(letter.toUpperCase(), letter);
const toLower = (letter: string): string =>
  letter === 'İ' ? 'i' : single(letter.toLowerCase(), letter);
const toTitle = (letter: string): string => TITLE_CASES.get(letter) ?? toUpper(letter);
const isCased = (letter: string): boolean => letter.toUpperCase() !== letter.toLowerCase();

function lettersOf(bytes: string): string[] {
  return characters(bytes).map(decodeUtf8);
}

function mapLetters(bytes: string, map: (letter: string, previous?: string) => string): string {
  const letters = lettersOf(bytes);
  return encodeUtf8(letters.map((letter, index) => map(letter, letters[index - 1])).join(''));
}

function upper(bytes: string): string {
  spendOnBytes(bytes.length);
  return isAscii(bytes) ? bytes.toUpperCase() : mapLetters(bytes, toUpper);
}

function lower(bytes: string): string {
  spendOnBytes(bytes.length);
  return isAscii(bytes) ? bytes.toLowerCase() : mapLetters(bytes, toLower);
}

/**
 * A method that tells whether a string is not empty and has no character that `other` matches.
 * Such a pattern is slow to make, so it is made only when a script needs it.
 */
function hasNo(other: () => RegExp): Native<string> {
  return method([], (bytes) => {
    spendOnBytes(bytes.length);
    return bytes !== '' && !other().test(decodeUtf8(bytes));
  });
}

function isTitle(bytes: string): boolean {
  let isInWord = false;
  let hasWord = false;
  for (const letter of lettersOf(bytes)) {
    const beginsWord = /[A-Z\p{Lt}]/u.test(letter);
    const continuesWord = /\p{Ll}/u.test(letter);
    if (beginsWord ? isInWord : continuesWord ? !isInWord : /\p{Lu}/u.test(letter)) return false;
    isInWord = beginsWord || continuesWord;
    hasWord ||= isInWord;
  }
  return hasWord;
}

export const CASE_METHODS: Record<string, Native<string>> = {
  capitalize: method([], (bytes) =>
    mapLetters(bytes, (letter, previous) => (previous ? toLower(letter) : toTitle(letter))),
  ),
  isalnum: hasNo(() => /[^\p{L}\p{Nd}]/u),
  isalpha: hasNo(() => /\P{L}/u),
  isdigit: hasNo(() => /\P{Nd}/u),
  islower: method([], (bytes) => lettersOf(bytes).some(isCased) && bytes === lower(bytes)),
  isspace: hasNo(() => /\P{White_Space}/u),
  istitle: method([], isTitle),
  isupper: method([], (bytes) => lettersOf(bytes).some(isCased) && bytes === upper(bytes)),
  lower: method([], lower),
  title: method([], (bytes) =>
    mapLetters(bytes, (letter, previous = '') => (isCased(previous) ? toLower : toTitle)(letter)),
  ),
  upper: method([], upper),
};
