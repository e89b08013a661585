import { error, info, warning, type Resource, type Result } from '../../krm/index.ts';
import {
  FieldSet,
  fieldStep,
  formatSteps,
  isSecret,
  LAST_APPLIED,
  MAX_ANNOTATION_BYTES,
  mergePatchBetween,
} from '../../kube/index.ts';
import {
  equal,
  getIn,
  isList,
  isMap,
  setIn,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { clientSideApply, entriesOf } from '../apply/earlier-applies.ts';
import type { Field } from '../manifest/field.ts';
import { prepareManifest, type PrepareSettings } from '../manifest/prepare.ts';
import { withoutIdentity, type Target } from '../manifest/targets.ts';
import { MUTATION } from '../order/mutation.ts';
import { DEFAULT_MANAGER, resultOf, type PlanStep } from '../stored/apply-plan.ts';
import { fingerprintOf } from '../stored/fingerprint.ts';
import {
  decodeRecord,
  encodeRecord,
  RECORD,
  recordKeyOf,
  recordOf,
  recordOfOwned,
} from '../stored/record.ts';
import { heldBack } from '../take-over/held-back.ts';
import { Merge } from './merge.ts';

const ANNOTATIONS = ['metadata', 'annotations'] as const;

export interface PatchSettings extends PrepareSettings {
  /** Whether an object that matches its manifest is still written, to give it its first record. */
  readonly adopt: boolean;
}

/** There is no step when the results hold an error, or when there is nothing to work on. */
export interface Planned {
  readonly step?: PlanStep;
  readonly results: readonly Result[];
}

/** The smallest merge patch, or the create, that makes the cluster agree with one manifest. */
export function planWrite(
  target: Target,
  live: Resource | undefined,
  settings: PatchSettings,
): Planned {
  const { ref, item } = target;
  if (item.annotation(MUTATION) !== undefined) {
    const message = 'its values are known only while it is applied; use "preapply live apply"';
    return { results: [error('apply-time-mutation', message, item, [...ANNOTATIONS, MUTATION])] };
  }
  const results: Result[] = [];
  const prepared = prepareManifest(target, live, settings, results);
  if (prepared === undefined) return { results };
  const { manifest, status, root } = prepared;
  const key = live === undefined ? RECORD : recordKeyOn(live, root, settings.manager);
  const withRecord = (object: ValueMap): ValueMap => {
    const text = encodeRecord(recordOf(withoutIdentity(manifest), root));
    const recorded = setIn(object, [...ANNOTATIONS, key], text);
    if (annotationBytes(recorded) <= MAX_ANNOTATION_BYTES) return recorded;
    const message = `its annotations have no room for ${RECORD}, so a field that leaves the manifest is not removed`;
    results.push(warning('record-too-large', message, item));
    return setIn(object, [...ANNOTATIONS, key], undefined);
  };
  if (live === undefined) {
    const create = withRecord(status === undefined ? manifest : { ...manifest, status });
    return { step: { target: ref, result: 'created', create }, results };
  }

  const recordText = live.annotation(key);
  // A manager with a name of its own may be patching only a part of what kubectl applied.
  const succeedsKubectl = settings.adopt || settings.manager === DEFAULT_MANAGER;
  const inherited = (): Value | undefined =>
    succeedsKubectl ? kubectlRecord(live, manifest, root) : undefined;
  const record = recordText === undefined ? inherited() : decodeRecord(recordText);
  if (recordText !== undefined && record === undefined) {
    const message = `${RECORD} is damaged or from a later release, so no field is removed this time`;
    results.push(warning('unreadable-record', message, item));
  }
  const merge = new Merge();
  const merged = merge.maps(live.value, manifest, record, root);
  for (const { field, manager } of merge.kept) {
    const message = `${formatSteps(field.steps)} left the manifest but stays, because ${manager} also manages it`;
    results.push(warning('field-kept', message, item));
  }
  const isLeftAlone = !settings.adopt && recordText === undefined && equal(live.value, merged);
  if (isLeftAlone) {
    const message = `matches, but has no ${RECORD}; until it is written or adopted, a field dropped from the manifest is not removed`;
    results.push(info('not-adopted', message, item));
  }
  // Our record replaces kubectl's, which would also go on showing a Secret's old values.
  const retired =
    succeedsKubectl || isSecret(ref)
      ? setIn(merged, [...ANNOTATIONS, LAST_APPLIED], undefined)
      : merged;
  const next = isLeftAlone ? live.value : withRecord(retired);
  const patch = equal(live.value, next) ? undefined : (mergePatchBetween(live.value, next) ?? {});
  const statusPatch =
    status === undefined ? undefined : statusPatchFor(live.value, { status }, root);
  const step = {
    target: ref,
    result: resultOf(patch !== undefined, statusPatch !== undefined),
    resourceVersion: live.text(['metadata', 'resourceVersion']),
    patch,
    statusPatch,
    ...(patch && !root.isBuiltIn && { nulls: nullsIn({ ...next, metadata: {} }, []) }),
    ...(patch && !statusPatch && { fingerprint: fingerprintOf(live) }),
  };
  return { step, results };
}

/** Each manager of an object has a record of its own, or each would remove the other's fields. */
function recordKeyOn(live: Resource, root: Field, manager: string): string {
  const ownKey = recordKeyOf(manager);
  const shared = root.child('metadata').child('annotations').child(RECORD);
  const isAnothers =
    live.annotation(RECORD) !== undefined &&
    shared.otherOwners.length > 0 &&
    shared.ownOwners.length === 0;
  return isAnothers || live.annotation(ownKey) !== undefined ? ownKey : RECORD;
}

/** What `kubectl apply` last set, as a record, without what a take-over would hold back. */
function kubectlRecord(live: Resource, manifest: ValueMap, root: Field): Value | undefined {
  if (live.annotation(LAST_APPLIED) === undefined) return undefined;
  const { fields = FieldSet.EMPTY } = clientSideApply(live, entriesOf(live, root)) ?? {};
  // kubectl records `annotations: {}` for a manifest that has none.
  const kept = heldBack(fields, live, manifest, ['status']).union(
    FieldSet.of(ANNOTATIONS.map(fieldStep)),
  );
  return recordOfOwned(fields.difference(kept));
}

/** Status is not in the record, or a new status field would need a write to the object too. */
function statusPatchFor(live: ValueMap, desired: ValueMap, root: Field): ValueMap | undefined {
  const owned = FieldSet.unionOf(root.child('status').ownOwners.map(({ fields }) => fields));
  return mergePatchBetween(
    live,
    new Merge().maps(live, desired, { status: recordOfOwned(owned) }, root),
  );
}

function annotationBytes(object: ValueMap): number {
  const annotations = getIn(object, ANNOTATIONS);
  const bytesOf = (part: Value): number => (typeof part === 'string' ? Buffer.byteLength(part) : 0);
  return Object.entries(isMap(annotations) ? annotations : {}).reduce(
    (sum, [key, value]) => sum + bytesOf(key) + bytesOf(value),
    0,
  );
}

function nullsIn(value: Value, path: Path): Path[] {
  if (typeof value !== 'object') return [];
  if (value === null) return [path];
  const parts = isList(value) ? [...value.entries()] : Object.entries(value);
  return parts.flatMap(([step, inner]) => nullsIn(inner, [...path, step]));
}
