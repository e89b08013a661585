import { NAME_LABEL, withoutStringData } from '../../kube/index.ts';
import {
  child,
  getIn,
  listOf,
  mapOf,
  setIn,
  textOf,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { isFilled } from '../rules/vocabulary/index.ts';
import { filledWith, type Defaulter, type Defaults } from './defaulter.ts';

const RBAC_GROUP = 'rbac.authorization.k8s.io';

/** Whether traffic can reach a Service from outside the cluster. */
export const isExternal = ({ type, externalIPs }: ValueMap): boolean =>
  type === 'NodePort' || type === 'LoadBalancer' || (type === 'ClusterIP' && isFilled(externalIPs));

const serviceSpec: Defaulter = (written) => {
  const spec: ValueMap = { type: 'ClusterIP', sessionAffinity: 'None', ...written };
  const timeout = getIn(spec, ['sessionAffinityConfig', 'clientIP', 'timeoutSeconds']);
  return {
    ...(isExternal(spec) && { externalTrafficPolicy: 'Cluster' }),
    ...(spec.type === 'LoadBalancer' && { allocateLoadBalancerNodePorts: true }),
    ...spec,
    internalTrafficPolicy:
      spec.type === 'ExternalName' ? null : (spec.internalTrafficPolicy ?? 'Cluster'),
    sessionAffinityConfig:
      spec.sessionAffinity === 'None' ? null : { clientIP: { timeoutSeconds: timeout ?? 10800 } },
  };
};

const limitRangeItem: Defaulter = (item) => {
  if (item.type !== 'Container') return item;
  const limits = filledWith(item.default, mapOf(item.max));
  const requests = filledWith(item.defaultRequest, { ...mapOf(item.min), ...limits });
  const orNull = (map: ValueMap): Value => (Object.keys(map).length > 0 ? map : null);
  return { ...item, default: orNull(limits), defaultRequest: orNull(requests) };
};

const deviceRequest: Defaulter = (request) =>
  request.allocationMode === 'All'
    ? request
    : { allocationMode: 'ExactCount', count: 1, ...request };

const MATCHING = { matchPolicy: 'Equivalent', namespaceSelector: {}, objectSelector: {} };
const WEBHOOK = { ...MATCHING, failurePolicy: 'Fail', timeoutSeconds: 10 };

export const OTHER_DEFAULTS: Defaults = {
  Namespace: (object) =>
    setIn(object, ['metadata', 'labels', NAME_LABEL], child(object.metadata, 'name')),
  Secret: (secret) => withoutStringData({ type: 'Opaque', ...secret }),
  NodeSpec: (spec) => {
    // Where the two differ, the older field wins.
    const listed = listOf(spec.podCIDRs);
    const podCIDRs =
      spec.podCIDR === undefined || spec.podCIDR === listed[0] ? listed : [spec.podCIDR];
    return podCIDRs.length === 0 ? spec : { ...spec, podCIDR: podCIDRs[0] ?? null, podCIDRs };
  },
  LimitRangeItem: limitRangeItem,

  ServiceSpec: serviceSpec,
  ServicePort: (port) => ({ protocol: 'TCP', targetPort: port.port ?? 0, ...port }),
  EndpointPort: { protocol: 'TCP' },
  IngressClassParametersReference: { scope: 'Cluster' },
  NetworkPolicyPort: { protocol: 'TCP' },
  NetworkPolicySpec: (spec) => ({
    policyTypes: spec.egress === undefined ? ['Ingress'] : ['Ingress', 'Egress'],
    ...spec,
  }),

  PersistentVolumeClaimSpec: { volumeMode: 'Filesystem' },
  PersistentVolumeSpec: { volumeMode: 'Filesystem', persistentVolumeReclaimPolicy: 'Retain' },
  StorageClass: { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
  CSIDriverSpec: {
    attachRequired: true,
    podInfoOnMount: false,
    storageCapacity: false,
    requiresRepublish: false,
    seLinuxMount: false,
    fsGroupPolicy: 'ReadWriteOnceWithFSType',
    volumeLifecycleModes: ['Persistent'],
  },

  RoleRef: { apiGroup: RBAC_GROUP },
  Subject: (subject) =>
    subject.kind === 'ServiceAccount' ? subject : { apiGroup: RBAC_GROUP, ...subject },
  PriorityClass: { preemptionPolicy: 'PreemptLowerPriority' },
  ExactDeviceRequest: deviceRequest,
  DeviceSubRequest: deviceRequest,
  DeviceToleration: { operator: 'Equal' },

  ValidatingWebhook: WEBHOOK,
  MutatingWebhook: { ...WEBHOOK, reinvocationPolicy: 'Never' },
  ValidatingAdmissionPolicySpec: { failurePolicy: 'Fail' },
  MatchResources: MATCHING,
  RuleWithOperations: { scope: '*' },
  NamedRuleWithOperations: { scope: '*' },
  ServiceReference: { port: 443 },
  CustomResourceDefinitionSpec: { conversion: { strategy: 'None' } },
  CustomResourceDefinitionNames: (names) => ({
    singular: textOf(names.kind).toLowerCase(),
    listKind: `${textOf(names.kind)}List`,
    ...names,
  }),
};
