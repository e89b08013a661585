import type { Resource } from '../../../src/krm/resource.ts';
import type { Result } from '../../../src/krm/result.ts';
import { checkLabelValue } from '../../../src/kube/names.ts';
import { Cursor } from './cursor.ts';

export { RULE_CODES } from './cursor.ts';

export interface RuleContext {
  /** The minor version of Kubernetes, from 30 to 34. It selects rules and feature gates. */
  readonly minor: number;
  /** Of a custom resource, only the metadata is checked. */
  readonly builtIn: boolean;
  /** False for a cluster-scoped kind, whose namespace the server ignores. */
  readonly namespaced?: boolean;
}

/** What the API server would object to on creating a resource, beyond types and unknown fields. */
export function checkRules(resource: Resource, { minor }: RuleContext): Result[] {
  const at = new Cursor(resource, minor);
  for (const [key, value] of Object.entries(resource.labels)) {
    const problem = typeof value === 'string' ? checkLabelValue(value) : undefined;
    if (problem !== undefined)
      at.fail('invalid', `${JSON.stringify(value)} ${problem}`, 'metadata', 'labels', key);
  }
  return at.results;
}
