import { parseJson, textOf } from '../../value/index.ts';
import { unicodeEscape } from '../../yaml/index.ts';

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
const jsonEscaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** The ways in which programs usually write text inside quotes or a URL. */
const QUOTINGS: readonly ((text: string) => string)[] = [
  jsonEscaped,
  // JSON inside JSON.
  (text) => jsonEscaped(jsonEscaped(text)),
  // Go's encoding/json.
  (text) => jsonEscaped(text).replace(/[<>&\u2028\u2029]/g, unicodeEscape),
  // Python's json.
  (text) => jsonEscaped(text).replace(/[\u007f-\uffff]/g, unicodeEscape),
  // Go's %q.
  (text) => jsonEscaped(text).replaceAll('\\u00', '\\x'),
  // Python's bytes.
  (text) =>
    jsonEscaped(Buffer.from(text).toString('latin1'))
      .replace(/[\u007f-\u00ff]/g, (byte) => `\\x${hex(byte.charCodeAt(0), 2)}`)
      .replaceAll('\\"', '"'),
  // go-yaml's double quotes.
  (text) =>
    jsonEscaped(text).replace(
      /[\u{10000}-\u{10ffff}]/gu,
      (emoji) => `\\U${hex(emoji.codePointAt(0) ?? 0, 8).toUpperCase()}`,
    ),
  // YAML's single quotes, and then Python's.
  (text) => text.replaceAll("'", "''"),
  (text) => text.replace(/['\\]/g, '\\$&'),
  // JavaScript's URL encoding, and then Go's and Python's.
  (text) => encodeURIComponent(Buffer.from(text).toString()),
  (text) => new URLSearchParams({ '': text }).toString().slice(1).replaceAll('*', '%2A'),
];

/** Shorter values have a hex and a decimal form that turn up in ordinary numbers. */
const SHORTEST_ENCODED = 4;

/** How a value may look in a program's output: whole or a line of it, quoted, or encoded. */
export function spellingsOf(value: string): Set<string> {
  const texts = new Set([value, ...value.split('\n')].map((text) => text.trim()));
  const spellings = new Set(texts);
  if (/[^\w.-]/.test(value)) {
    for (const text of texts) for (const quote of QUOTINGS) spellings.add(quote(text));
  }
  const bytes = Buffer.from(value);
  if (bytes.length < SHORTEST_ENCODED) return spellings.add(bytes.toString('base64'));
  for (const encoding of ['base64', 'base64url', 'hex'] as const) {
    spellings.add(bytes.toString(encoding));
  }
  // Inside the base64 of a longer text, such as `user:password`, a value may begin at any of three
  // offsets. Only whole groups of three bytes are spelled the same whatever stands around them.
  for (const skipped of [0, 1, 2]) {
    const groups = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3));
    if (groups.length > 3) spellings.add(groups.toString('base64'));
  }
  // Go's %v of a []byte.
  return spellings.add(bytes.join(' '));
}

/** What follows `KEY=` or `key:` in a config file, JSON or a URL, in quotes or up to a delimiter. */
const SETTING =
  /[:=][ \t]*(?:"([^"\\\n]*(?:\\.[^"\\\n]*)*)"|'([^'\n]*)'|(?!\/\/)([^\s"'{[][^\s]*))/g;
const URL_PASSWORD = /(?<=:)[^\s:/@]+(?=@)/g;
/** Shorter settings are mostly ordinary words and numbers. */
const SHORTEST_SETTING = 6;

/** The values inside a value that is itself a config file, such as a `.dockerconfigjson`. */
export function settingsIn(value: string): string[] {
  const settings = [...value.matchAll(SETTING)].map(([, double, single, plain]) =>
    double === undefined ? (single ?? plain ?? '') : textOf(parseJson(`"${double}"`) ?? double),
  );
  return [...settings, ...(value.match(URL_PASSWORD) ?? [])].filter(
    ({ length }) => length >= SHORTEST_SETTING,
  );
}
