import { error, info, warning, type Resource, type Result } from '../../../krm/index.ts';
import type { Release } from '../../../kube/index.ts';
import { formatPath, isList, isMap, type Value, type ValueMap } from '../../../value/index.ts';

export const RULE_CODES = {
  required: 'A field that the API server needs is missing or empty.',
  invalid: 'A value has the wrong form, is out of range or contradicts another field.',
  'not-supported': 'A value is not one of those that the field takes.',
  duplicate: 'A name or item that must be unique appears twice.',
  forbidden: 'A field may not be set here, or not together with another.',
  'not-found': 'A name refers to nothing in the same object, as a mount without its volume does.',
  'too-long': 'A value or list is over its size limit.',
  deprecated: 'A warning: a kind, field, label or annotation is deprecated, or no longer works.',
  doubtful: 'A warning: the server accepts a value that is ignored, or hardly does what was meant.',
  'node-port-range': 'A warning: a node port is outside the range that clusters allow by default.',
} as const;

type PathStep = string | number;

/**
 * Checks a value and reports at the cursor. It ignores a value of the wrong type, which `decode`
 * reports.
 */
export type Rule<T extends Value = Value> = (value: T, at: Cursor) => void;

/** A rule about how the fields of one map fit together. */
export type Relation = Rule<ValueMap>;

/** The position in one resource that the rules have reached, and the results so far. */
export class Cursor {
  readonly results: Result[];
  readonly resource: Resource;
  readonly release: Release;
  /** The minor version of Kubernetes: 34 for 1.34. */
  readonly minor: number;
  /** Whether the resource is a stored object that an update has changed, and no new one. */
  readonly isUpdate: boolean;
  /** The steps from the resource to here. A rule that pushes one pops it again. */
  path: PathStep[] = [];
  #condition: string | undefined;

  constructor(resource: Resource, release: Release, isUpdate = false, results: Result[] = []) {
    this.results = results;
    this.isUpdate = isUpdate;
    this.resource = resource;
    this.release = release;
    this.minor = release.minor;
  }

  /** Applies a rule to the value one step down. */
  visit<T extends Value>(step: PathStep, value: T, rule: Rule<T>): void {
    this.path.push(step);
    rule(value, this);
    this.path.pop();
  }

  /** Applies a rule to a value several steps down. */
  below(steps: readonly PathStep[], value: Value, rule: Rule): void {
    const outer = this.path;
    this.path = outer.concat(steps);
    rule(value, this);
    this.path = outer;
  }

  /** Applies a relation to each map in the list under `key`. */
  each(parent: ValueMap, key: string, relation: Relation): void {
    const items = parent[key];
    if (items === undefined || !isList(items)) return;
    this.path.push(key);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (isMap(item)) this.visit(index, item, relation);
    }
    this.path.pop();
  }

  /** Applies a relation, and appends the condition under which it holds to each of its errors. */
  given(condition: string, map: ValueMap, relation: Relation): void {
    const outer = this.#condition;
    this.#condition = condition;
    relation(map, this);
    this.#condition = outer;
  }

  /** Reports a fault here, or at `steps` below. */
  fail(code: keyof typeof RULE_CODES, message: string, ...steps: PathStep[]): void {
    const full = this.#condition === undefined ? message : `${message} (${this.#condition})`;
    this.results.push(error(code, full, this.resource, [...this.path, ...steps]));
  }

  /** Reports something that the server accepts, here or at `steps` below. */
  warn(code: keyof typeof RULE_CODES, message: string, ...steps: PathStep[]): void {
    this.results.push(warning(code, message, this.resource, [...this.path, ...steps]));
  }

  /** Reports that what is here could not be checked. */
  skip(reason: string): void {
    this.results.push(
      info('skipped-rule', `not checked: ${reason}`, this.resource, [...this.path]),
    );
  }

  /** The name of the current field, for messages: `ports`, or `ports[0]`. */
  get field(): string {
    return formatPath(this.path.slice(this.path.findLastIndex((step) => typeof step === 'string')));
  }
}
