// What the server adds to an object once, when it creates it.
import { APPARMOR_PREFIX, type KindSchema, type Release } from '../../kube/index.ts';
import {
  child,
  equal,
  getIn,
  isList,
  isMap,
  listAt,
  listOf,
  mapOf,
  setIn,
  textAt,
  textsOf,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { GENERATED_SELECTOR, generatedLabels } from '../rules/kinds/workloads/batch.ts';
import { profileNamed } from '../rules/pod/annotations.ts';
import { isFilled, isSet } from '../rules/vocabulary/index.ts';
import { withoutStatus } from '../update.ts';
import { storedForm } from './stored-form.ts';

/** It gets the object with its defaults, and the manifest without them. */
type Preparation = (object: ValueMap, release: Release, manifest: ValueMap) => ValueMap;

const job: Preparation = (object, _release, manifest) => {
  if (getIn(object, ['spec', 'manualSelector']) === true) return object;
  const generated = generatedLabels(textAt(object, 'metadata', 'name'));
  const add = (to: ValueMap, path: Path, labels: ValueMap): ValueMap =>
    setIn(to, path, { ...labels, ...mapOf(getIn(to, path)) });
  // A Job without labels shares those of its template, and so gets the generated ones too.
  const hasLabels = Object.keys(mapOf(child(manifest.metadata, 'labels'))).length > 0;
  const own = hasLabels ? object : add(object, ['metadata', 'labels'], generated);
  const labelled = add(own, ['spec', 'template', 'metadata', 'labels'], generated);
  return add(labelled, ['spec', 'selector', 'matchLabels'], GENERATED_SELECTOR);
};

/**
 * Turns each `matchLabelKeys` at any depth into requirements on the values of the pod's own labels.
 */
function withLabelKeysResolved(value: Value, labels: ValueMap): Value {
  if (isList(value)) return value.map((item) => withLabelKeysResolved(item, labels));
  if (!isMap(value)) return value;
  if (value.labelSelector === undefined) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withLabelKeysResolved(item, labels)]),
    );
  }
  const requirements = (keys: Value | undefined, operator: string): ValueMap[] =>
    textsOf(keys).flatMap((key) =>
      Object.hasOwn(labels, key) ? { key, operator, values: [labels[key] ?? ''] } : [],
    );
  const added = [
    ...requirements(value.matchLabelKeys, 'In'),
    ...requirements(value.mismatchLabelKeys, 'NotIn'),
  ];
  const path = ['labelSelector', 'matchExpressions'];
  return added.length === 0 ? value : setIn(value, path, [...listOf(getIn(value, path)), ...added]);
}

/** A container without an AppArmor profile gets the one that its annotation names. */
const appArmorFields: Preparation = (object) => {
  const annotations = child(object.metadata, 'annotations');
  const inherited = getIn(object, ['spec', 'securityContext', 'appArmorProfile']);
  let result = object;
  for (const key of ['containers', 'initContainers']) {
    listAt(object, 'spec', key).forEach((container, index) => {
      const profile = profileNamed(
        textAt(annotations, APPARMOR_PREFIX + textAt(container, 'name')),
      );
      const path = ['spec', key, index, 'securityContext', 'appArmorProfile'];
      if (profile === undefined || isSet(getIn(object, path)) || equal(profile, inherited)) return;
      result = setIn(result, path, profile);
    });
  }
  return result;
};

const labelKeys: Preparation = (object, release) => {
  const labels = mapOf(child(object.metadata, 'labels'));
  const mergesSpread = release.has('MatchLabelKeysInPodTopologySpreadSelectorMerge');
  return (mergesSpread ? ['affinity', 'topologySpreadConstraints'] : ['affinity']).reduce(
    (result, key) => {
      const terms = child(object.spec, key);
      return terms === undefined
        ? result
        : setIn(result, ['spec', key], withLabelKeysResolved(terms, labels));
    },
    object,
  );
};

/**
 * The server keeps `dataSource` and `dataSourceRef` alike. It drops a source that it cannot use,
 * unless the claim had one `before`.
 */
export const withDataSources = (object: ValueMap, before?: ValueMap): ValueMap => {
  const spec = mapOf(object.spec);
  const ref = isFilled(child(spec.dataSourceRef, 'namespace')) ? undefined : spec.dataSourceRef;
  const isUsable = ['PersistentVolumeClaim', 'VolumeSnapshot'].includes(
    textAt(spec, 'dataSource', 'kind'),
  );
  const source =
    isUsable || isSet(ref) || isSet(child(before?.spec, 'dataSource'))
      ? spec.dataSource
      : undefined;
  return {
    ...object,
    spec: { ...spec, dataSource: source ?? ref ?? null, dataSourceRef: ref ?? source ?? null },
  };
};

const withFinalizer =
  (section: string, name: string): Preparation =>
  (object) => {
    const finalizers = new Set(textsOf(child(object[section], 'finalizers'))).add(name);
    return setIn(object, [section, 'finalizers'], [...finalizers]);
  };

/** The StorageObjectInUseProtection admission plugin, which is on by default, adds a finalizer. */
const protectedAs = (abbreviation: string): Preparation =>
  withFinalizer('metadata', `kubernetes.io/${abbreviation}-protection`);

const daemonSet: Preparation = (object) =>
  setIn(object, ['metadata', 'annotations', 'deprecated.daemonset.template.generation'], '1');

const PREPARATIONS = new Map<string, readonly Preparation[]>([
  ['DaemonSet', [daemonSet]],
  ['Job', [job]],
  ['Namespace', [withFinalizer('spec', 'kubernetes')]],
  ['Pod', [appArmorFields, labelKeys]],
  ['PersistentVolume', [protectedAs('pv')]],
  ['PersistentVolumeClaim', [(claim) => withDataSources(claim), protectedAs('pvc')]],
  ['VolumeAttributesClass', [protectedAs('vac')]],
]);

/** A built-in kind's manifest as the server stores it on creation, without `status`. */
export function asCreated(
  manifest: ValueMap,
  { kind, schema }: KindSchema,
  release: Release,
): ValueMap {
  const defaulted = storedForm(manifest, schema, release);
  const steps = PREPARATIONS.get(kind) ?? [];
  const prepared = steps.reduce((object, prepare) => prepare(object, release, manifest), defaulted);
  return withoutStatus(steps.length > 0 ? storedForm(prepared, schema, release) : defaulted);
}
