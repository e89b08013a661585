// A node's properties, which is YAML's word for its anchor and its tag.
import { isUtf8 } from 'node:buffer';
import type { Scalar } from '../../value/index.ts';
import * as Char from './characters.ts';
import type { Cursor } from './cursor.ts';
import { isInteger, resolvePlain } from './scalars/scalars.ts';
import { matchAt } from '../sticky.ts';

const ANCHOR_OR_ALIAS = /[&*][\w-]+(?=[ \t\r\n\x85\u2028\u2029?:,\]}%@`]|$)/y;
const URI = /[\w\-;/?:@&=+$,.!~*'()[\]%]/.source;
/** The only handles are `!` and `!!`: no directive, which would define another, reaches go-yaml. */
const TAG = new RegExp(`!(?:<${URI}+>|!${URI}+|(?![\\w-]*!)${URI}*)`, 'y');
const STANDARD_PREFIX = 'tag:yaml.org,2002:';
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const UTF8_SEQUENCE =
  /[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf7][\x80-\xbf]{3}|[\x80-\xff]/g;
const TIMESTAMP = /^\d{4}-\d\d?-\d\d?([Tt ]|$)/;

/** Reads `&name` or `*name`, and gives the name. */
export function readAnchorName(cursor: Cursor): string {
  const { text, offset, byte } = cursor;
  const token = matchAt(ANCHOR_OR_ALIAS, text, offset);
  if (!token) return cursor.refuse(byte === Char.STAR ? 'unknown-anchor' : 'anchor-name', offset);
  cursor.passToken(offset + token.length);
  return token.slice(1);
}

/** Reads a tag, and gives a standard one in its short form, such as `!!int`. */
export function readTag(cursor: Cursor): string {
  const { text, offset, bytes } = cursor;
  const token = matchAt(TAG, text, offset) ?? '';
  const end = offset + token.length;
  const isWellFormed = (bytes[end] as number) <= Char.SPACE && !/%(?![\da-f]{2})/i.test(token);
  if (!isWellFormed) cursor.refuse('tag', offset);
  cursor.passToken(end);
  return token.startsWith('!<') ? token.slice(2, -1).replace(STANDARD_PREFIX, '!!') : token;
}

/** What a scalar's text means under a tag, or undefined if it does not fit. Most tags are ignored. */
export function resolveTagged(tag: string, text: string): Scalar | undefined {
  const value = text === '' ? null : resolvePlain(text);
  switch (tag) {
    case '!!null':
      return value === null ? value : undefined;
    case '!!bool':
      return typeof value === 'boolean' ? value : undefined;
    case '!!int':
      return isInteger(text) ? value : undefined;
    case '!!float':
      if (typeof value === 'bigint') {
        return isInteger(text) && value >= 2n ** 63n ? undefined : Number(value);
      }
      return typeof value === 'number' ? value : undefined;
    case '!!timestamp':
      return TIMESTAMP.test(text) ? text : undefined;
    case '!!binary': {
      const digits = text.replace(/[\r\n]/g, '');
      const isBase64 = digits.length % 4 === 0 && BASE64.test(digits);
      return isBase64 ? decodeAsGo(Buffer.from(digits, 'base64')) : undefined;
    }
    default:
      return text;
  }
}

/** UTF-8 with U+FFFD for every malformed byte. Node would give one for a whole broken sequence. */
function decodeAsGo(bytes: Buffer): string {
  return bytes.toString('latin1').replace(UTF8_SEQUENCE, (sequence) => {
    const encoded = Buffer.from(sequence, 'latin1');
    return isUtf8(encoded) ? encoded.toString() : '\ufffd'.repeat(sequence.length);
  });
}
