import { groupOf } from '../krm/api-version.ts';
import { groupBy } from '../krm/group-by.ts';
import type { ObjectRef } from '../kube/object-ref.ts';

const DEFINITION = 'apiextensions.k8s.io/CustomResourceDefinition';

/** What admission consults, or pods need, when other objects are created. */
const PREREQUISITES = new Set([
  '/ConfigMap',
  '/LimitRange',
  '/ResourceQuota',
  '/Secret',
  '/ServiceAccount',
  DEFINITION,
  'networking.k8s.io/IngressClass',
  'node.k8s.io/RuntimeClass',
  'rbac.authorization.k8s.io/ClusterRole',
  'rbac.authorization.k8s.io/Role',
  'scheduling.k8s.io/PriorityClass',
  'storage.k8s.io/StorageClass',
]);

/** What sends requests to a service, and so would make them fail until that is up. */
const INTERCEPTORS = new Set([
  'admissionregistration.k8s.io/MutatingWebhookConfiguration',
  'admissionregistration.k8s.io/ValidatingWebhookConfiguration',
  'apiregistration.k8s.io/APIService',
]);

/** Groups of objects that can be written at once, in the order to write them in. */
export function inStages<T>(
  subjects: readonly T[],
  refOf: (subject: T) => ObjectRef,
  depthOf: (subject: T) => number = () => 0,
): T[][] {
  const groups = new Set(subjects.map((subject) => groupOf(refOf(subject).apiVersion)));
  const rankOf = (subject: T): number => {
    const { apiVersion, kind, name } = refOf(subject);
    const type = `${groupOf(apiVersion)}/${kind}`;
    if (INTERCEPTORS.has(type)) return Infinity;
    if (depthOf(subject) > 0) return 2 + depthOf(subject);
    // A CRD, named `plural.group`, is slow to be established, and so leads only if it is used.
    const isUsedDefinition = type === DEFINITION && groups.has(name.slice(name.indexOf('.') + 1));
    if (type === '/Namespace' || isUsedDefinition) return 0;
    return PREREQUISITES.has(type) ? 1 : 2;
  };
  return [...groupBy(subjects, rankOf)].sort(([a], [b]) => a - b).map(([, stage]) => stage);
}
