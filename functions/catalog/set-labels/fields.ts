// Where each series of set-labels puts the labels.
import { fieldSpec, type FieldSpec } from '../common/field-specs.ts';
import type { TypeSelector } from '../common/identity.ts';
import {
  CRON_JOB,
  JOB,
  REPLICATION_CONTROLLER,
  STATEFUL_SET,
  STATELESS_WORKLOADS,
} from '../common/workloads.ts';

const LABELS = 'metadata/labels';
const SELECTOR = 'spec/selector/matchLabels';
const NETWORK_POLICY = { group: 'networking.k8s.io', kind: 'NetworkPolicy' };

const POD_TEMPLATES: readonly (readonly [TypeSelector, string])[] = [
  ...[...STATELESS_WORKLOADS, REPLICATION_CONTROLLER, STATEFUL_SET, JOB].map(
    (type) => [type, 'spec/template'] as const,
  ),
  [CRON_JOB, 'spec/jobTemplate/spec/template'],
];
const TEMPLATES = [...POD_TEMPLATES, [CRON_JOB, 'spec/jobTemplate'] as const];

const SPREAD = 'spec/topologySpreadConstraints/labelSelector/matchLabels';
const AFFINITY = ['podAffinity', 'podAntiAffinity'].flatMap((affinity) =>
  [
    'preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm',
    'requiredDuringSchedulingIgnoredDuringExecution',
  ].map((term) => `spec/affinity/${affinity}/${term}/labelSelector/matchLabels`),
);

const IN_BOTH = [
  fieldSpec({}, '', LABELS),
  fieldSpec({ version: 'v1', kind: 'Service' }, '', 'spec/selector'),
  fieldSpec(REPLICATION_CONTROLLER, '', 'spec/selector'),
  ...[...STATELESS_WORKLOADS, STATEFUL_SET].map((type) => fieldSpec(type, '', SELECTOR)),
  fieldSpec(STATEFUL_SET, 'spec/volumeClaimTemplates', LABELS),
  fieldSpec(JOB, SELECTOR),
  fieldSpec(CRON_JOB, `spec/jobTemplate/${SELECTOR}`),
  fieldSpec({ group: 'policy', kind: 'PodDisruptionBudget' }, SELECTOR),
  ...['spec', 'spec/ingress/from', 'spec/egress/to'].map((peer) =>
    fieldSpec(NETWORK_POLICY, `${peer}/podSelector/matchLabels`),
  ),
];

export const FIELDS_OF_V01: readonly FieldSpec[] = [
  ...IN_BOTH,
  ...TEMPLATES.map(([type, template]) => fieldSpec(type, '', `${template}/${LABELS}`)),
  ...[{ group: 'apps', kind: 'Deployment' }, STATEFUL_SET].flatMap((type) =>
    [...AFFINITY, SPREAD].map((selector) => fieldSpec(type, `spec/template/${selector}`)),
  ),
];

export const FIELDS_OF_V02: readonly FieldSpec[] = [
  ...IN_BOTH,
  ...TEMPLATES.map(([type, template]) => fieldSpec(type, template, LABELS)),
  ...POD_TEMPLATES.map(([type, template]) => fieldSpec(type, `${template}/${SPREAD}`)),
];
