import { isEncrypted, Resource } from '../../krm/index.ts';
import { decodeRef, encodeRef, isComplete, type ObjectRef } from '../../kube/index.ts';
import {
  child,
  equal,
  isList,
  isMap,
  listAt,
  mapOf,
  textAt,
  type InputError,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import {
  decodeCluster,
  decodeList,
  encodeHeader,
  isStored,
  type ClusterIdentity,
} from './stored-document.ts';

export const PLAN_KIND = 'ApplyPlan';
const LOCK_POINTER = '/metadata/resourceVersion';
const ENTRIES_POINTER = '/metadata/managedFields';

/** The field manager of our writes, unless another is named. */
export const DEFAULT_MANAGER = 'preapply';

/** What controller-runtime's CreateOrPatch reports. */
export const OPERATION_RESULTS = [
  'created',
  'updated',
  'updatedStatus',
  'updatedStatusOnly',
  'unchanged',
] as const;
export type OperationResult = (typeof OPERATION_RESULTS)[number];

export function resultOf(isUpdated: boolean, isStatusUpdated: boolean): OperationResult {
  if (isUpdated) return isStatusUpdated ? 'updatedStatus' : 'updated';
  return isStatusUpdated ? 'updatedStatusOnly' : 'unchanged';
}

/** The writes for one object. */
export interface PlanStep {
  readonly target: ObjectRef;
  readonly result: OperationResult;
  /** The whole object, status included. */
  readonly create?: ValueMap;
  /** The version of the object that the step was planned for. Every patch is locked on it. */
  readonly resourceVersion?: string;
  /** JSON merge patches, without the lock. */
  readonly patch?: ValueMap;
  readonly statusPatch?: ValueMap;
  /** Where the object must hold a null after `patch`, which a merge patch cannot say. */
  readonly nulls?: readonly Path[];
  /** The fingerprint of the live object. While that matches, a status update does not make the step stale. */
  readonly fingerprint?: string;
  /** A takeover's new entries, and those that they replace. */
  readonly managedFields?: readonly Value[];
  readonly previousManagedFields?: readonly Value[];
}

export interface ApplyPlan {
  /** The function that made it. */
  readonly name: string;
  readonly cluster: ClusterIdentity;
  readonly manager: string;
  readonly steps: readonly PlanStep[];
}

export function isPlan(resource: Resource): boolean {
  return isStored(PLAN_KIND, resource);
}

/** A merge patch that the server refuses unless the object is still at `resourceVersion`. */
export function locked(patch: ValueMap, resourceVersion: string): ValueMap {
  return { ...patch, metadata: { ...mapOf(patch.metadata), resourceVersion } };
}

/** The JSON patch of a takeover. A stale `replace` gives 409, where a `test` gives a vague 422. */
export function takeOverPatch(entries: readonly Value[], resourceVersion: string): Value {
  return [
    { op: 'replace', path: ENTRIES_POINTER, value: entries },
    { op: 'replace', path: LOCK_POINTER, value: resourceVersion },
  ];
}

/** How many of each result, as in `2 created, 5 unchanged`. */
export function countResults(results: readonly string[], always: readonly string[] = []): string {
  const counts = new Map(always.map((result) => [result, 0]));
  for (const result of results) counts.set(result, (counts.get(result) ?? 0) + 1);
  return [...counts].map(([result, count]) => `${count} ${result}`).join(', ') || 'no objects';
}

/** The items with this plan in the place of its earlier version, or at the end. */
export function withPlan(items: readonly Resource[], plan: ApplyPlan): Resource[] {
  const value = encodePlan(plan);
  const earlier = items.find((item) => isPlan(item) && item.name === plan.name);
  if (earlier === undefined) return [...items, new Resource(value)];
  const next = { ...value, metadata: earlier.map(['metadata']) };
  if (equal(next, earlier.value)) return [...items];
  return items.map((item) => (item === earlier ? earlier.withValue(next) : item));
}

/** Stored patches hold their locks, so that they are as safe when sent with kubectl. */
function encodePlan({ name, cluster, manager, steps }: ApplyPlan): ValueMap {
  const encodeStep = (step: PlanStep): ValueMap => {
    const { target, result, create, patch, statusPatch, resourceVersion = '' } = step;
    return {
      target: encodeRef(target),
      result,
      ...(create && { create }),
      ...(patch && { patch: locked(patch, resourceVersion) }),
      ...(statusPatch && { statusPatch: locked(statusPatch, resourceVersion) }),
      ...(step.nulls?.length && { nulls: step.nulls }),
      ...(step.fingerprint && { fingerprint: step.fingerprint }),
      ...(step.managedFields && {
        jsonPatch: takeOverPatch(step.managedFields, resourceVersion),
        previousManagedFields: step.previousManagedFields ?? [],
      }),
    };
  };
  return { ...encodeHeader(PLAN_KIND, name, cluster), manager, steps: steps.map(encodeStep) };
}

/** Throws an `InputError` for a step that has no lock, or would write to another object. */
export function decodePlan(document: Resource): ApplyPlan {
  return {
    name: document.name,
    cluster: decodeCluster(document),
    manager: textAt(document.value, 'manager') || DEFAULT_MANAGER,
    steps: decodeList(document, 'steps', decodeStep),
  };
}

function decodeStep(value: Value, refuse: (reason: string) => InputError): PlanStep {
  const target = decodeRef(child(value, 'target'));
  if (!isComplete(target)) throw refuse('needs a target with apiVersion, kind and name');
  const result = OPERATION_RESULTS.find((known) => known === child(value, 'result'));
  if (result === undefined) throw refuse(`needs a result: ${OPERATION_RESULTS.join(', ')}`);
  const [create, patch, statusPatch] = ['create', 'patch', 'statusPatch'].map((key) => {
    const body = child(value, key);
    if (body !== undefined && !isMap(body)) throw refuse(`has a ${key} that is no map`);
    if (body && isEncrypted(new Resource(body))) throw refuse('would send what SOPS has encrypted');
    return body;
  });
  const jsonPatch = child(value, 'jsonPatch');

  if (result === 'created') {
    if (create === undefined || !equal(encodeRef(new Resource(create)), encodeRef(target))) {
      throw refuse('must create its target');
    }
    return { target, result, create };
  }
  if (jsonPatch !== undefined) {
    const [entries, lock] = listAt(jsonPatch);
    const [managedFields, resourceVersion] = [child(entries, 'value'), textAt(lock, 'value')];
    const isTakeOver =
      isList(managedFields) &&
      managedFields.length > 0 &&
      resourceVersion !== '' &&
      equal(jsonPatch, takeOverPatch(managedFields, resourceVersion));
    if (!isTakeOver) throw refuse(`must replace ${ENTRIES_POINTER} and ${LOCK_POINTER}`);
    return { target, result, resourceVersion, managedFields };
  }
  if (create !== undefined || result !== resultOf(!!patch, !!statusPatch)) {
    throw refuse(`has other writes than "${result}" calls for`);
  }
  if (result === 'unchanged') return { target, result };
  const resourceVersion = textAt(patch ?? statusPatch, 'metadata', 'resourceVersion');
  if (resourceVersion === '') throw refuse('has a patch without metadata.resourceVersion');
  const status = statusPatch && { status: statusPatch.status ?? null };
  const nulls = listAt(value, 'nulls').map((path) =>
    listAt(path).filter((step) => typeof step === 'string' || typeof step === 'number'),
  );
  if (nulls.some(([first = 'metadata']) => first === 'metadata')) {
    throw refuse('has a faulty path in nulls');
  }
  const fingerprint = textAt(value, 'fingerprint') || undefined;
  return { target, result, resourceVersion, patch, statusPatch: status, nulls, fingerprint };
}
