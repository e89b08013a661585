import { defaultPullPolicy } from '../../kube/index.ts';
import {
  isMap,
  mapOf,
  mapsOf,
  numberOf,
  textOf,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { dropImageVolumes } from '../rules/pod/image-volumes.ts';
import { peakRequest } from '../rules/pod/resources.ts';
import { volumeSourceOf } from '../rules/pod/volumes.ts';
import type { Defaulter, Defaults } from './defaulter.ts';

const FILE_MODE = { defaultMode: 0o644 };

const editContainers = (spec: ValueMap, edit: (container: ValueMap) => ValueMap): ValueMap => ({
  ...spec,
  containers: mapsOf(spec.containers).map(edit),
  initContainers: mapsOf(spec.initContainers).map(edit),
});

const podSpec: Defaulter = (written, release) => {
  const account = written.serviceAccountName ?? written.serviceAccount ?? null;
  const spec: ValueMap = {
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    terminationGracePeriodSeconds: 30,
    ...dropImageVolumes(written, release),
    serviceAccountName: account,
    serviceAccount: account,
  };
  if (release.has('ContainerRestartRules')) return spec;
  return {
    ...spec,
    containers: mapsOf(spec.containers).map((one) => ({ ...one, restartPolicy: null })),
  };
};

/**
 * The tolerations that the DefaultTolerationSeconds admission plugin adds, which is on by default.
 */
function withNodeTolerations(tolerations: readonly ValueMap[]): ValueMap[] {
  const isTolerated = (taint: string): boolean =>
    tolerations.some(
      ({ key, effect }) => (key || taint) === taint && (effect || 'NoExecute') === 'NoExecute',
    );
  const added = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable']
    .filter((key) => !isTolerated(key))
    .map((key) => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 }));
  return [...tolerations, ...added];
}

/**
 * Beside limits for the whole pod, its requests default to its containers', or else to those
 * limits.
 */
function podResources(spec: ValueMap): Value {
  const resources = mapOf(spec.resources);
  if (!isMap(resources.limits)) return spec.resources ?? null;
  const fromContainers = ['cpu', 'memory'].flatMap((name) => {
    const peak = peakRequest(spec, name, true).toNumber();
    // The binary suffix makes memory come out as 512Mi, and not in bytes.
    return peak === 0 ? [] : [[name, name === 'memory' ? `${peak / 1024}Ki` : peak]];
  });
  const requests = {
    ...resources.limits,
    ...Object.fromEntries(fromContainers),
    ...mapOf(resources.requests),
  };
  return { ...resources, requests };
}

/** What a Pod gets and a template does not. */
const pod: Defaulter = (object) => {
  const written = mapOf(object.spec);
  const spec = editContainers(written, (container) => {
    const resources = mapOf(container.resources);
    const ports = mapsOf(container.ports).map((port) =>
      written.hostNetwork === true
        ? { ...port, hostPort: port.hostPort || (port.containerPort ?? 0) }
        : port,
    );
    const requests = { ...mapOf(resources.limits), ...mapOf(resources.requests) };
    return { ...container, ports, resources: { ...resources, requests } };
  });
  const grace = numberOf(spec.terminationGracePeriodSeconds) ?? 30;
  return {
    ...object,
    spec: {
      ...spec,
      resources: podResources(spec),
      enableServiceLinks: spec.enableServiceLinks ?? true,
      terminationGracePeriodSeconds: grace < 0 ? 1 : grace,
      tolerations: withNodeTolerations(mapsOf(spec.tolerations)),
    },
  };
};

const container: Defaulter = (map) => ({
  imagePullPolicy: defaultPullPolicy(textOf(map.image)),
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
  ...map,
});

const RBD = { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' };
const SCALE_IO = { storageMode: 'ThinProvisioned', fsType: 'xfs' };

export const POD_DEFAULTS: Defaults = {
  Pod: pod,
  PodSpec: podSpec,
  Container: container,
  EphemeralContainer: container,
  SecurityContext: (context, release) =>
    context.procMount === undefined || release.has('ProcMountType')
      ? context
      : { ...context, procMount: 'Default' },
  ContainerPort: { protocol: 'TCP' },
  Probe: { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  HTTPGetAction: { path: '/', scheme: 'HTTP' },
  ObjectFieldSelector: { apiVersion: 'v1' },
  ResourceFieldSelector: { divisor: '0' },
  FileKeySelector: { optional: false },

  Volume: (volume) => ({ [volumeSourceOf(volume)]: {}, ...volume }),
  ConfigMapVolumeSource: FILE_MODE,
  SecretVolumeSource: FILE_MODE,
  DownwardAPIVolumeSource: FILE_MODE,
  ProjectedVolumeSource: FILE_MODE,
  ServiceAccountTokenProjection: { expirationSeconds: 3600 },
  PodCertificateProjection: { maxExpirationSeconds: 86400 },
  HostPathVolumeSource: { type: '' },
  ImageVolumeSource: (image) => ({
    pullPolicy: defaultPullPolicy(textOf(image.reference)),
    ...image,
  }),
  AzureDiskVolumeSource: {
    cachingMode: 'ReadWrite',
    fsType: 'ext4',
    readOnly: false,
    kind: 'Shared',
  },
  ISCSIVolumeSource: { iscsiInterface: 'default' },
  ISCSIPersistentVolumeSource: { iscsiInterface: 'default' },
  RBDVolumeSource: RBD,
  RBDPersistentVolumeSource: RBD,
  ScaleIOVolumeSource: SCALE_IO,
  ScaleIOPersistentVolumeSource: SCALE_IO,
};
