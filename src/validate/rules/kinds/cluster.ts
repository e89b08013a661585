// Namespaces, nodes, and the small kinds that steer scheduling and coordination.
import { checkDnsLabel, must } from '../../../kube/index.ts';
import { listOf, type ValueMap } from '../../../value/index.ts';
import { ANY_NAME, finalizerWithDomain, kind, type Kinds } from '../metadata.ts';
import { overhead } from '../pod/resources.ts';
import { preemptionPolicy, taintEffect, toleration } from '../pod/scheduling.ts';
import {
  all,
  cidr,
  dnsLabel,
  dnsSubdomain,
  fields,
  isFilled,
  labels,
  labelValue,
  list,
  MAX_INT32,
  nonNegative,
  oneOf,
  optional,
  positive,
  qualifiedName,
  range,
  required,
  serviceName,
  show,
  text,
  unique,
  type Relation,
} from '../vocabulary/index.ts';
import { onePerFamily } from './network/networking.ts';

const HIGHEST_USER_PRIORITY = 1_000_000_000;
const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

const priorityFitsName: Relation = ({ value, globalDefault }, at) => {
  const { name } = at.resource;
  if (!name.startsWith('system-')) {
    return at.visit('value', value ?? 0, range(-MAX_INT32 - 1, HIGHEST_USER_PRIORITY));
  }
  if (SYSTEM_PRIORITIES.get(name) === (value ?? 0) && globalDefault !== true) return;
  at.fail(
    'forbidden',
    `${show(name)} begins with "system-", which is reserved for the built-in classes`,
    'metadata',
    'name',
  );
};

const describeToleration = ({ key, operator, value, effect }: ValueMap): string =>
  `the toleration ${[key, operator, value, effect].map(show).join(' ')}`;

const nodeSpec = fields(
  {
    taints: list(
      fields({ key: required(qualifiedName), value: labelValue, effect: required(taintEffect) }),
      unique(({ key, effect }) => `${show(key)} with ${show(effect)}`),
    ),
    podCIDR: optional(cidr),
  },
  (node, at) => {
    // Where the two differ, the server keeps only podCIDR.
    if (!isFilled(node.podCIDR) || node.podCIDR === listOf(node.podCIDRs)[0]) {
      at.visit('podCIDRs', node.podCIDRs ?? [], list(cidr, onePerFamily));
    }
  },
);

const securityLevel = oneOf('privileged', 'baseline', 'restricted');
const securityVersion = text(
  must('be "latest" or a version such as "v1.34"', /^(latest|v1\.(0|[1-9]\d*))$/),
);

/** Read by the PodSecurity admission plugin, which is on by default. */
const podSecurityLabels: Relation = (_, at) => {
  for (const [key, value] of Object.entries(at.resource.labels)) {
    const match = /^pod-security\.kubernetes\.io\/(?:enforce|audit|warn)(-version)?$/.exec(key);
    if (match !== null) {
      at.below(['metadata', 'labels', key], value, match[1] ? securityVersion : securityLevel);
    }
  }
};

export const CLUSTER: Kinds = {
  Namespace: {
    name: checkDnsLabel,
    ...kind(
      { spec: fields({ finalizers: list(all(qualifiedName, finalizerWithDomain)) }) },
      podSecurityLabels,
    ),
  },
  Node: kind({ spec: nodeSpec }),
  PriorityClass: kind({ preemptionPolicy }, priorityFitsName),
  RuntimeClass: kind({
    handler: required(dnsLabel),
    overhead: fields({ podFixed: overhead }),
    scheduling: fields({
      nodeSelector: labels,
      tolerations: list(toleration, unique(describeToleration)),
    }),
  }),
  Lease: kind({ spec: fields({ leaseDurationSeconds: positive, leaseTransitions: nonNegative }) }),
  StorageVersionMigration: kind({
    spec: required(
      fields({
        resource: required(
          fields({ group: optional(dnsSubdomain), resource: required(serviceName) }),
        ),
      }),
    ),
  }),
  Event: ANY_NAME,
};
