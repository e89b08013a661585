// Rules for maps and lists, and the ways to combine rules. Most of a run is spent here, and mostly
// before V8 optimises it, so the loops use no iterators and call few helpers.
import type { Release } from '../../../kube/index.ts';
import { isList, isMap, mapOf, type Value, type ValueMap } from '../../../value/index.ts';
import type { Relation, Rule } from './cursor.ts';
import { isFilled, show } from './read.ts';

/** The rule for each field of a map. It runs only if the field is there and not null. */
export type Fields = Readonly<Record<string, Rule & { readonly isRequired?: true }>>;

export function all(...rules: Rule[]): Rule {
  const [first] = rules;
  if (first !== undefined && rules.length === 1) return first;
  return (value, at) => {
    for (let index = 0; index < rules.length; index++) rules[index]?.(value, at);
  };
}

const NO_FIELDS: ValueMap = {};
const IS_REQUIRED = { isRequired: true } as const;

/** A value that is neither "" nor []. */
export function nonEmpty(...rules: Rule[]): Rule {
  const rule = all(...rules);
  return (value, at) => {
    const isEmpty = value === '' || value === null || (Array.isArray(value) && value.length === 0);
    if (isEmpty) at.fail('required', `${at.field} must not be empty`);
    else rule(value, at);
  };
}

/** A field that must be there, though it may be empty. */
export function present(rule: Rule = all()): Fields[string] {
  const check: Rule = (value, at) => rule(value, at);
  return Object.assign(check, IS_REQUIRED);
}

/** A field that must be there and not be empty. */
export function required(...rules: Rule[]): Fields[string] {
  return Object.assign(nonEmpty(...rules), IS_REQUIRED);
}

/** A field whose zero value ("", 0, false or []) means unset, or stands for a default. */
export function optional(...rules: Rule[]): Rule {
  const rule = all(...rules);
  return (value, at) => {
    if (isFilled(value)) rule(value, at);
  };
}

/** A field that may not be set at all. `reason` is appended to the message. */
export function forbidden(reason = ''): Rule {
  return (_, at) => at.fail('forbidden', `${at.field} may not be set ${reason}`.trimEnd());
}

/** A rule that holds from Kubernetes 1.`minor` on, and perhaps another for the releases before. */
export function since<T extends Value>(minor: number, rule: Rule<T>, earlier?: Rule<T>): Rule<T> {
  return (value, at) => (at.minor >= minor ? rule : earlier)?.(value, at);
}

/** A rule that ends with Kubernetes 1.`minor`. */
export function until<T extends Value>(minor: number, rule: Rule<T>): Rule<T> {
  return since(minor + 1, () => {}, rule);
}

/**
 * Whether the server keeps a gated field. 1.34 fails to drop a device request's tolerations and a
 * constraint's `distinctAttribute`. Without `key`, the answer is for all the fields of the gate.
 */
export const keepsField = (release: Release, gate: string, key?: string): boolean =>
  release.has(gate) ||
  (release.minor === 34 && (gate === 'DRADeviceTaints' || key === 'distinctAttribute'));

/**
 * A rule that holds while a feature gate is on. With the gate off, the server mostly drops the
 * field.
 */
export function gated<T extends Value>(gate: string, rule: Rule<T>, otherwise?: Rule<T>): Rule<T> {
  let release: Release | undefined;
  let chosen: Rule<T> | undefined;
  return (value, at) => {
    if (at.release !== release) {
      release = at.release;
      chosen = keepsField(release, gate) ? rule : otherwise;
    }
    chosen?.(value, at);
  };
}

/** A rule that the server does not apply to updates. */
export function onCreation<T extends Value>(rule: Rule<T>): Rule<T> {
  return (value, at) => {
    if (!at.isUpdate) rule(value, at);
  };
}

/** The rules for a map with named fields. A null list item counts as an empty map, as in Go. */
export function fields(rules: Fields, ...relations: Relation[]): Rule {
  let byKey: ReadonlyMap<string, Rule> | undefined;
  let needed: readonly string[] = [];
  return (value, at) => {
    if (typeof value !== 'object' || Array.isArray(value)) return;
    const map = (value ?? NO_FIELDS) as ValueMap;
    if (byKey === undefined) {
      byKey = new Map(Object.entries(rules));
      needed = Object.keys(rules).filter((key) => rules[key]?.isRequired);
    }
    let unseen = byKey.size;
    for (const key in map) {
      if (unseen === 0) break;
      const rule = byKey.get(key);
      if (rule === undefined) continue;
      unseen--;
      const field = map[key] ?? null;
      if (field === null) continue;
      at.path.push(key);
      rule(field, at);
      at.path.pop();
    }
    for (let index = 0; index < needed.length; index++) {
      const key = needed[index] ?? '';
      if ((map[key] ?? null) === null) at.fail('required', `${key} is required`, key);
    }
    for (let index = 0; index < relations.length; index++) relations[index]?.(map, at);
  };
}

/** For a field whose schema takes any value. */
export const anyMap: Rule = (value, at) => {
  if (!isMap(value)) at.fail('invalid', `${at.field} must be a map`);
};

/** The same rule for several fields. */
export function alike(keys: readonly string[], rule: Fields[string]): Fields {
  return Object.fromEntries(keys.map((key) => [key, rule]));
}

/** A map whose keys are the user's own. */
export function entries(keyRule: Rule, valueRule?: Rule): Rule {
  return (value, at) => {
    if (!isMap(value)) return;
    for (const key in value) {
      at.path.push(key);
      keyRule(key, at);
      valueRule?.(value[key] ?? null, at);
      at.path.pop();
    }
  };
}

/** A list: the rule for each item, then rules for the whole. */
export function list(item: Rule, ...rules: Rule[]): Rule {
  return (value, at) => {
    if (!isList(value)) return;
    for (let index = 0; index < value.length; index++) {
      const entry = value[index];
      // A gap stands for an item that the server drops unchecked.
      if (entry === undefined) continue;
      at.path.push(index);
      item(entry, at);
      at.path.pop();
    }
    for (let index = 0; index < rules.length; index++) rules[index]?.(value, at);
  };
}

export function maxItems(limit: number): Rule {
  return (value, at) => {
    const count = isList(value) ? value.length : Object.keys(mapOf(value)).length;
    if (count <= limit) return;
    at.fail('too-long', `${at.field} has ${count} items, but may have at most ${limit}`);
  };
}

/**
 * No two items of a list are the same: as scalars, in a named field, or in what a function makes
 * of them. Items whose field is empty, or for which the function gives undefined, are left out.
 */
export function unique(by?: string | ((item: ValueMap) => string | undefined)): Rule {
  const identify = (item: Value): Value | undefined => {
    if (by === undefined) return item ?? '';
    return typeof by === 'string' ? mapOf(item)[by] || undefined : by(mapOf(item));
  };
  return (value, at) => {
    if (!isList(value) || value.length < 2) return;
    const seen = new Set<Value>();
    value.forEach((item, index) => {
      const identity = identify(item);
      if (identity === undefined) return;
      if (seen.has(identity)) {
        const subject =
          typeof by === 'function' && typeof identity === 'string' ? identity : show(identity);
        const steps = typeof by === 'string' ? [index, by] : [index];
        at.fail('duplicate', `${subject} appears more than once in ${at.field}`, ...steps);
      }
      seen.add(identity);
    });
  };
}

/** A list in which "*", if there, stands alone. */
export const wildcardAlone: Rule = (value, at) => {
  if (isList(value) && value.length > 1 && value.includes('*')) {
    at.fail('invalid', `"*" must be the only item of ${at.field}`);
  }
};
