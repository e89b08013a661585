// Rules for single values. A null reaches them only as a list item or map value, and reads as zero.
import { must, type NameCheck } from '../../../kube/index.ts';
import { didYouMean, numberOf } from '../../../value/index.ts';
import type { Rule } from './cursor.ts';
import { show } from './read.ts';

/** A string that passes each check. Only the first problem is reported. */
export function text(...checks: NameCheck[]): Rule {
  return (value, at) => {
    const written = value ?? '';
    if (typeof written !== 'string') return;
    for (let index = 0; index < checks.length; index++) {
      const problem = checks[index]?.(written);
      if (problem !== undefined) return at.fail('invalid', `${show(written)} ${problem}`);
    }
  };
}

/** As `text`, but with a warning, for a string that the server accepts even so. */
export function preferably(...checks: NameCheck[]): Rule {
  return (value, at) => {
    if (typeof value !== 'string' || value === '') return;
    const problem = checks.map((check) => check(value)).find(Boolean);
    if (problem) at.warn('doubtful', `${show(value)} ${problem.replace(/^must/, 'should')}`);
  };
}

export function maxBytes(limit: number): NameCheck {
  return must(`be at most ${limit} bytes long`, (written) => Buffer.byteLength(written) <= limit);
}

export function oneOf(...words: string[]): Rule {
  return (value, at) => {
    const word = value ?? '';
    if (typeof word !== 'string' || words.includes(word)) return;
    const expected = words.length === 1 ? show(words[0]) : `one of ${words.join(', ')}`;
    const advice = words.length === 1 ? '' : didYouMean(word, words);
    at.fail('not-supported', `${show(word)} is not supported: expected ${expected}${advice}`);
  };
}

/** A number from `min` to `max`, both included. */
export function range(min: number, max = Infinity, hint = ''): Rule {
  return (value, at) => {
    const number = numberOf(value ?? 0);
    if (number === undefined || (number >= min && number <= max)) return;
    const bounds = max === Infinity ? `at least ${min}` : `between ${min} and ${max}`;
    at.fail('invalid', `${show(value ?? 0)} must be ${min === max ? min : bounds}${hint}`);
  };
}

export const MAX_INT32 = 2 ** 31 - 1;
export const nonNegative = range(0);
export const positive = range(1);
