import { InputError } from '../yaml/input-error.ts';
import { resolvePlain } from '../yaml/scalars.ts';
import { isList, type Value } from '../yaml/value.ts';
import { didYouMean } from './suggest.ts';

/** One key of a function's config. Its type, checks, default and help all come from this. */
export interface Option<T> {
  /** What it takes, for the help: `duration`, `true | false`. */
  readonly type: string;
  readonly description: string;
  /** The default as a user would write it. */
  readonly default?: string;
  /** Gets the value with every scalar as a string, or undefined if unset. Throws `InputError`. */
  read(written: Value | undefined): T;
}

export type Options = Readonly<Record<string, Option<unknown>>>;
export type ConfigOf<O extends Options> = { readonly [K in keyof O]: ReturnType<O[K]['read']> };

/** An option with a default always has a value. */
type Defaulted<T, D> = D extends string ? T : T | undefined;

function textOf(written: Value): string {
  if (typeof written === 'string') return written;
  throw new InputError('expected a single value, not a list or map');
}

/** A value that `parse` reads from text. It throws an `InputError` that says what was expected. */
function parsed<T, D extends string | undefined = undefined>(
  type: string,
  description: string,
  parse: (text: string) => T,
  fallback?: D,
): Option<Defaulted<T, D>> {
  const read = (written: Value | undefined = fallback): T | undefined =>
    written === undefined ? undefined : parse(textOf(written));
  return { type, description, default: fallback, read } as Option<Defaulted<T, D>>;
}

function text<D extends string | undefined = undefined>(
  description: string,
  fallback?: D,
): Option<Defaulted<string, D>> {
  return parsed('text', description, (written) => written, fallback);
}

/** One of a few words. The first is the default. */
function choice<const T extends string>(
  description: string,
  choices: readonly [T, ...T[]],
): Option<T> {
  const parse = (written: string): T => {
    const match = choices.find((candidate) => candidate === written);
    if (match !== undefined) return match;
    const expected = choices.join(', ');
    throw new InputError(`"${written}" is not one of ${expected}${didYouMean(written, choices)}`);
  };
  return parsed<T, string>(choices.join(' | '), description, parse, choices[0]);
}

function flag(description: string, fallback = false): Option<boolean> {
  const parse = (written: string): boolean => {
    const value = resolvePlain(written);
    if (typeof value === 'boolean') return value;
    throw new InputError(`"${written}" is neither true nor false`);
  };
  return parsed('true | false', description, parse, String(fallback));
}

/** Words separated by commas, or a YAML list, each read by `parse`. Empty by default. */
function list(description: string): Option<readonly string[]>;
function list<T>(description: string, parse: (word: string) => T): Option<readonly T[]>;
function list(description: string, parse = (word: string): unknown => word): Option<unknown> {
  const read = (written: Value = ''): unknown[] =>
    (isList(written) ? written.map(textOf) : splitList(textOf(written))).map((word) => parse(word));
  return { type: 'list', description, read };
}

/** The words of a comma-separated list, trimmed, without empty ones. */
export function splitList(written: string): string[] {
  return written
    .split(',')
    .map((word) => word.trim())
    .filter((word) => word !== '');
}

export const option = { text, choice, flag, list, parsed };
