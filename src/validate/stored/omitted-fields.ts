// The fields that a manifest may set and the stored object still lacks.
import type { Schema } from '../../kube/index.ts';
import { isList, isMap, type Value } from '../../value/index.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Go omits a zero unless the field is a pointer. These numbers and booleans are no pointers. */
const PLAIN_NUMBERS = words(`hostNetwork hostPID hostIPC stdin stdinOnce tty readOnly paused
  hostPort nodePort healthCheckNodePort targetPort number minReadySeconds initialDelaySeconds
  timeoutSeconds periodSeconds successThreshold failureThreshold publishNotReadyAddresses
  globalDefault unschedulable insecureSkipTLSVerify chapAuthDiscovery chapAuthSession sslEnabled
  clusterScope count matchingPrecedence generation preserveUnknownFields deprecated
  AWSElasticBlockStoreVolumeSource.partition GCEPersistentDiskVolumeSource.partition`);

/** These are pointers, so an empty string or a zero stays. */
const POINTERS = words(`PersistentVolumeClaimSpec.storageClassName volumeAttributesClassName
  TypedLocalObjectReference.apiGroup TypedObjectReference.apiGroup HostPathVolumeSource.type
  runtimeClassName ingressClassName GRPCAction.service PodDNSConfigOption.value
  CSIVolumeSource.readOnly CSIVolumeSource.fsType AzureDiskVolumeSource.readOnly
  AzureDiskVolumeSource.fsType localhostProfile appProtocol internalTrafficPolicy ipFamilyPolicy
  loadBalancerClass trafficDistribution`);

/** Whether Go leaves this value out when it encodes a field of the named type. */
export function isOmitted(type: string, key: string, value: Value, field: Schema): boolean {
  if (value === null) return true;
  if (value && typeof value !== 'object') return false;
  if (isList(value)) return value.length === 0;
  if (isMap(value)) {
    return field.additionalProperties !== undefined && Object.keys(value).length === 0;
  }
  const isAmong = (names: ReadonlySet<string>): boolean =>
    names.has(key) || names.has(`${type}.${key}`);
  if (isAmong(POINTERS)) return false;
  return value === '' || isAmong(PLAIN_NUMBERS);
}

/** The fields that the server drops while each feature gate is off. */
const GATED_FIELDS = {
  AtomicWriteVolumeUserFields: `KeyToPath.user DownwardAPIVolumeFile.user
      ServiceAccountTokenProjection.user ClusterTrustBundleProjection.user
      PodCertificateProjection.user ConfigMapVolumeSource.defaultUser SecretVolumeSource.defaultUser
      DownwardAPIVolumeSource.defaultUser ProjectedVolumeSource.defaultUser`,
  ClusterTrustBundleProjection: 'VolumeProjection.clusterTrustBundle',
  ContainerRestartRules: 'Container.restartPolicyRules',
  ContainerStopSignals: 'Lifecycle.stopSignal',
  CrossNamespaceVolumeDataSource: 'TypedObjectReference.namespace',
  DRAConsumableCapacity: `ExactDeviceRequest.capacity DeviceSubRequest.capacity
    DeviceConstraint.distinctAttribute`,
  DRADerivedAttributes: 'ExactDeviceRequest.derivedAttributes DeviceSubRequest.derivedAttributes',
  DRADeviceTaints: 'ExactDeviceRequest.tolerations DeviceSubRequest.tolerations',
  DRAExtendedResource: 'DeviceClassSpec.extendedResourceName',
  DynamicResourceAllocation: 'PodSpec.resourceClaims ResourceRequirements.claims',
  EmptyDirVolumeMode: 'EmptyDirVolumeSource.mode',
  EnvFiles: 'EnvVarSource.fileKeyRef',
  EvictionRequestAPI: 'PodSpec.evictionResponders',
  GRPCContainerProbeTLS: 'GRPCAction.mode',
  GenericWorkload: 'PodSpec.workloadRef PodSpec.schedulingGroup',
  H2CContainerProbe: 'HTTPGetAction.protocol',
  HPAConfigurableTolerance: 'HPAScalingRules.tolerance',
  HostnameOverride: 'PodSpec.hostnameOverride',
  InPlacePodVerticalScaling: 'Container.resizePolicy',
  JobManagedBy: 'JobSpec.managedBy',
  JobSuccessPolicy: 'JobSpec.successPolicy',
  MatchLabelKeysInPodAffinity: 'PodAffinityTerm.matchLabelKeys PodAffinityTerm.mismatchLabelKeys',
  MaxUnavailableStatefulSet: 'RollingUpdateStatefulSetStrategy.maxUnavailable',
  PodCertificateRequest: 'VolumeProjection.podCertificate',
  PodLevelResources: 'PodSpec.resources',
  PreferSameTrafficDistribution: 'EndpointHints.forNodes',
  RecursiveReadOnlyMounts: 'VolumeMount.recursiveReadOnly',
  SELinuxChangePolicy: 'PodSecurityContext.seLinuxChangePolicy',
  ServiceTrafficDistribution: 'ServiceSpec.trafficDistribution',
  SupplementalGroupsPolicy: 'PodSecurityContext.supplementalGroupsPolicy',
  UserNamespacesSupport: 'PodSpec.hostUsers',
  VolumeAttributesClass: `PersistentVolumeClaimSpec.volumeAttributesClassName
      PersistentVolumeSpec.volumeAttributesClassName`,
  VolumeBindMountOptions: 'VolumeMount.bindMountOptions',
  VolumeLimitScaling: 'CSIDriverSpec.preventPodSchedulingIfMissing',
  WorkloadWithJob: 'JobSpec.scheduling',
};

/** The gate of each of those fields, by the name of its type and then by its own. */
export const FIELD_GATES = new Map<string, Map<string, string>>();
for (const [gate, fields] of Object.entries(GATED_FIELDS)) {
  for (const field of words(fields)) {
    const [type = '', key = ''] = field.split('.');
    FIELD_GATES.set(type, (FIELD_GATES.get(type) ?? new Map<string, string>()).set(key, gate));
  }
}
