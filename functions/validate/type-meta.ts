import { API_VERSION } from '../../src/krm/function.ts';
import type { Resource } from '../../src/krm/resource.ts';
import { closest } from '../../src/krm/suggest.ts';
import { groupOf } from '../../src/kube/schemas/kind.ts';
import { child } from '../../src/yaml/value.ts';
import type { Findings } from './findings.ts';
import { show } from './rules/vocabulary/index.ts';

/** The groups of Kptfiles, kustomizations, Skaffold and our own configs, which no cluster serves. */
const TOOL_GROUPS = new Set([
  'kustomize.config.k8s.io',
  'fn.kpt.dev',
  'skaffold',
  groupOf(API_VERSION),
]);
const KUSTOMIZATION_FILE = /(^|[\\/])(kustomization\.ya?ml|Kustomization)$/;

/** False for what only tools read: Kptfiles, kustomizations, function configs, `local-config`. */
export function isSentToServer(resource: Resource): boolean {
  if (resource.isLocalConfig || resource.is('kpt.dev', 'Kptfile')) return false;
  if (resource.apiVersion !== '') return !TOOL_GROUPS.has(resource.group);
  // A kustomization may leave out its apiVersion and kind.
  return (
    resource.kind !== 'Kustomization' &&
    !KUSTOMIZATION_FILE.test(resource.origin.location?.path ?? '')
  );
}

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
