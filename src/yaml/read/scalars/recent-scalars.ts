import type { Scalar } from '../../../value/index.ts';
import * as Char from '../characters.ts';
import type { Cursor } from '../cursor.ts';
import { resolvePlain } from './scalars.ts';

/** Half are for keys, so that the many values that come only once do not push them out. */
const SLOTS = 8192;
let recent: { readonly texts: string[]; readonly values: Scalar[] } | undefined;

/**
 * `resolvePlain` for the text from `start` to `end`. Manifests repeat a few hundred keys and
 * values, and one string for each is quicker to store and to look up than a new one every time.
 * A `Map` would hash them whole, where a few of their bytes are enough.
 */
export function resolveRepeated({ bytes, text }: Cursor, start: number, end: number): Scalar {
  const { texts, values } = recent ?? startRemembering();
  const ends = (bytes[start] as number) * 131 + (bytes[end - 1] as number);
  const hash = (end - start) * 961 + ends + (bytes[(start + end) >> 1] as number) * 31;
  const slot = (hash * 2 + (bytes[end] === Char.COLON ? 1 : 0)) & (SLOTS - 1);
  const source = text.slice(start, end);
  if (texts[slot] !== source) {
    texts[slot] = source;
    values[slot] = resolvePlain(source);
  }
  return values[slot] as Scalar;
}

function startRemembering(): NonNullable<typeof recent> {
  // A piece of a text keeps all of that text alive, so forget them once this reading is over.
  void Promise.resolve().then(() => (recent = undefined));
  return (recent = { texts: Array<string>(SLOTS).fill(''), values: Array<Scalar>(SLOTS).fill('') });
}
