// What the server accepts, and sends a warning about.
import { checkDnsLabel, must, STORAGE_CLASS } from '../../../kube/index.ts';
import { child, getIn, numberOf, textOf } from '../../../value/index.ts';
import { podTemplatePath } from '../../pod-template.ts';
import { MOUNT_OPTIONS } from '../kinds/storage.ts';
import { generatedName } from '../metadata.ts';
import {
  all,
  exceeds,
  fields,
  gated,
  isFilled,
  isSet,
  list,
  preferably,
  show,
  since,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';
import {
  annotated,
  claimSpec,
  deprecated,
  ignored,
  nodeLabels,
  nodeRequirements,
  REMOVED_DRIVERS,
  requiredNodes,
  standardCidr,
} from './common.ts';
import { keyPair } from './key-pair.ts';
import { NETWORK_WARNINGS } from './network.ts';
import { podWarnings } from './pod.ts';

const hostname = fields({
  metadata: fields({}, ({ name, generateName }, at) => {
    const written = textOf(name || generateName);
    const problem = checkDnsLabel(name ? written : generatedName(written));
    if (problem === undefined || written === '') return;
    at.warn(
      'doubtful',
      `${show(written)} goes into the host names of pods, so it ${problem.replace('must', 'should')}`,
      name ? 'name' : 'generateName',
    );
  }),
});

/**
 * The status of such a Job lists its finished indexes, and may outgrow the limit on an object's
 * size.
 */
const jobSpec = fields({}, ({ completionMode, completions, parallelism }, at) => {
  const isHuge = (numberOf(completions) ?? 0) > 100_000 && (numberOf(parallelism) ?? 0) > 10_000;
  if (completionMode === 'Indexed' && isHuge) {
    at.warn(
      'doubtful',
      'an Indexed Job with so many completions and so much parallelism may never finish',
      'completions',
    );
  }
});

const requestsWithinLimits = fields({}, (hard, at) => {
  for (const name of ['cpu', 'memory', 'storage', 'ephemeral-storage']) {
    const key =
      isSet(hard[`requests.${name}`]) || name.endsWith('storage') ? `requests.${name}` : name;
    const limit = hard[`limits.${name}`];
    if (exceeds(hard[key], limit)) {
      at.warn(
        'doubtful',
        `${show(hard[key])} exceeds limits.${name}, which is ${show(limit)}`,
        key,
      );
    }
  }
});

const tokensInSecrets: Relation = ({ tokenRequests, serviceAccountTokenInSecrets }, at) => {
  if (!isFilled(tokenRequests) || isSet(serviceAccountTokenInSecrets)) return;
  at.warn(
    'doubtful',
    'without serviceAccountTokenInSecrets: true, these tokens may be logged',
    'tokenRequests',
  );
};

const CLASS_ANNOTATION = {
  [STORAGE_CLASS]: deprecated('is deprecated; use spec.storageClassName'),
};

const oldFlowControl = fields({
  apiVersion: (apiVersion, at) => {
    if (textOf(apiVersion).endsWith('/v1beta3')) {
      at.warn('deprecated', 'v1beta3 is deprecated, and 1.32 removed it; use v1');
    }
  },
});

const KINDS = new Map<string, Rule>(
  Object.entries({
    ...NETWORK_WARNINGS,
    Pod: hostname,
    Deployment: hostname,
    ReplicaSet: hostname,
    ReplicationController: hostname,
    Job: all(hostname, fields({ spec: jobSpec })),
    CronJob: all(hostname, fields({ spec: fields({ jobTemplate: fields({ spec: jobSpec }) }) })),
    StatefulSet: fields({
      spec: fields({
        volumeClaimTemplates: list(fields({ spec: claimSpec })),
        revisionHistoryLimit: since(33, (limit, at) => {
          if ((numberOf(limit) ?? 0) < 0) {
            at.warn('doubtful', 'a negative limit keeps every revision');
          }
        }),
      }),
    }),
    PersistentVolumeClaim: fields({ ...annotated(CLASS_ANNOTATION), spec: claimSpec }),
    PersistentVolume: fields({
      ...annotated({
        ...CLASS_ANNOTATION,
        [MOUNT_OPTIONS]: since(31, deprecated('is deprecated; use spec.mountOptions')),
      }),
      spec: fields({
        ...REMOVED_DRIVERS,
        nodeAffinity: fields({ required: requiredNodes }),
        persistentVolumeReclaimPolicy: (policy, at) => {
          if (policy === 'Recycle') {
            at.warn('deprecated', '"Recycle" is deprecated; provision volumes dynamically');
          }
        },
      }),
    }),
    StorageClass: fields({
      allowedTopologies: list(fields({ matchLabelExpressions: nodeRequirements })),
    }),
    CSIStorageCapacity: fields({
      nodeTopology: fields({ matchLabels: nodeLabels, matchExpressions: nodeRequirements }),
    }),
    RuntimeClass: fields({ scheduling: fields({ nodeSelector: nodeLabels }) }),
    Node: fields({
      spec: fields({ externalID: ignored('by Kubernetes') }, (spec, at) => {
        // Where the two differ, the server keeps only podCIDR.
        const isListed = !isFilled(spec.podCIDR) || spec.podCIDR === child(spec.podCIDRs, 0);
        fields(isListed ? { podCIDRs: list(standardCidr) } : { podCIDR: standardCidr })(spec, at);
      }),
    }),
    ResourceQuota: since(35, fields({ spec: fields({ hard: requestsWithinLimits }) })),
    CSIDriver: fields({
      spec: gated('CSIServiceAccountTokenSecrets', fields({}, tokensInSecrets)),
    }),
    ResourceSlice: since(
      35,
      fields({ spec: fields({ driver: preferably(must('be in lower case', /^[^A-Z]*$/)) }) }),
    ),
    Secret: keyPair,
    ServiceAccount: since(
      32,
      fields(
        annotated({
          'kubernetes.io/enforce-mountable-secrets': deprecated(
            'is deprecated; keep secrets apart in namespaces',
          ),
        }),
      ),
    ),
    FlowSchema: oldFlowControl,
    PriorityLevelConfiguration: oldFlowControl,
  }),
);

/** The warnings for a whole object of a built-in kind. */
export function warningsOf(group: string, kind: string): (Rule | undefined)[] {
  const path = podTemplatePath({ group, kind });
  return [
    KINDS.get(kind),
    path && ((object, at) => at.below(path, getIn(object, path) ?? null, podWarnings)),
  ];
}
