import { groupOf } from '../krm/api-version.ts';
import { groupBy } from '../krm/group-by.ts';
import type { ObjectRef } from '../kube/object-ref.ts';

/** What holds or defines other objects. */
const FOUNDATIONS = new Set(['/Namespace', 'apiextensions.k8s.io/CustomResourceDefinition']);

/** What admission consults, or pods need, when other objects are created. */
const PREREQUISITES = new Set([
  '/ConfigMap',
  '/LimitRange',
  '/ResourceQuota',
  '/Secret',
  '/ServiceAccount',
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
  const rankOf = (subject: T): number => {
    const { apiVersion, kind } = refOf(subject);
    const type = `${groupOf(apiVersion)}/${kind}`;
    if (INTERCEPTORS.has(type)) return Infinity;
    if (depthOf(subject) > 0) return 2 + depthOf(subject);
    if (FOUNDATIONS.has(type)) return 0;
    return PREREQUISITES.has(type) ? 1 : 2;
  };
  return [...groupBy(subjects, rankOf)].sort(([a], [b]) => a - b).map(([, stage]) => stage);
}
