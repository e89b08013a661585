import type { Resource } from '../../krm/index.ts';
import { DELETION_TIMESTAMP } from '../../kube/index.ts';
import { listAt, textAt } from '../../value/index.ts';
import { conditionOf, failed, progressing, READY, wordsOf, type Readiness } from './verdict.ts';
import { daemonSet, deployment, job, pod, replicaSet, statefulSet } from './workloads.ts';

type Rule = (object: Resource, now: Date) => Readiness;

const CONFIG_CONNECTOR_FAILURES = new Set([
  'ManagementConflict',
  'UpdateFailed',
  'DeleteFailed',
  'DependencyInvalid',
]);

const RULES = new Map<string, Rule>([
  ['/PersistentVolumeClaim', claim],
  ['/Pod', pod],
  ['/Service', service],
  ['apiextensions.k8s.io/CustomResourceDefinition', definition],
  ['apps/DaemonSet', daemonSet],
  ['apps/Deployment', deployment],
  ['apps/ReplicaSet', replicaSet],
  ['apps/StatefulSet', statefulSet],
  ['batch/Job', job],
]);

/** Whether a live object has reached what its spec asks for, by the rules of kstatus. */
export function readinessOf(object: Resource, now: Date): Readiness {
  if (object.get(DELETION_TIMESTAMP)) return progressing('it is being deleted');
  const observed = object.get(['status', 'observedGeneration']);
  const generation = object.get(['metadata', 'generation']);
  if (observed !== undefined && generation !== undefined && observed !== generation) {
    return progressing('its controller has not seen this version yet');
  }
  const reconciling = conditionOf(object, 'Reconciling', 'True');
  if (reconciling !== undefined) return progressing(wordsOf(reconciling));
  const stalled = conditionOf(object, 'Stalled', 'True');
  if (stalled !== undefined) return failed(wordsOf(stalled));
  if (object.group.endsWith('.cnrm.cloud.google.com')) return configConnector(object);
  return (RULES.get(`${object.group}/${object.kind}`) ?? readyCondition)(object, now);
}

/**
 * The label selector of the pods whose failure is this object's failure, if it has such pods.
 * A StatefulSet's old pods do not count, since the new version may be their cure.
 */
export function podSelectorOf(object: Resource): string | undefined {
  if (!object.is('apps', 'StatefulSet') && !object.is('apps', 'ReplicaSet')) return undefined;
  if (object.get(['status', 'observedGeneration']) !== object.get(['metadata', 'generation'])) {
    return undefined;
  }
  const revision = object.text(['status', 'updateRevision']);
  const labels = Object.keys(object.map(['spec', 'selector', 'matchLabels'])).map(
    (key) => `${key}=${object.text(['spec', 'selector', 'matchLabels', key])}`,
  );
  return [...labels, ...(revision ? [`controller-revision-hash=${revision}`] : [])].join();
}

/** The failure of the first of these pods that `owner` owns and that has failed. */
export function crashAmong(
  pods: readonly Resource[],
  owner: Resource,
  now: Date,
): Readiness | undefined {
  const uid = owner.text(['metadata', 'uid']);
  for (const one of pods) {
    const owners = listAt(one.value, 'metadata', 'ownerReferences');
    if (!owners.some((reference) => textAt(reference, 'uid') === uid)) continue;
    const { state, reason } = readinessOf(one, now);
    if (state === 'failed') return failed(`pod ${one.name}: ${reason}`);
  }
  return undefined;
}

/** A kind with no `Ready` condition has no way to say that it is not ready. */
function readyCondition(object: Resource): Readiness {
  const ready = conditionOf(object, 'Ready');
  return ready === undefined || textAt(ready, 'status') === 'True'
    ? READY
    : progressing(wordsOf(ready));
}

function configConnector(object: Resource): Readiness {
  const ready = conditionOf(object, 'Ready');
  if (ready === undefined) {
    // The one kind of that group that configures the controller, and never gets the condition.
    return object.kind === 'ConfigConnectorContext'
      ? READY
      : progressing('it has no Ready condition yet');
  }
  if (textAt(ready, 'status') === 'True') return READY;
  const isFailure = CONFIG_CONNECTOR_FAILURES.has(textAt(ready, 'reason'));
  return (isFailure ? failed : progressing)(wordsOf(ready));
}

function claim(object: Resource): Readiness {
  return object.get(['status', 'phase']) === 'Bound'
    ? READY
    : progressing('it is not bound to a volume');
}

function service(object: Resource): Readiness {
  const isWaiting =
    object.get(['spec', 'type']) === 'LoadBalancer' && !object.get(['spec', 'clusterIP']);
  return isWaiting ? progressing('it has no cluster IP yet') : READY;
}

function definition(object: Resource): Readiness {
  const refusal = conditionOf(object, 'NamesAccepted', 'False');
  if (refusal !== undefined) return failed(wordsOf(refusal));
  if (conditionOf(object, 'Established', 'True')) return READY;
  const unestablished = conditionOf(object, 'Established', 'False');
  return unestablished === undefined || textAt(unestablished, 'reason') === 'Installing'
    ? progressing('it is not established yet')
    : failed(wordsOf(unestablished));
}
