import { formatRef, Resource } from '../../krm/index.ts';
import {
  encodeRef,
  isComplete,
  isSecret,
  LAST_APPLIED,
  mergePatchBetween,
  withoutStringData,
  type ObjectRef,
} from '../../kube/index.ts';
import {
  DEFAULT_MANAGER,
  resultOf,
  type OperationResult,
  type PlanStep,
} from '../../plan/index.ts';
import { equal, InputError, setIn, type Value, type ValueMap } from '../../value/index.ts';
import type { KubeClient, WriteOptions } from '../api/client.ts';
import { ObjectWriter } from '../write/object-writer.ts';
import { sendStep } from '../write/send-step.ts';

/** Any object, such as a type of `@kubernetes/client-node`. Its kind and name must be set. */
export interface KubernetesObject {
  apiVersion?: string;
  kind?: string;
  metadata?: { name?: string; namespace?: string };
}

export interface CreateOrPatchResult<T> {
  /** What the server really changed. */
  readonly result: OperationResult;
  /** The object as the server now has it. Integers beyond 2^53 are bigints. */
  readonly object: T;
}

/**
 * controller-runtime's CreateOrPatch. `mutate` edits in place a copy of the live object, or of
 * `object` if there is none, and only the difference is sent. Unlike the original, patches are
 * locked, so `mutate` runs again after a conflict, and status is written on create too.
 */
export async function createOrPatch<T extends KubernetesObject>(
  client: KubeClient,
  object: T,
  mutate: (object: T) => unknown,
  { manager = DEFAULT_MANAGER, dryRun }: Partial<WriteOptions> = {},
): Promise<CreateOrPatchResult<T>> {
  const given = new Resource(asValue(object) as ValueMap);
  if (!isComplete(given)) {
    throw new InputError('the object needs apiVersion, kind and metadata.name');
  }
  if (client.discovery.find(given) === undefined) await client.rediscover();
  const namespace = client.kindOf(given).namespaced
    ? given.namespace || client.namespace
    : undefined;
  const initial = given.with(['metadata', 'namespace'], namespace);

  const writer = new ObjectWriter(client, initial, await client.get(initial), { manager, dryRun });
  await writer.converge(async (live) => {
    const draft = structuredClone<unknown>((live ?? initial).value) as T;
    await mutate(draft);
    const mutated = new Resource(asValue(draft) as ValueMap);
    if (!equal(encodeRef(mutated), encodeRef(initial))) {
      throw new InputError(
        `mutate must not change the type, name or namespace of ${formatRef(initial)}`,
      );
    }
    const step = stepTo(
      isSecret(initial) ? asStoredSecret(mutated, live) : mutated.value,
      live,
      initial,
    );
    await sendStep(writer, step);
  });
  return { result: writer.result, object: writer.live?.value as unknown as T };
}

/** kubectl's annotation would go on showing the old values after they have changed. */
function asStoredSecret(secret: Resource, live: Resource | undefined): ValueMap {
  const stored = secret.withValue(withoutStringData(secret.value));
  const isRotated = !equal(stored.value.data, live?.value.data);
  return isRotated
    ? setIn(stored.value, ['metadata', 'annotations', LAST_APPLIED], undefined)
    : stored.value;
}

function stepTo(desired: ValueMap, live: Resource | undefined, target: ObjectRef): PlanStep {
  if (live === undefined) {
    const create = setIn(desired, ['metadata', 'resourceVersion'], undefined);
    return { target, result: 'created', create };
  }
  const { status, ...main } = mergePatchBetween(live.value, desired) ?? {};
  const patch = Object.keys(main).length > 0 ? main : undefined;
  const statusPatch = status === undefined ? undefined : { status };
  return { target, result: resultOf(!!patch, !!statusPatch), patch, statusPatch };
}

/** What JSON would make of a caller's value, except that bigints stay. */
function asValue(value: unknown): Value {
  if (typeof value !== 'object' || value === null) return (value ?? null) as Value;
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(asValue);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(entries.map(([key, inner]) => [key, asValue(inner)]));
}
