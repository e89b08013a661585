import { unicodeEscape } from '../yaml/index.ts';

/** Users' text as one line that cannot move the cursor, recolour a terminal or forge a log line. */
export function printable(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  // Controls, line separators, and the marks that reverse the direction of the text after them.
  const unsafe = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
  return text.replace(unsafe, (character) => {
    if (character === '\t') return character;
    return character === '\n' ? '\\n' : unicodeEscape(character);
  });
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
