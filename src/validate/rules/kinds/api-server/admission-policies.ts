import { RESERVED } from '../../../../cel/index.ts';
import {
  checkDnsSubdomain,
  checkServiceName,
  must,
  type NameCheck,
} from '../../../../kube/index.ts';
import { listOf } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  anyCase,
  atLeastOne,
  dnsSubdomain,
  exactlyOne,
  fields,
  forbidden,
  isFilled,
  labelSelector,
  labelValue,
  list,
  maxItems,
  oneOf,
  optional,
  pathSegment,
  required,
  text,
  unique,
  variants,
  type Fields,
  type Rule,
} from '../../vocabulary/index.ts';
import {
  failurePolicy,
  matchConditions,
  MATCHING,
  REQUEST_RULE,
  UNRESERVED_NAME,
} from './admission-matching.ts';

const isCelIdentifier = (name: string): boolean =>
  /^[_a-zA-Z]\w*$/.test(name) && !RESERVED.has(name);

const resourceRules = list(fields({ ...REQUEST_RULE, resourceNames: list(pathSegment, unique()) }));
const MATCH_RESOURCES: Fields = { ...MATCHING, resourceRules, excludeResourceRules: resourceRules };

const groupVersion: NameCheck = (apiVersion) => {
  const slash = apiVersion.indexOf('/');
  const problem = slash > 0 ? checkDnsSubdomain(apiVersion.slice(0, slash)) : undefined;
  return (
    (problem ?? checkServiceName(apiVersion.slice(slash + 1))) &&
    'must be a version or a group and version, such as "apps/v1"'
  );
};

const validation = fields({
  expression: required(),
  message: optional(
    text(
      must('not be blank', /\S/),
      must('be a single line', (message) => !/[\n\r]/.test(message.trim())),
    ),
  ),
  reason: oneOf('Forbidden', 'Invalid', 'RequestEntityTooLarge'),
});

const POLICY: Fields = {
  failurePolicy,
  paramKind: fields({
    apiVersion: required(text(groupVersion)),
    kind: required(text(anyCase(checkServiceName))),
  }),
  matchConstraints: required(
    fields({ ...MATCH_RESOURCES, resourceRules: required(resourceRules) }),
  ),
  matchConditions,
  variables: list(
    fields({
      name: required(text(must('be a CEL identifier', isCelIdentifier))),
      expression: required(),
    }),
  ),
};

const validatingSpec = fields(
  {
    ...POLICY,
    validations: list(validation),
    auditAnnotations: list(
      fields({ key: required(labelValue), valueExpression: required() }),
      unique('key'),
      maxItems(20),
    ),
  },
  atLeastOne(['validations', 'auditAnnotations'], isFilled),
);

const patch = required(fields({ expression: required() }));
const mutation = fields(
  {},
  variants('patchType', {
    ApplyConfiguration: { applyConfiguration: patch, jsonPatch: forbidden() },
    JSONPatch: { jsonPatch: patch, applyConfiguration: forbidden() },
  }),
);

const withoutDeletes = fields({
  resourceRules: list(
    fields({
      operations: list(text(must('not be used in a mutating policy', (verb) => verb !== 'DELETE'))),
    }),
  ),
});

const mutatingSpec = fields(
  {
    ...POLICY,
    mutations: required(list(mutation)),
    reinvocationPolicy: required(oneOf('Never', 'IfNeeded')),
  },
  fields({ matchConstraints: withoutDeletes }),
);

const denyOrWarn: Rule = (actions, at) => {
  if (listOf(actions).includes('Deny') && listOf(actions).includes('Warn')) {
    at.fail('invalid', '"Deny" and "Warn" may not both be set');
  }
};

const BINDING: Fields = {
  policyName: required(dnsSubdomain),
  paramRef: fields(
    {
      name: pathSegment,
      selector: labelSelector,
      parameterNotFoundAction: required(oneOf('Allow', 'Deny')),
    },
    exactlyOne(['name', 'selector'], isFilled),
  ),
  matchResources: fields(MATCH_RESOURCES),
};

const validationActions = required(list(oneOf('Deny', 'Warn', 'Audit'), unique(), denyOrWarn));

export const ADMISSION_POLICIES: Kinds = {
  ValidatingAdmissionPolicy: kind({ ...UNRESERVED_NAME, spec: required(validatingSpec) }),
  ValidatingAdmissionPolicyBinding: kind({
    ...UNRESERVED_NAME,
    spec: required(fields({ ...BINDING, validationActions })),
  }),
  MutatingAdmissionPolicy: kind({ ...UNRESERVED_NAME, spec: required(mutatingSpec) }),
  MutatingAdmissionPolicyBinding: kind({
    ...UNRESERVED_NAME,
    spec: required(fields(BINDING, fields({ matchResources: withoutDeletes }))),
  }),
};
