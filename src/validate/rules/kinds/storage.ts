import { posix } from 'node:path';
import { checkQualifiedName, must } from '../../../kube/index.ts';
import {
  child,
  isMap,
  listOf,
  mapOf,
  mapsOf,
  textOf,
  type ValueMap,
} from '../../../value/index.ts';
import { kind, type Kinds } from '../metadata.ts';
import { accessModes, claimSpec, volumeMode } from '../pod/claim.ts';
import {
  checkIscsiInterface,
  csiDriverName,
  needs,
  storageDrivers,
} from '../pod/storage-drivers.ts';
import { tokenLifetime } from '../pod/projections.ts';
import {
  alike,
  all,
  anyCase,
  atLeastOne,
  atMostOne,
  checkNoBackstep,
  condition,
  dnsLabel,
  dnsSubdomain,
  entries,
  exactlyOne,
  fields,
  forbidden,
  gated,
  has,
  labelSelector,
  list,
  maxBytes,
  maxItems,
  nodeSelector,
  nonNegative,
  nonNegativeAmount,
  oneOf,
  optional,
  positiveAmount,
  present,
  qualifiedName,
  range,
  required,
  show,
  text,
  unique,
  when,
  type Fields,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';

const csiSecret = fields({ name: required(dnsSubdomain), namespace: required(dnsLabel) });

const sources: Fields = {
  ...storageDrivers(needs('name', 'namespace')),
  local: fields({ path: required(text(checkNoBackstep)) }),
  csi: fields({
    driver: required(csiDriverName),
    volumeHandle: required(),
    ...alike(
      [
        'controllerPublishSecretRef',
        'controllerExpandSecretRef',
        'nodePublishSecretRef',
        'nodeExpandSecretRef',
      ],
      csiSecret,
    ),
  }),
};

const isHostRoot = condition(
  "the volume is the host's root folder",
  ({ hostPath }) => posix.normalize(textOf(child(hostPath, 'path'))) === '/',
);

const volumeSpec = fields(
  {
    ...sources,
    accessModes,
    volumeMode,
    capacity: required(entries(oneOf('storage'), positiveAmount), fields({ storage: present() })),
    persistentVolumeReclaimPolicy: optional(oneOf('Retain', 'Delete', 'Recycle')),
    storageClassName: optional(dnsSubdomain),
    nodeAffinity: fields({ required: required(nodeSelector) }),
  },
  atLeastOne(Object.keys(sources)),
  // The server does not mind a flexVolume beside some other sources.
  atMostOne(Object.keys(sources).filter((key) => key !== 'flexVolume')),
  ({ iscsi }, at) => checkIscsiInterface(at.resource.name, iscsi, at),
  when(has('local'), { nodeAffinity: required() }),
  when(isHostRoot, { persistentVolumeReclaimPolicy: optional(oneOf('Retain', 'Delete')) }),
  gated(
    'VolumeAttributesClass',
    when(has('volumeAttributesClassName'), {
      volumeAttributesClassName: dnsSubdomain,
      csi: required(),
    }),
  ),
);

export const MOUNT_OPTIONS = 'volume.beta.kubernetes.io/mount-options';
const MOUNTABLE =
  /^(awsElasticBlockStore|azure(Disk|File)|cephfs|cinder|(gce|photon)PersistentDisk|glusterfs|iscsi|nfs|quobyte|rbd|vsphereVolume)$/;

const mountOptionsFit: Relation = ({ spec }, at) => {
  const given = at.resource.annotations[MOUNT_OPTIONS];
  if (given === undefined || Object.keys(mapOf(spec)).some((key) => MOUNTABLE.test(key))) return;
  const rule = forbidden('for this type of volume; use spec.mountOptions');
  at.below(['metadata', 'annotations', MOUNT_OPTIONS], given, rule);
};

const provisioner = required(text(anyCase(checkQualifiedName)));
const parameters = all(entries(text(must('not be empty', /./s))), maxItems(512));

function describeTopology({ matchLabelExpressions }: ValueMap): string {
  const terms = mapsOf(matchLabelExpressions).map(
    ({ key, values }) => `${textOf(key)} in (${listOf(values).map(textOf).sort().join(', ')})`,
  );
  return `the topology ${JSON.stringify(terms.sort().join(', '))}`;
}

const topology = fields({
  matchLabelExpressions: required(
    list(fields({ key: required(qualifiedName), values: required(unique()) }), unique('key')),
  ),
});

const driverSpec = fields(
  {
    fsGroupPolicy: oneOf('ReadWriteOnceWithFSType', 'File', 'None'),
    volumeLifecycleModes: list(oneOf('Persistent', 'Ephemeral')),
    tokenRequests: list(
      fields({ expirationSeconds: tokenLifetime }),
      unique(({ audience }) => `the audience ${show(audience)}`),
    ),
    nodeAllocatableUpdatePeriodSeconds: gated('MutableCSINodeAllocatableCount', range(10)),
  },
  gated(
    'CSIServiceAccountTokenSecrets',
    when(has('serviceAccountTokenInSecrets'), { tokenRequests: required() }),
  ),
);

const nodeDriver = fields({
  name: required(csiDriverName),
  nodeID: required(text(maxBytes(256))),
  allocatable: fields({ count: nonNegative }),
  topologyKeys: list(qualifiedName, unique()),
});

const attachmentSpec = fields({
  attacher: required(csiDriverName),
  nodeName: required(dnsSubdomain),
  source: required(
    fields(
      { persistentVolumeName: dnsSubdomain },
      exactlyOne(['persistentVolumeName', 'inlineVolumeSpec']),
    ),
  ),
});

const someParameters: Rule = (given, at) => {
  if (isMap(given) && Object.keys(given).length === 0) {
    at.fail('required', 'parameters must not be empty');
  }
};

export const STORAGE: Kinds = {
  PersistentVolume: kind({ spec: required(volumeSpec) }, mountOptionsFit),
  PersistentVolumeClaim: kind({ spec: required(claimSpec) }),
  StorageClass: kind({
    provisioner,
    parameters,
    reclaimPolicy: optional(oneOf('Delete', 'Retain')),
    volumeBindingMode: oneOf('Immediate', 'WaitForFirstConsumer'),
    allowedTopologies: list(topology, unique(describeTopology)),
  }),
  VolumeAttributesClass: kind({
    driverName: provisioner,
    parameters: required(parameters, someParameters),
  }),
  CSIDriver: kind({ spec: driverSpec }),
  CSINode: kind({ spec: fields({ drivers: list(nodeDriver, unique('name')) }) }),
  CSIStorageCapacity: kind({
    storageClassName: required(dnsSubdomain),
    nodeTopology: labelSelector,
    capacity: nonNegativeAmount,
  }),
  VolumeAttachment: kind({ spec: required(attachmentSpec) }),
};
