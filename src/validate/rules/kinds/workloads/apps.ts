// Pods, and the controllers that keep them running.
import { checkDnsLabel, must } from '../../../../kube/index.ts';
import {
  child,
  getIn,
  isMap,
  listOf,
  mapOf,
  mapsOf,
  numberOf,
  textOf,
  type Value,
  type ValueMap,
} from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import { claimTemplateSpec } from '../../pod/claim.ts';
import { pod, podTemplate, podTemplateMetadata } from '../../pod/spec.ts';
import {
  all,
  anyMap,
  countOrPercent,
  countOrShare,
  dnsLabel,
  fields,
  forbidden,
  gated,
  isFilled,
  labelSelector,
  list,
  nonNegative,
  oneOf,
  optional,
  required,
  show,
  since,
  text,
  unmetKey,
  until,
  variants,
  type Cursor,
  type Fields,
  type Relation,
} from '../../vocabulary/index.ts';

const DEFAULT_PROGRESS_DEADLINE = 600;

export function checkSelectsTemplate(
  selector: ValueMap,
  template: Value | undefined,
  at: Cursor,
): void {
  if (!isMap(template)) return;
  const key = unmetKey(selector, mapOf(child(template.metadata, 'labels')));
  if (key === undefined) return;
  at.fail(
    'invalid',
    `the selector does not match the template's labels, at the key ${show(key)}`,
    'template',
    'metadata',
    'labels',
  );
}

const selectsTemplate: Relation = ({ selector, template }, at) => {
  if (!isMap(selector)) return;
  if (
    Object.keys(mapOf(selector.matchLabels)).length === 0 &&
    !isFilled(selector.matchExpressions)
  ) {
    at.fail('invalid', 'selector must have matchLabels or matchExpressions', 'selector');
  }
  checkSelectsTemplate(selector, template, at);
};

const keepsRunning = fields({
  spec: fields({
    restartPolicy: text(
      must(
        'be Always for pods that a controller keeps running',
        (policy) => policy !== 'Never' && policy !== 'OnFailure',
      ),
    ),
    activeDeadlineSeconds: forbidden('for pods that a controller keeps running'),
  }),
});

const replicated: Fields = {
  replicas: nonNegative,
  minReadySeconds: nonNegative,
  selector: required(labelSelector),
  template: required(podTemplate, keepsRunning),
};

const isZero = (step: Value | undefined): boolean => step === 0 || /^0+%$/.test(textOf(step));
const CANNOT_PROGRESS = 'maxUnavailable and maxSurge may not both be 0';

const deploymentRollout = fields(
  { maxUnavailable: countOrShare, maxSurge: countOrPercent },
  ({ maxUnavailable, maxSurge }, at) => {
    if (isZero(maxUnavailable) && isZero(maxSurge)) {
      at.fail('invalid', CANNOT_PROGRESS, 'maxUnavailable');
    }
  },
);

const deadlineAfterReady: Relation = (spec, at) => {
  const deadline = numberOf(spec.progressDeadlineSeconds) ?? DEFAULT_PROGRESS_DEADLINE;
  const ready = numberOf(spec.minReadySeconds) ?? 0;
  if (deadline > ready) return;
  at.fail(
    'invalid',
    `progressDeadlineSeconds is ${deadline}, but must exceed minReadySeconds, which is ${ready}`,
    'progressDeadlineSeconds',
  );
};

const deploymentSpec = fields(
  {
    ...replicated,
    revisionHistoryLimit: nonNegative,
    strategy: fields(
      {},
      variants(
        'type',
        {
          RollingUpdate: { rollingUpdate: deploymentRollout },
          Recreate: { rollingUpdate: forbidden() },
        },
        'RollingUpdate',
      ),
    ),
  },
  selectsTemplate,
  deadlineAfterReady,
);

const daemonRollout = fields(
  { maxUnavailable: countOrShare, maxSurge: countOrShare },
  ({ maxUnavailable, maxSurge }, at) => {
    const [waits, surges] = [!isZero(maxUnavailable ?? 1), !isZero(maxSurge ?? 0)];
    if (waits && surges) {
      at.fail('invalid', 'maxSurge needs maxUnavailable to be 0; its default is 1', 'maxSurge');
    }
    if (!waits && !surges) at.fail('invalid', CANNOT_PROGRESS, 'maxUnavailable');
  },
);

