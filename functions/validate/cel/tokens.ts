import { fail } from './errors.ts';
import { Boxed, type CelValue } from './values.ts';

export interface Token {
  readonly kind: 'name' | 'literal' | 'symbol' | 'end';
  readonly text: string;
  readonly value?: CelValue;
}

const QUOTED = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*'`;
const RAW = String.raw`"""[^]*?"""|'''[^]*?'''|"[^"\r\n]*"|'[^'\r\n]*'`;
const TOKEN = new RegExp(
  [
    String.raw`(?<space>[ \t\r\n\f]+|//[^\n]*)`,
    `(?<quoted>[bB]?(?:[rR](?:${RAW})|${QUOTED}))`,
    String.raw`(?<double>\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)`,
    String.raw`(?<integer>(?:0x[\da-fA-F]+|\d+)[uU]?)`,
    String.raw`(?<name>[A-Za-z_]\w*)`,
    String.raw`[<>=!]=|&&|\|\||[-+*/%!<>?:.,()[\]{}]`,
  ].join('|'),
  'y',
);
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

const ESCAPE = /(\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^]))/;
const CONTROLS = 'abtnvfr';

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < source.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const match =
      TOKEN.exec(source) ?? fail(`syntax error at ${JSON.stringify(source.slice(at, at + 20))}`);
    const [text] = match;
    const { space, quoted, double, integer, name } = match.groups ?? {};
    if (space !== undefined) continue;
    let value: CelValue | undefined = KEYWORDS.get(text);
    if (quoted !== undefined) value = unquote(text);
    else if (double !== undefined) value = Number(text);
    else if (integer !== undefined)
      value = /u$/i.test(text) ? new Boxed('uint', BigInt(text.slice(0, -1))) : BigInt(text);
    if (value !== undefined) tokens.push({ kind: 'literal', text, value });
    else tokens.push({ kind: name === undefined || name === 'in' ? 'symbol' : 'name', text });
  }
  return tokens;
}

function unquote(text: string): string | Uint8Array {
  const [opening = '', bytes, raw, quote = ''] = /^(b)?(r)?("""|'''|.)/i.exec(text) ?? [];
  const body = text.slice(opening.length, -quote.length);
  const parts = raw
    ? [body]
    : body.split(ESCAPE).map((part, index) => (index % 2 === 0 ? part : codeOf(part)));
  if (bytes)
    return Buffer.concat(
      parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : Uint8Array.of(part))),
    );
  return parts
    .map((part) => (typeof part === 'string' ? part : String.fromCodePoint(part)))
    .join('');
}

function codeOf(escape: string): number {
  const letter = escape.charAt(1);
  let code = NaN;
  if (escape.length > 2)
    code = /\d/.test(letter) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16);
  else if (CONTROLS.includes(letter)) code = 7 + CONTROLS.indexOf(letter);
  else if ('\\?"\'`'.includes(letter)) code = letter.charCodeAt(0);
  return code <= 0x10ffff
    ? code
    : fail(`syntax error: ${escape} is no escape; double the backslash or use a raw string`);
}
