// How the catalog's functions tell one resource from another.
import type { Resource } from '../../../src/krm/index.ts';
import { Failure } from '../stand-in.ts';

/** A part that is missing or empty matches anything. */
export interface TypeSelector {
  readonly group?: string;
  readonly version?: string;
  readonly kind?: string;
}

export const DUPLICATE_RESOURCE = {
  'duplicate-resource': 'Two resources have the same type, namespace and name.',
};

/**
 * Whether each kind has a namespace, as far as upstream knows: it has the API of Kubernetes 1.21.
 * Our own schemas know more, and using them would give other data. Each row is a group, its
 * versions, and their kinds.
 */
const NAMESPACED = `
  core v1 ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate
  core v1 ReplicationController ResourceQuota Secret Service ServiceAccount
  apps v1 ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet
  autoscaling v1,v2beta1,v2beta2 HorizontalPodAutoscaler
  autoscaling v1 Scale
  batch v1,v1beta1 CronJob
  batch v1 Job
  coordination.k8s.io v1,v1beta1 Lease
  discovery.k8s.io v1,v1beta1 EndpointSlice
  events.k8s.io v1,v1beta1 Event
  extensions v1beta1 Ingress
  networking.k8s.io v1,v1beta1 Ingress
  networking.k8s.io v1 NetworkPolicy
  policy v1,v1beta1 PodDisruptionBudget
  rbac.authorization.k8s.io v1,v1beta1 Role RoleBinding
  storage.k8s.io v1beta1 CSIStorageCapacity`;
const CLUSTER_SCOPED = `
  core v1 ComponentStatus Namespace Node PersistentVolume
  admissionregistration.k8s.io v1,v1beta1 MutatingWebhookConfiguration ValidatingWebhookConfiguration
  apiextensions.k8s.io v1,v1beta1 CustomResourceDefinition
  apiregistration.k8s.io v1,v1beta1 APIService
  certificates.k8s.io v1,v1beta1 CertificateSigningRequest
  flowcontrol.apiserver.k8s.io v1beta1 FlowSchema PriorityLevelConfiguration
  networking.k8s.io v1,v1beta1 IngressClass
  node.k8s.io v1,v1beta1 RuntimeClass
  policy v1beta1 PodSecurityPolicy
  rbac.authorization.k8s.io v1,v1beta1 ClusterRole ClusterRoleBinding
  scheduling.k8s.io v1,v1beta1 PriorityClass
  storage.k8s.io v1,v1beta1 CSIDriver CSINode StorageClass VolumeAttachment`;

type KindScope = 'namespaced' | 'cluster' | 'unknown';

function scopesIn(table: string, scope: KindScope): [string, KindScope][] {
  return table
    .trim()
    .split(/\n */)
    .flatMap((row) => {
      const [group, versions = '', ...kinds] = row.split(' ');
      const prefix = group === 'core' ? '' : `${group}/`;
      return versions
        .split(',')
        .flatMap((version) =>
          kinds.map((kind): [string, KindScope] => [`${prefix}${version} ${kind}`, scope]),
        );
    });
}

const SCOPES = new Map([
  ...scopesIn(NAMESPACED, 'namespaced'),
  ...scopesIn(CLUSTER_SCOPED, 'cluster'),
]);

export function scopeOf({ apiVersion, kind }: Resource): KindScope {
  return SCOPES.get(`${apiVersion} ${kind}`) ?? 'unknown';
}

export function isOfType(item: Resource, { group, version, kind }: TypeSelector): boolean {
  return (
    (!kind || kind === item.kind) &&
    (!group || group === item.group) &&
    (!version || version === item.version)
  );
}

/** The namespace that an item would be applied to. Undefined for a known cluster-scoped kind. */
export function effectiveNamespace(item: Resource): string | undefined {
  return scopeOf(item) === 'cluster' ? undefined : item.namespace || 'default';
}

/** The first item that has the type, namespace and name of an earlier one. */
export function firstDuplicate(items: readonly Resource[]): Resource | undefined {
  const seen = new Set<string>();
  return items.find((item) => {
    const identity = `${item.apiVersion} ${item.kind} ${effectiveNamespace(item)} ${item.name}`;
    return seen.size === seen.add(identity).size;
  });
}

/** The releases that are built on kustomize fail on input that holds a resource twice. */
export function refuseDuplicates(items: readonly Resource[]): void {
  const duplicate = firstDuplicate(items);
  if (duplicate === undefined) return;
  const message = 'an earlier resource has the same type, namespace and name';
  throw new Failure('duplicate-resource', message, duplicate);
}
