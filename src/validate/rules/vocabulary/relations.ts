// Rules that tie the fields of one map together.
import { numberOf, type Value, type ValueMap } from '../../../value/index.ts';
import type { Cursor, Relation } from './cursor.ts';
import { isSet } from './read.ts';
import { oneOf } from './scalars.ts';
import { fields, optional, required, type Fields } from './structure.ts';

export interface Condition {
  /** For messages: `type is Recreate`. */
  readonly text: string;
  holds(map: ValueMap, at: Cursor): boolean;
}

export function condition(text: string, holds: Condition['holds']): Condition {
  return { text, holds };
}

export function is(key: string, value: string | boolean): Condition {
  return condition(`${key} is ${value}`, (map) => map[key] === value);
}

export function isNot(key: string, value: string | boolean): Condition {
  return condition(`${key} is not ${value}`, (map) => map[key] !== value);
}

/** Whether a field counts as given: `isSet` or `isFilled`. */
type Presence = (value?: Value) => boolean;

export function has(key: string, isGiven: Presence = isSet): Condition {
  return condition(`${key} is set`, (map) => isGiven(map[key]));
}

export function lacks(key: string, isGiven: Presence = isSet): Condition {
  return condition(`${key} is not set`, (map) => !isGiven(map[key]));
}

export function when(test: Condition, rules: Fields, ...relations: Relation[]): Relation {
  const rule = fields(rules, ...relations);
  const reason = `because ${test.text}`;
  return (map, at) => {
    if (test.holds(map, at)) at.given(reason, map, rule);
  };
}

/**
 * A field such as `type`, whose value chooses the rules for the fields beside it. `fallback` is its
 * default, and without one it is required.
 */
export function variants(
  key: string,
  cases: Readonly<Record<string, Fields>>,
  fallback?: string,
): Relation {
  const names = Object.keys(cases);
  const choice = fields({ [key]: (fallback === undefined ? required : optional)(oneOf(...names)) });
  const branches = new Map<Value | undefined, Relation>();
  for (const name of names) {
    const rule = fields(cases[name] ?? {});
    const reason = `because ${key} is ${name}`;
    branches.set(name, (map, at) => at.given(reason, map, rule));
  }
  return (map, at) => (branches.get(map[key] || fallback) ?? choice)(map, at);
}

export function atMostOne(keys: readonly string[], isGiven: Presence = isSet): Relation {
  return (map, at) => {
    let first: string | undefined;
    for (const key in map) {
      if (!keys.includes(key) || !isGiven(map[key])) continue;
      if (first === undefined) first = key;
      else at.fail('forbidden', `${key} may not be set together with ${first}`, key);
    }
  };
}

export function atLeastOne(keys: readonly string[], isGiven: Presence = isSet): Relation {
  return (map, at) => {
    if (keys.some((key) => isGiven(map[key]))) return;
    at.fail('required', `${at.field} needs one of ${keys.join(', ')}`);
  };
}

export function exactlyOne(keys: readonly string[], isGiven: Presence = isSet): Relation {
  const most = atMostOne(keys, isGiven);
  const least = atLeastOne(keys, isGiven);
  return (map, at) => {
    most(map, at);
    least(map, at);
  };
}

/** The number in one field does not exceed that in another, if both are there. */
export function notAbove(lowKey: string, highKey: string): Relation {
  return (map, at) => {
    const [low, high] = [numberOf(map[lowKey]), numberOf(map[highKey])];
    if (low === undefined || high === undefined || low <= high) return;
    at.fail(
      'invalid',
      `${lowKey} is ${low}, but must not exceed ${highKey}, which is ${high}`,
      lowKey,
    );
  };
}