const daemonSetSpec = fields(
  {
    ...replicated,
    revisionHistoryLimit: nonNegative,
    updateStrategy: fields(
      {},
      variants(
        'type',
        { RollingUpdate: { rollingUpdate: daemonRollout }, OnDelete: {} },
        'RollingUpdate',
      ),
    ),
  },
  selectsTemplate,
);

/**
 * Checks the template as the controller will complete it: with a volume for each claim, and its own
 * host name.
 */
const completedTemplate: Relation = ({ template, volumeClaimTemplates }, at) => {
  if (!isMap(template)) return;
  if (!isMap(template.spec)) return at.visit('template', template, podTemplate);
  const claims = new Set(
    mapsOf(volumeClaimTemplates).map(({ metadata }) => textOf(child(metadata, 'name'))),
  );
  const claimed = (name: string): ValueMap => ({
    name,
    persistentVolumeClaim: { claimName: name },
  });
  const own = listOf(template.spec.volumes).map((volume) => {
    const name = textOf(child(volume, 'name'));
    return claims.delete(name) ? claimed(name) : volume;
  });
  const added = [...claims].filter((name) => checkDnsLabel(name) === undefined).map(claimed);
  const spec = { ...template.spec, hostname: null, subdomain: null, volumes: own.concat(added) };
  at.visit('template', { ...template, spec }, podTemplate);
};

const statefulRollout = fields({
  partition: nonNegative,
  maxUnavailable: gated(
    'MaxUnavailableStatefulSet',
    all(countOrShare, (step, at) => {
      if (isZero(step)) at.fail('invalid', 'maxUnavailable may not be 0');
    }),
  ),
});

const STATEFUL_STRATEGIES = {
  RollingUpdate: { rollingUpdate: statefulRollout },
  OnDelete: { rollingUpdate: forbidden() },
};

const retention = optional(oneOf('Retain', 'Delete'));

const statefulSetSpec = fields(
  {
    ...replicated,
    // Older servers leave most of the pod template for the controller to fail on.
    template: required(
      keepsRunning,
      until(
        33,
        all(
          podTemplateMetadata,
          fields({
            spec: fields({ restartPolicy: optional(oneOf('Always', 'OnFailure', 'Never')) }),
          }),
        ),
      ),
    ),
    volumeClaimTemplates: since(
      34,
      list(
        fields({
          metadata: required(fields({ name: required(dnsLabel) })),
          spec: required(claimTemplateSpec),
        }),
      ),
    ),
    serviceName: since(33, optional(dnsLabel)),
    podManagementPolicy: optional(oneOf('OrderedReady', 'Parallel')),
    ordinals: fields({ start: nonNegative }),
    persistentVolumeClaimRetentionPolicy: fields({ whenDeleted: retention, whenScaled: retention }),
    updateStrategy: fields(
      {},
      gated(
        'StatefulSetRecreateStrategy',
        variants(
          'type',
          { ...STATEFUL_STRATEGIES, Recreate: { rollingUpdate: forbidden() } },
          'RollingUpdate',
        ),
        variants('type', STATEFUL_STRATEGIES, 'RollingUpdate'),
      ),
    ),
  },
  selectsTemplate,
  since(34, completedTemplate),
);

/** Its selector is a plain map, which defaults to the template's labels. */
const replicationControllerSpec = fields(
  { ...replicated, selector: all() },
  ({ selector, template }, at) => {
    const isEmpty = (map: Value | undefined): boolean => Object.keys(mapOf(map)).length === 0;
    if (isEmpty(selector) && isEmpty(getIn(template, ['metadata', 'labels']))) {
      at.fail('required', 'selector is required when the template has no labels', 'selector');
    }
    checkSelectsTemplate({ matchLabels: selector ?? null }, template, at);
  },
);

export const APPS: Kinds = {
  Pod: pod,
  PodTemplate: kind({ template: required(podTemplate) }),
  Deployment: kind({ spec: required(deploymentSpec) }),
  DaemonSet: kind({ spec: required(daemonSetSpec) }),
  StatefulSet: { name: checkDnsLabel, ...kind({ spec: required(statefulSetSpec) }) },
  ReplicaSet: kind({ spec: required(fields(replicated, selectsTemplate)) }),
  ReplicationController: kind({ spec: required(replicationControllerSpec) }),
  ControllerRevision: kind({ revision: nonNegative, data: required(since(31, anyMap)) }),
};
