import { InputError, memoise } from '../../value/index.ts';

/** As for kubectl, a file is UTF-8 unless its byte-order mark declares UTF-16. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

const strictDecoder = memoise(
  (encoding: Encoding) => new TextDecoder(encoding, { fatal: true, ignoreBOM: true }),
);

/** The text, with its byte-order mark. Malformed bytes are refused, never replaced. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  const encoding = encodingOf(bytes);
  try {
    return strictDecoder(encoding).decode(bytes);
  } catch (cause) {
    const lossy = new TextDecoder(encoding).decode(bytes);
    const line = lossy.slice(0, lossy.indexOf('\ufffd')).split('\n').length;
    const reason = `the text is not valid ${encoding.toUpperCase()}; save the file as UTF-8`;
    throw new InputError(reason, { file, line }, { cause });
  }
}

export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const littleEndian = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16le' ? littleEndian : littleEndian.swap16();
}
