import type { Resource } from '../../../src/krm/resource.ts';
import { error, type Result } from '../../../src/krm/result.ts';
import type { Value } from '../../../src/yaml/value.ts';

export const RULE_CODES = {
  required: 'A field that the API server needs is missing or empty.',
  invalid: 'A value has the wrong form, is out of range or contradicts another field.',
  'not-supported': 'A value is not one of those that the field takes.',
  duplicate: 'A name or item that must be unique appears twice.',
  forbidden: 'A field may not be set here, or not together with another.',
  'not-found': 'A name refers to nothing in the same object, as a mount without its volume does.',
  'too-long': 'A value or list is over its size limit.',
} as const;

export type RuleCode = keyof typeof RULE_CODES;
export type Step = string | number;

/** Checks a value and reports at the cursor. It is silent about a value of the wrong type. */
export type Rule<T extends Value = Value> = (value: T, at: Cursor) => void;

/** Where the rules are in one resource, and what they have found. */
export class Cursor {
  readonly results: Result[] = [];
  readonly resource: Resource;
  /** The minor version of Kubernetes: 34 for 1.34. */
  readonly minor: number;
  readonly #path: Step[] = [];

  constructor(resource: Resource, minor: number) {
    this.resource = resource;
    this.minor = minor;
  }

  /** Applies a rule to the value one step down. */
  visit<T extends Value>(step: Step, value: T, rule: Rule<T>): void {
    this.#path.push(step);
    rule(value, this);
    this.#path.pop();
  }

  /** Reports a fault here, or at `steps` below. */
  fail(code: RuleCode, message: string, ...steps: Step[]): void {
    this.results.push(error(code, message, this.resource, [...this.#path, ...steps]));
  }
}
