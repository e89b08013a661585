// ValidatingAdmissionPolicies: which bindings apply to a request, and what their actions make of
// it.
import { error, info, warning, type Resource, type Result } from '../../krm/index.ts';
import { child, mapOf, textsOf, type Path, type ValueMap } from '../../value/index.ts';
import type { Code } from '../codes.ts';
import { convertsTrivially } from '../crd-of-kind.ts';
import { isFilled, show } from '../rules/vocabulary/index.ts';
import { activationOf, toCelObject } from './activation.ts';
import { evaluate, type Decision } from './evaluation.ts';
import { match, type Match } from './matching.ts';
import { paramsOf } from './params.ts';
import type { AdmissionRequest, Cluster } from './request.ts';

const GROUP = 'admissionregistration.k8s.io';

/**
 * No policy can lock the cluster's owner out of the policies, or intercept a question about access.
 */
const isExempt = ({ group, kind }: Resource): boolean =>
  (group === GROUP && kind.includes('AdmissionPolicy')) ||
  /^auth(entication|orization)\.k8s\.io$/.test(group);

export interface BoundPolicy {
  readonly name: string;
  readonly bindingName: string;
  /** The two specs. */
  readonly policy: ValueMap;
  readonly binding: ValueMap;
}

export function boundPolicies(
  { objects }: Cluster,
  kind: 'ValidatingAdmissionPolicy' | 'MutatingAdmissionPolicy',
): BoundPolicy[] {
  return objects.all(GROUP, `${kind}Binding`).flatMap((binding) => {
    const policy = objects.find(GROUP, kind, binding.text(['spec', 'policyName']) ?? '');
    if (policy === undefined) return [];
    return {
      name: policy.name,
      bindingName: binding.name,
      policy: policy.map(['spec']),
      binding: binding.map(['spec']),
    };
  });
}

/** Undefined unless both the policy and its binding match. */
export function matchOf(
  { policy, binding }: BoundPolicy,
  request: AdmissionRequest,
  cluster: Cluster,
): Match | undefined {
  if (isExempt(request.resource) || !isFilled(child(policy.matchConstraints, 'resourceRules'))) {
    return undefined;
  }
  const own = match(mapOf(policy.matchConstraints), request, cluster);
  const bound = own && match(mapOf(binding.matchResources), request, cluster);
  return own && bound && { apiVersion: own.apiVersion, doubt: own.doubt ?? bound.doubt };
}

/** The longest field that an expression reads from `object`, as far as the manifest has it. */
function fieldReadBy(expression: string, resource: Resource): Path {
  const paths = Array.from(expression.matchAll(/\bobject((?:\.\??\w+)+)/g), ([, steps = '']) => {
    const path = steps.split(/\.\??/).slice(1);
    while (path.length > 0 && resource.get(path) === undefined) path.pop();
    return path;
  });
  return paths.sort((a, b) => b.length - a.length)[0] ?? [];
}

export function checkPolicy(
  bound: BoundPolicy,
  request: AdmissionRequest,
  cluster: Cluster,
): Result[] {
  const { policy, binding } = bound;
  const { resource } = request;
  const matched = matchOf(bound, request, cluster);
  if (matched === undefined) return [];
  const origin = `policy ${show(bound.name)}, binding ${show(bound.bindingName)}`;
  const skip = (reason: string): Result[] => [
    info('skipped-policy' satisfies Code, `not checked: ${reason} (${origin})`, resource),
  ];
  if (
    matched.apiVersion !== resource.apiVersion &&
    !convertsTrivially(request.kind, cluster.objects)
  ) {
    return skip(`it sees the object converted to ${matched.apiVersion}`);
  }

  const params = paramsOf(policy, binding, request, cluster);
  if ('doubt' in params) return skip(params.doubt);
  let decisions: Decision[];
  if ('fault' in params) {
    decisions = [{ outcome: 'fatal-error', message: params.fault, expression: '' }];
  } else {
    const activation = activationOf(request, matched.apiVersion, cluster);
    const isSecret = resource.kind === 'Secret' || child(policy.paramKind, 'kind') === 'Secret';
    decisions = params.objects.flatMap((one) =>
      evaluate(policy, activation, one && toCelObject(one), isSecret),
    );
  }
  if (policy.failurePolicy === 'Ignore') {
    decisions = decisions.filter(({ outcome }) => !outcome.endsWith('error'));
  }
  if (decisions.length > 0 && matched.doubt !== undefined) return skip(matched.doubt);

  const actions = textsOf(binding.validationActions);
  const byActions = actions.includes('Deny') ? error : actions.includes('Warn') ? warning : info;
  return decisions.flatMap(({ outcome, message, expression }) => {
    if (outcome === 'undecided') return skip(message);
    const report = outcome === 'fatal-error' ? error : byActions;
    return report(
      'policy-violation' satisfies Code,
      `${message} (${origin})`,
      resource,
      fieldReadBy(expression, resource),
    );
  });
}
