import { child, closest } from '../../value/index.ts';
import type { Findings } from '../findings.ts';
import { show } from '../rules/vocabulary/index.ts';

/** Reports a missing, mistyped or wrongly typed `apiVersion` or `kind`. */
export function checkTypeMeta(findings: Findings): void {
  const { value } = findings.resource;
  for (const key of ['apiVersion', 'kind'] as const) {
    if (findings.resource[key] !== '') continue;
    const written = child(value, key);
    const mistyped = Object.keys(value).find((other) => closest(other, [key]) !== undefined);
    if (written === undefined && mistyped !== undefined) {
      findings.add('invalid-type-meta', `unknown field ${show(mistyped)}; did you mean "${key}"?`, [
        mistyped,
      ]);
    } else {
      const problem = written ? `must be a string, not ${show(written)}` : 'is required';
      findings.add('invalid-type-meta', `${key} ${problem}`, [key]);
    }
  }
}
