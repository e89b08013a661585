// The style and the folding that go-yaml 2 gives a string.
import { resolvePlain } from '../../yaml/index.ts';
import { checkStringLength } from '../thread.ts';
import { hex } from '../values/repr.ts';

/** Where a value begins, and the indentation of its further lines. A key has none, and is not folded. */
export interface Start {
  readonly indent: number;
  readonly column: number;
}

const WIDTH = 80;
const UNPRINTABLE = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const NEEDS_ESCAPE = new RegExp(`${UNPRINTABLE.source}|["\\\\\\n]`, 'gu');
const SYNTAX = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $/;
const SEXAGESIMAL = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/;
const TIMESTAMP =
  /^\d{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])(?:[Tt]\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(?:\.\d+)?)?$/;
const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029';
const ESCAPE_LETTERS = '0abtnvfre"\\NLP';

export function writeString(text: string, start?: Start): string {
  const isMultiline = text.includes('\n');
  if (UNPRINTABLE.test(text) || (isMultiline ? / $| \n/.test(text) : readsAsOtherType(text))) {
    return fold(`"${text.replace(NEEDS_ESCAPE, escape)}"`, start, /(?<!^"| ) (?!"$)/);
  }
  if (isMultiline) return literalBlock(text, start?.indent ?? 0);
  if (!SYNTAX.test(text)) return fold(text, start, /(?<! ) (?! )/);
  return fold(`'${text.replaceAll("'", "''")}'`, start, /(?<!^'| ) (?! |'$)/);
}

function readsAsOtherType(text: string): boolean {
  if (text.length > 1000) return false;
  return (
    text === '' || resolvePlain(text) !== text || SEXAGESIMAL.test(text) || TIMESTAMP.test(text)
  );
}

function escape(character: string): string {
  const letter = ESCAPE_LETTERS[ESCAPED.indexOf(character)];
  if (letter) return `\\${letter}`;
  const code = character.codePointAt(0) ?? 0;
  const [prefix, width] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${prefix}${hex(code, width).toUpperCase()}`;
}

/** Breaks the line at each of the spaces that `breakable` matches and that lies beyond the width. */
function fold(text: string, start: Start | undefined, breakable: RegExp): string {
  if (!start) return text;
  const [first = '', ...words] = text.split(breakable);
  let result = first;
  let column = start.column + first.length;
  for (const word of words) {
    // At the start of a line in double quotes, a space has to be escaped.
    const lead =
      column > WIDTH ? `\n${' '.repeat(start.indent)}${word.startsWith(' ') ? '\\' : ''}` : ' ';
    column = (column > WIDTH ? -1 : column) + lead.length + word.length;
    result += lead + word;
    checkStringLength(result.length);
  }
  return result;
}

function literalBlock(text: string, indent: number): string {
  const indentation = /^[ \n]/.test(text) ? '2' : '';
  const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : '';
  const lines = text.split('\n');
  checkStringLength(text.length + lines.length * indent);
  const body = lines.map((line) => line && ' '.repeat(indent) + line).join('\n');
  return `|${indentation}${chomping}\n${body}`;
}
