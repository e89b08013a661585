import { APPARMOR_PREFIX, MIRROR_POD } from '../../../kube/index.ts';
import {
  child,
  equal,
  getIn,
  listOf,
  mapOf,
  mapsOf,
  numberOf,
  setIn,
  type Path,
  type Value,
  type ValueMap,
} from '../../../value/index.ts';
import { isFilled, isSet } from '../../rules/vocabulary/index.ts';
import { immutable, type Change, type UpdateRule } from '../change.ts';

const KEEPING_PODS = 'delete it with --cascade=orphan, which keeps its pods, and create it again';

const statefulSet: UpdateRule = (change) => {
  change.immutable('spec.selector');
  for (const key of ['serviceName', 'podManagementPolicy', 'volumeClaimTemplates']) {
    change.immutable(['spec', key], KEEPING_PODS);
  }
  if (change.context.release.minor < 31) {
    change.immutable('spec.revisionHistoryLimit', KEEPING_PODS);
  }
};

function allowInContainers(change: Change, podSpec: Path, field: string): void {
  for (const key of ['containers', 'initContainers']) {
    const [before, after] = change.at([...podSpec, key]);
    if (listOf(before).length !== listOf(after).length) continue;
    for (const index of listOf(after).keys()) change.allow([...podSpec, key, index, field]);
  }
}

/** Allows a change of node affinity, and of no other affinity. */
function allowNodeAffinity(change: Change, podSpec: Path): void {
  const path = [...podSpec, 'affinity'];
  if (!['podAffinity', 'podAntiAffinity'].some((key) => change.differs([...path, key]))) {
    change.allow(path);
  }
}

/** A suspended Job that has no running pods may still be told where to run. */
function allowWhileSuspended(change: Change): void {
  const { before, context } = change;
  const hasStarted = context.release.has('MutableSchedulingDirectivesForSuspendedJobs')
    ? isFilled(getIn(before, ['status', 'active']))
    : isSet(getIn(before, ['status', 'startTime']));
  if (getIn(before, ['spec', 'suspend']) !== true || hasStarted) return;
  const podSpec = ['spec', 'template', 'spec'];
  for (const key of ['labels', 'annotations']) change.allow(['spec', 'template', 'metadata', key]);
  for (const key of ['nodeSelector', 'tolerations', 'schedulingGates']) {
    change.allow([...podSpec, key]);
  }
  allowNodeAffinity(change, podSpec);
  if (context.release.has('MutablePodResourcesForSuspendedJobs')) {
    allowInContainers(change, podSpec, 'resources');
  }
}

const job: UpdateRule = (change) => {
  allowWhileSuspended(change);
  for (const key of [
    'selector',
    'template',
    'completionMode',
    'podFailurePolicy',
    'successPolicy',
    'backoffLimitPerIndex',
    'managedBy',
  ]) {
    change.immutable(['spec', key]);
  }
  // Older servers check a selector that stops being manual as if they had generated it.
  if (change.at('spec.manualSelector')[0] === true && change.context.release.minor <= 35) {
    change.immutable('spec.manualSelector');
  }
  const [, spec] = change.at('spec');
  const { completionMode, completions, parallelism } = mapOf(spec);
  if (completionMode !== 'Indexed') change.immutable('spec.completions');
  else if (completions !== parallelism) {
    change.immutable(
      'spec.completions',
      'give parallelism the same value, or create the Job again',
    );
  }
};

/** Whether every item of a list, without one of its fields, is still there. */
function keepsAll(before: Value | undefined, after: Value | undefined, except = ''): boolean {
  const strip = (item: ValueMap): ValueMap => setIn(item, [except], undefined);
  return mapsOf(before).every((item) =>
    mapsOf(after).some((other) => equal(strip(item), strip(other))),
  );
}

/** A Pod that a scheduling gate holds back may narrow down its nodes. */
function allowWhileGated(change: Change): void {
  const [selector, newSelector] = change.at('spec.nodeSelector');
  if (Object.entries(mapOf(selector)).every(([key, value]) => child(newSelector, key) === value)) {
    change.allow('spec.nodeSelector');
  }
  const [terms = [], newTerms = []] = change
    .at(
      'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms',
    )
    .map(mapsOf);
  const onlyGrows = (term: ValueMap, index: number): boolean =>
    ['matchExpressions', 'matchFields'].every((key) =>
      listOf(term[key]).every((requirement, at) =>
        equal(requirement, getIn(newTerms, [index, key, at])),
      ),
    );
  if (terms.length === 0 || (terms.length === newTerms.length && terms.every(onlyGrows))) {
    allowNodeAffinity(change, ['spec']);
  }
}

const pod: UpdateRule = (change) => {
  allowInContainers(change, ['spec'], 'image');
  const [deadline, newDeadline] = change.at('spec.activeDeadlineSeconds').map(numberOf);
  if ((newDeadline ?? Infinity) <= (deadline ?? Infinity)) {
    change.allow('spec.activeDeadlineSeconds');
  }
  if (keepsAll(...change.at('spec.tolerations'), 'tolerationSeconds')) {
    change.allow('spec.tolerations');
  }
  const [gates, newGates] = change.at('spec.schedulingGates');
  if (keepsAll(newGates, gates)) change.allow('spec.schedulingGates');
  // An apply that leaves out the resources of the whole pod is accepted.
  if (change.at('spec.resources')[1] === undefined) change.allow('spec.resources');
  if (isFilled(gates)) allowWhileGated(change);
  change.immutable('spec', undefined, "a Pod's spec, apart from its images,");

  const [annotations, newAnnotations] = change.at('metadata.annotations').map(mapOf);
  for (const key of Object.keys({ ...annotations, ...newAnnotations })) {
    if (key.startsWith(APPARMOR_PREFIX) || key === MIRROR_POD) {
      change.immutable(['metadata', 'annotations', key]);
    }
  }
};

export const WORKLOAD_UPDATES = {
  Pod: pod,
  Deployment: immutable('spec.selector'),
  DaemonSet: immutable('spec.selector'),
  ReplicaSet: immutable('spec.selector'),
  StatefulSet: statefulSet,
  ControllerRevision: immutable('data'),
  Job: job,
};
