import { child, getIn, isMap, mapOf, mapsOf, setIn, type ValueMap } from '../../value/index.ts';
import { isSet, MAX_INT32 } from '../rules/vocabulary/index.ts';
import { filledWith, type Defaulter, type Defaults } from './defaulter.ts';

/** A rollout strategy, whose `rollingUpdate` has defaults only while that is its type. */
const strategy =
  (rollingUpdate: ValueMap): Defaulter =>
  (map) =>
    (map.type ?? 'RollingUpdate') === 'RollingUpdate'
      ? { type: 'RollingUpdate', rollingUpdate: filledWith(map.rollingUpdate, rollingUpdate) }
      : map;

/** Unlike the others, it gets no `rollingUpdate` if the manifest names its type. */
const statefulStrategy: Defaulter = (map, release) =>
  map.type === undefined || map.rollingUpdate !== undefined
    ? strategy({ partition: 0, maxUnavailable: 1 })(map, release)
    : map;

const statefulSetSpec: Defaulter = (spec) => ({
  replicas: 1,
  revisionHistoryLimit: 10,
  podManagementPolicy: 'OrderedReady',
  persistentVolumeClaimRetentionPolicy: {},
  ...spec,
  volumeClaimTemplates:
    spec.volumeClaimTemplates === undefined
      ? null
      : mapsOf(spec.volumeClaimTemplates).map((claim) => ({
          ...claim,
          apiVersion: 'v1',
          kind: 'PersistentVolumeClaim',
          status: filledWith(claim.status, { phase: 'Pending' }),
        })),
});

/** An object without labels takes those of its pod template. */
function withTemplateLabels(object: ValueMap): ValueMap {
  const labels = getIn(object, ['spec', 'template', 'metadata', 'labels']);
  const hasOwn = Object.keys(mapOf(child(object.metadata, 'labels'))).length > 0;
  return hasOwn || !isMap(labels) ? object : setIn(object, ['metadata', 'labels'], labels);
}

/** A CronJob's template gets none of these. */
const job: Defaulter = (object) => {
  const spec = mapOf(object.spec);
  const defaults = {
    ...(!isSet(spec.parallelism) && { completions: 1 }),
    parallelism: 1,
    backoffLimit: isSet(spec.backoffLimitPerIndex) ? MAX_INT32 : 6,
    completionMode: 'NonIndexed',
    suspend: false,
    manualSelector: false,
    podReplacementPolicy: isSet(spec.podFailurePolicy) ? 'Failed' : 'TerminatingOrFailed',
  };
  return withTemplateLabels({ ...object, spec: filledWith(spec, defaults) });
};

const policy = (type: string, value: number): ValueMap => ({ type, value, periodSeconds: 15 });
const CPU_METRIC = {
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } },
};

export const WORKLOAD_DEFAULTS: Defaults = {
  DeploymentSpec: { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 },
  DeploymentStrategy: strategy({ maxUnavailable: '25%', maxSurge: '25%' }),
  DaemonSetSpec: { revisionHistoryLimit: 10 },
  DaemonSetUpdateStrategy: strategy({ maxUnavailable: 1, maxSurge: 0 }),
  StatefulSetSpec: statefulSetSpec,
  StatefulSetUpdateStrategy: statefulStrategy,
  StatefulSetPersistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' },
  ReplicaSetSpec: { replicas: 1 },
  ReplicationController: withTemplateLabels,
  ReplicationControllerSpec: (spec) => ({
    replicas: 1,
    selector: getIn(spec, ['template', 'metadata', 'labels']) ?? null,
    ...spec,
  }),
  Job: job,
  PodFailurePolicyOnPodConditionsPattern: { status: 'True' },
  CronJobSpec: {
    concurrencyPolicy: 'Allow',
    suspend: false,
    successfulJobsHistoryLimit: 3,
    failedJobsHistoryLimit: 1,
  },
  HorizontalPodAutoscalerSpec: { minReplicas: 1, metrics: [CPU_METRIC] },
  HorizontalPodAutoscalerBehavior: ({ scaleUp, scaleDown }) => ({
    scaleUp: filledWith(scaleUp, {
      stabilizationWindowSeconds: 0,
      selectPolicy: 'Max',
      policies: [policy('Pods', 4), policy('Percent', 100)],
    }),
    scaleDown: filledWith(scaleDown, { selectPolicy: 'Max', policies: [policy('Percent', 100)] }),
  }),
};
