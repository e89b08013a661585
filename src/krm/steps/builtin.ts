import { didYouMean, InputError } from '../../value/index.ts';
import type { KrmFunction } from '../function.ts';
import { VERSION } from '../version.ts';
import type { FunctionRef } from './step.ts';

/** Functions by name, each loaded on first use. */
export type FunctionTable = ReadonlyMap<string, () => Promise<KrmFunction>>;

const OUR_IMAGE = /(?:^|\/)preapply\/([a-z\d-]+)(?::([^@/]+))?$/;
const OUR_COMMAND = /^\s*preapply\s+fn\s+([\w-]+)\s*$/;

export const DEFAULT_IMAGE_PREFIX = 'localhost/preapply';

export function imageFor(name: string, prefix = DEFAULT_IMAGE_PREFIX): string {
  return `${prefix}/${name}:v${VERSION}`;
}

/** An image with `tag` in place of its own tag and digest. */
export function withTag(image: string, tag: string): string {
  return `${image.replace(/(:[^/@]*)?(@.*)?$/, '')}:${tag}`;
}

export function loadFunction(functions: FunctionTable, name: string): Promise<KrmFunction> {
  const load = functions.get(name);
  if (load !== undefined) return load();
  const names = [...functions.keys()];
  const advice = didYouMean(name, names) || `; the functions are ${names.join(', ')}`;
  throw new InputError(`there is no function "${name}"${advice}`);
}

/** The function that a step can run in process, or undefined if it names another program. */
export async function builtinFor(
  functions: FunctionTable,
  { by, text, tag }: FunctionRef,
): Promise<KrmFunction | undefined> {
  if (by === 'function') return loadFunction(functions, text);
  const [, name, ownTag] = (by === 'image' ? OUR_IMAGE : OUR_COMMAND).exec(text) ?? [];
  if (name === undefined || !(await isCompatible(tag ?? ownTag))) return undefined;
  return loadFunction(functions, name);
}

/** A plain version asks for that release or a later compatible one; a range, for any within it. */
async function isCompatible(tag: string | undefined): Promise<boolean> {
  if (tag === undefined || tag === 'latest' || tag === `v${VERSION}`) return true;
  const { default: satisfies } = await import('semver/functions/satisfies.js');
  return satisfies(VERSION, /^v?\d[\d.]*$/.test(tag) ? `^${tag}` : tag);
}
