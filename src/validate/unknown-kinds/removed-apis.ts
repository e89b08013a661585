export interface Removal {
  /** The first minor release without it. */
  readonly minor: number;
  /** The API version or other thing to use now. */
  readonly replacement: string;
}

type Row = readonly [apiVersions: string, kinds: string, minor: number, replacement: string];

const POD_SECURITY = 'Pod Security Admission';
const FLOW_CONTROL = 'flowcontrol.apiserver.k8s.io';
const FLOW_KINDS = 'FlowSchema PriorityLevelConfiguration';

/** The API versions that were once served by default. */
// prettier-ignore
const REMOVALS: readonly Row[] = [
  ['extensions/v1beta1 apps/v1beta1 apps/v1beta2', 'DaemonSet Deployment ReplicaSet StatefulSet ControllerRevision', 16, 'apps/v1'],
  ['extensions/v1beta1', 'NetworkPolicy', 16, 'networking.k8s.io/v1'],
  ['extensions/v1beta1', 'PodSecurityPolicy', 16, POD_SECURITY],
  ['extensions/v1beta1 networking.k8s.io/v1beta1', 'Ingress IngressClass', 22, 'networking.k8s.io/v1'],
  ['admissionregistration.k8s.io/v1beta1', 'MutatingWebhookConfiguration ValidatingWebhookConfiguration', 22, 'admissionregistration.k8s.io/v1'],
  ['apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', 22, 'apiextensions.k8s.io/v1'],
  ['apiregistration.k8s.io/v1beta1', 'APIService', 22, 'apiregistration.k8s.io/v1'],
  ['authentication.k8s.io/v1beta1', 'TokenReview', 22, 'authentication.k8s.io/v1'],
  ['authorization.k8s.io/v1beta1', 'LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview', 22, 'authorization.k8s.io/v1'],
  ['certificates.k8s.io/v1beta1', 'CertificateSigningRequest', 22, 'certificates.k8s.io/v1'],
  ['coordination.k8s.io/v1beta1', 'Lease', 22, 'coordination.k8s.io/v1'],
  ['rbac.authorization.k8s.io/v1beta1', 'ClusterRole ClusterRoleBinding Role RoleBinding', 22, 'rbac.authorization.k8s.io/v1'],
  ['scheduling.k8s.io/v1beta1', 'PriorityClass', 22, 'scheduling.k8s.io/v1'],
  ['storage.k8s.io/v1beta1', 'CSIDriver CSINode StorageClass VolumeAttachment', 22, 'storage.k8s.io/v1'],
  ['autoscaling/v2beta1', 'HorizontalPodAutoscaler', 25, 'autoscaling/v2'],
  ['batch/v1beta1', 'CronJob', 25, 'batch/v1'],
  ['discovery.k8s.io/v1beta1', 'EndpointSlice', 25, 'discovery.k8s.io/v1'],
  ['events.k8s.io/v1beta1', 'Event', 25, 'events.k8s.io/v1'],
  ['node.k8s.io/v1beta1', 'RuntimeClass', 25, 'node.k8s.io/v1'],
  ['policy/v1beta1', 'PodDisruptionBudget', 25, 'policy/v1'],
  ['policy/v1beta1', 'PodSecurityPolicy', 25, POD_SECURITY],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', 26, 'autoscaling/v2'],
  [`${FLOW_CONTROL}/v1beta1`, FLOW_KINDS, 26, `${FLOW_CONTROL}/v1`],
  ['storage.k8s.io/v1beta1', 'CSIStorageCapacity', 27, 'storage.k8s.io/v1'],
  [`${FLOW_CONTROL}/v1beta2`, FLOW_KINDS, 29, `${FLOW_CONTROL}/v1`],
  [`${FLOW_CONTROL}/v1beta3`, FLOW_KINDS, 32, `${FLOW_CONTROL}/v1`],
];

export function findRemoval(apiVersion: string, kind: string): Removal | undefined {
  const row = REMOVALS.find(
    ([apiVersions, kinds]) =>
      apiVersions.split(' ').includes(apiVersion) && kinds.split(' ').includes(kind),
  );
  return row && { minor: row[2], replacement: row[3] };
}
