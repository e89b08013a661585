import { STORAGE_CLASS } from '../../../kube/index.ts';
import { equal, listAt, listOf, mapsOf, textOf, type ValueMap } from '../../../value/index.ts';
import { exceeds, show } from '../../rules/vocabulary/index.ts';
import { NODE_LABELS } from '../../rules/warnings/common.ts';
import { immutable, type Change, type UpdateRule } from '../change.ts';

const SIZE = 'spec.resources.requests.storage';
const CLASS_ANNOTATION = ['metadata', 'annotations', STORAGE_CLASS];
const NEW_CLAIM =
  'make a new claim and copy the data, since deleting this one may delete its volume';

/**
 * The PersistentVolumeClaimResize admission plugin, which is on by default, asks the claim's class.
 */
function checkExpansion(change: Change): void {
  const name = change.at(CLASS_ANNOTATION)[0] ?? change.at('spec.storageClassName')[0];
  const storageClass = change.context.find('storage.k8s.io', 'StorageClass', textOf(name));
  if (name === '' || (name === undefined && change.context.isLive)) {
    change.refuse(SIZE, 'a claim without a storage class cannot grow', NEW_CLAIM);
  } else if (storageClass === undefined) {
    change.skip(
      SIZE,
      'a claim can grow only if its StorageClass has allowVolumeExpansion',
      'add the class to the input',
    );
  } else if (storageClass.value.allowVolumeExpansion !== true) {
    const remedy = `set allowVolumeExpansion: true in the StorageClass ${show(name)}, if its driver can do that`;
    change.refuse(SIZE, 'the claim cannot grow', remedy);
  }
}

function checkResize(change: Change): void {
  const [before, after] = change.at(SIZE);
  if (exceeds(after, before)) return checkExpansion(change);
  // After an expansion that failed, the request may go back down to just above the real size.
  const [capacity = before] = change.at('status.capacity.storage');
  const recovers =
    change.context.release.has('RecoverVolumeExpansionFailure') && exceeds(after, capacity);
  if (exceeds(before, after) && !recovers) {
    change.refuse(
      SIZE,
      `a claim cannot shrink, but ${show(after)} is less than ${show(before)}`,
      NEW_CLAIM,
    );
  }
}

const claim: UpdateRule = (change) => {
  // A manifest does not say whether its claim is bound, and one that is in use always is.
  const [phase = 'Bound'] = change.at('status.phase');
  if (phase === 'Bound') {
    checkResize(change);
    change.allow(SIZE);
    change.allow('spec.volumeAttributesClassName');
  }
  const [volume, newVolume] = change.at('spec.volumeName');
  if (volume === undefined && newVolume !== undefined) change.allow('spec.volumeName');

  const [annotated, newAnnotated] = change.at(CLASS_ANNOTATION);
  const [name, newName] = change.at('spec.storageClassName');
  const movesToField = name === undefined && annotated !== undefined && newName === annotated;
  if (!movesToField || newAnnotated !== undefined) change.immutable(CLASS_ANNOTATION, NEW_CLAIM);
  if (movesToField || (name === undefined && annotated === undefined)) {
    if (newName !== undefined && !movesToField && !change.context.isLive) {
      change.skip(
        'spec.storageClassName',
        `${show(newName)} must be the default class that the claim got, if any`,
      );
    }
    change.allow('spec.storageClassName');
  }
  change.immutable(
    'spec',
    NEW_CLAIM,
    phase === 'Bound' ? "a claim's spec, apart from its size," : "an unbound claim's spec",
  );
};

const MUTABLE_VOLUME_FIELDS = `accessModes capacity claimRef mountOptions nodeAffinity
  persistentVolumeReclaimPolicy storageClassName volumeAttributesClassName`.split(/\s+/);

/** A node affinity may move from a deprecated label to its successor. */
function allowNewerLabels(change: Change): void {
  const terms = ['spec', 'nodeAffinity', 'required', 'nodeSelectorTerms'];
  listOf(change.at(terms)[0]).forEach((term, index) => {
    for (const position of listAt(term, 'matchExpressions').keys()) {
      const path = [...terms, index, 'matchExpressions', position, 'key'];
      const [key, newKey] = change.at(path);
      if (newKey !== undefined && newKey === NODE_LABELS.get(textOf(key))) change.allow(path);
    }
  });
}

const volume: UpdateRule = (change) => {
  if (!change.context.release.has('MutablePVNodeAffinity')) {
    allowNewerLabels(change);
    change.immutableOnceSet('spec.nodeAffinity');
  }
  const [attributes, newAttributes] = change.at('spec.volumeAttributesClassName');
  if (attributes !== undefined && newAttributes === undefined) {
    change.immutable('spec.volumeAttributesClassName');
  }
  for (const key of MUTABLE_VOLUME_FIELDS) change.allow(['spec', key]);
  if (change.at('spec.csi.controllerExpandSecretRef')[0] === undefined) {
    change.allow('spec.csi.controllerExpandSecretRef');
  }
  change.immutable(
    'spec',
    'set persistentVolumeReclaimPolicy: Retain first, then delete the object and create it again',
    "a volume's source and mode",
  );
};

/** A driver's entry may come and go, but not change. */
const csiNode: UpdateRule = (change) => {
  const [drivers = [], newDrivers = []] = change.at('spec.drivers').map(mapsOf);
  const mutable: ValueMap = change.context.release.has('MutableCSINodeAllocatableCount')
    ? { allocatable: null }
    : {};
  newDrivers.forEach((driver, index) => {
    const old = drivers.find(({ name }) => name === driver.name);
    if (old === undefined || equal({ ...old, ...mutable }, { ...driver, ...mutable })) return;
    change.refuse(
      ['spec', 'drivers', index],
      `the entry of ${show(driver.name)} cannot change`,
      'remove it first',
    );
  });
};

export const STORAGE_UPDATES = {
  PersistentVolumeClaim: claim,
  PersistentVolume: volume,
  StorageClass: immutable('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'),
  VolumeAttributesClass: immutable('driverName', 'parameters'),
  VolumeAttachment: immutable('spec'),
  CSIDriver: immutable('spec.attachRequired', 'spec.volumeLifecycleModes'),
  CSINode: csiNode,
  CSIStorageCapacity: immutable('storageClassName', 'nodeTopology'),
};
