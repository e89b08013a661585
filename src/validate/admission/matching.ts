// Whether a policy or a binding applies to a request.
import { holds, NAME_LABEL } from '../../kube/index.ts';
import { child, mapOf, mapsOf, textsOf, type Value, type ValueMap } from '../../value/index.ts';
import { isFilled, requirementsOf, show, unmetKey } from '../rules/vocabulary/index.ts';
import type { AdmissionRequest, Cluster } from './request.ts';

export interface Match {
  /** The version in which the policy sees the object. */
  readonly apiVersion: string;
  /** Why it is not certain that it applies. */
  readonly doubt?: string;
}

const labelsOf = (object: ValueMap | undefined): ValueMap =>
  mapOf(child(object?.metadata, 'labels'));

export const selects = (selector: Value | undefined, object: ValueMap): boolean =>
  unmetKey(mapOf(selector), labelsOf(object)) === undefined;

function ruleMatches(rule: ValueMap, request: AdmissionRequest, apiVersion: string): boolean {
  const { resource, kind, isUpdate } = request;
  const lists = (key: string, wanted: string): boolean =>
    textsOf(rule[key]).some((item) => item === wanted || item === '*');
  return (
    lists('operations', isUpdate ? 'UPDATE' : 'CREATE') &&
    lists('apiGroups', resource.group) &&
    lists('apiVersions', apiVersion.slice(apiVersion.indexOf('/') + 1)) &&
    // "pods/*" covers pods themselves too.
    textsOf(rule.resources).some((name) =>
      [kind.plural, '*'].includes(name.replace(/\/\*$/, '')),
    ) &&
    rule.scope !== (kind.namespaced ? 'Cluster' : 'Namespaced') &&
    (!isFilled(rule.resourceNames) || textsOf(rule.resourceNames).includes(resource.name))
  );
}

/** Undefined if that depends on labels of a Namespace that is not in the input. */
function namespaceMatches(
  selector: ValueMap,
  request: AdmissionRequest,
  { objects }: Cluster,
): boolean | undefined {
  if (request.resource.is('', 'Namespace')) return selects(selector, request.object);
  if (request.namespace === '') return true;
  const namespace = objects.find('', 'Namespace', request.namespace);
  const labels = { ...namespace?.labels, [NAME_LABEL]: request.namespace };
  if (namespace !== undefined) return unmetKey(selector, labels) === undefined;

  const requirements = requirementsOf(selector);
  const onName = requirements.filter(({ key }) => key === NAME_LABEL);
  if (!onName.every((requirement) => holds(requirement, request.namespace))) return false;
  return onName.length === requirements.length || undefined;
}

/**
 * Takes a policy's `matchConstraints` or a binding's `matchResources`. Undefined means no match.
 */
export function match(
  criteria: ValueMap,
  request: AdmissionRequest,
  cluster: Cluster,
): Match | undefined {
  const { resource } = request;
  const inVersion = (rules: Value | undefined): string | undefined => {
    const matches = (apiVersion: string): boolean =>
      mapsOf(rules).some((rule) => ruleMatches(rule, request, apiVersion));
    if (matches(resource.apiVersion)) return resource.apiVersion;
    if (criteria.matchPolicy === 'Exact') return undefined;
    // The same objects may be served in another version, which a rule names.
    return mapsOf(rules)
      .flatMap((rule) => textsOf(rule.apiVersions).map((version) => `${resource.group}/${version}`))
      .find((apiVersion) => matches(apiVersion) && cluster.catalog.find(apiVersion, resource.kind));
  };
  const apiVersion = isFilled(criteria.resourceRules)
    ? inVersion(criteria.resourceRules)
    : resource.apiVersion;
  if (apiVersion === undefined || inVersion(criteria.excludeResourceRules) !== undefined) {
    return undefined;
  }
  const isSelected = (one?: ValueMap) => one !== undefined && selects(criteria.objectSelector, one);
  if (!isSelected(request.object) && !isSelected(request.oldObject)) return undefined;

  const isInNamespace = namespaceMatches(mapOf(criteria.namespaceSelector), request, cluster);
  if (isInNamespace !== undefined) return isInNamespace ? { apiVersion } : undefined;
  return {
    apiVersion,
    doubt: `it selects namespaces by label, and ${show(request.namespace)} is not in the input`,
  };
}
