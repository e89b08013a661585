import { equal, textOf, type Value, type ValueMap } from '../../value/index.ts';

/** Defaults of built-in kinds that their schemas do not state, by `field` or `parent.field`. */
const DEFAULTS = new Map<string, readonly Value[]>([
  // Pods
  ['defaultMode', [0o644]],
  ['divisor', ['0']],
  ['dnsPolicy', ['ClusterFirst']],
  ['enableServiceLinks', [true]],
  ['failureThreshold', [3]],
  ['fieldRef.apiVersion', ['v1']],
  ['grpc.service', ['']],
  ['hostPath.type', ['']],
  ['httpGet.path', ['/']],
  ['httpGet.scheme', ['HTTP']],
  ['periodSeconds', [10]],
  ['protocol', ['TCP']],
  ['schedulerName', ['default-scheduler']],
  ['serviceAccountToken.expirationSeconds', [3600]],
  ['spec.restartPolicy', ['Always']],
  ['successThreshold', [1]],
  ['terminationGracePeriodSeconds', [30]],
  ['terminationMessagePath', ['/dev/termination-log']],
  ['terminationMessagePolicy', ['File']],
  ['livenessProbe.timeoutSeconds', [1]],
  ['readinessProbe.timeoutSeconds', [1]],
  ['startupProbe.timeoutSeconds', [1]],
  // Workloads
  ['backoffLimit', [6]],
  ['completionMode', ['NonIndexed']],
  ['completions', [1]],
  ['concurrencyPolicy', ['Allow']],
  ['failedJobsHistoryLimit', [1]],
  ['manualSelector', [false]],
  ['maxSurge', ['25%', 0]],
  ['parallelism', [1]],
  ['partition', [0]],
  ['podManagementPolicy', ['OrderedReady']],
  ['podReplacementPolicy', ['TerminatingOrFailed']],
  ['progressDeadlineSeconds', [600]],
  ['revisionHistoryLimit', [10]],
  ['rollingUpdate.maxUnavailable', ['25%', 1]],
  ['strategy.type', ['RollingUpdate']],
  ['successfulJobsHistoryLimit', [3]],
  ['suspend', [false]],
  ['updateStrategy.type', ['RollingUpdate']],
  ['volumeClaimTemplates.apiVersion', ['v1']],
  ['volumeClaimTemplates.kind', ['PersistentVolumeClaim']],
  ['volumeClaimTemplates.status', [{ phase: 'Pending' }]],
  ['volumeMode', ['Filesystem']],
  ['whenDeleted', ['Retain']],
  ['whenScaled', ['Retain']],
  // Services, RBAC and admission
  ['allocateLoadBalancerNodePorts', [true]],
  ['externalTrafficPolicy', ['Cluster']],
  ['internalTrafficPolicy', ['Cluster']],
  ['sessionAffinity', ['None']],
  ['spec.type', ['ClusterIP']],
  ['roleRef.apiGroup', ['rbac.authorization.k8s.io']],
  ['subjects.apiGroup', ['rbac.authorization.k8s.io']],
  ['rules.scope', ['*']],
  ['resourceRules.scope', ['*']],
]);

/**
 * Whether the server gives a built-in field this value when a manifest leaves it out. Two defaults
 * depend on the field's siblings.
 */
export function isServerDefault(
  parent: string,
  name: string,
  value: Value | undefined,
  siblings: ValueMap,
): boolean {
  if (name === 'imagePullPolicy') return value === defaultPullPolicy(textOf(siblings.image));
  if (name === 'targetPort') return value === siblings.port;
  const defaults = DEFAULTS.get(`${parent}.${name}`) ?? DEFAULTS.get(name) ?? [];
  return defaults.some((candidate) => equal(candidate, value));
}

/** The `imagePullPolicy` that the server gives an image. */
export function defaultPullPolicy(image: string): string {
  const at = image.indexOf('@');
  const name = at < 0 ? image : image.slice(0, at);
  const tag = /:([^:/]*)$/.exec(name)?.[1] ?? (at < 0 ? 'latest' : '');
  // An image whose name the server cannot parse has no tag.
  const isLatest = tag === 'latest' && /^([\w.:-]+\/)?[a-z\d][-\w./]*(:latest)?$/.test(name);
  return isLatest ? 'Always' : 'IfNotPresent';
}
