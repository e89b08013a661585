import { groupOf, type Resource } from '../../krm/index.ts';
import { isSecret, refKey, type ObjectRef } from '../../kube/index.ts';
import { concurrently, groupBy } from '../../value/index.ts';
import { PAGE_SIZE, type KubeClient } from './client.ts';
import { ApiError } from './errors.ts';

/** A request of its own costs about as much as this many objects in a list. */
const OBJECTS_PER_GET = 4;

type Batch = [ObjectRef, ...ObjectRef[]];

/** Each object is in exactly one of these, by `refKey`. */
export interface Reading {
  readonly objects: Map<string, Resource>;
  readonly absent: Map<string, ObjectRef>;
  readonly refused: Map<string, ApiError>;
}

/**
 * Reads objects by the cheapest way that is permitted: a kind's list across namespaces, then its
 * list in each namespace, then one by one. Those in `atAnyVersion` are read at the version that
 * the server prefers, and are absent if it has no such kind.
 */
export async function readObjects(
  client: KubeClient,
  exact: readonly ObjectRef[],
  atAnyVersion: readonly ObjectRef[] = [],
): Promise<Reading> {
  const reading: Reading = { objects: new Map(), absent: new Map(), refused: new Map() };
  let refs = [...exact, ...atAnyVersion.flatMap((ref) => atPreferredVersion(client, ref, reading))];
  const unread = (): ObjectRef[] =>
    (refs = refs.filter(
      (ref) => !reading.objects.has(refKey(ref)) && !reading.absent.has(refKey(ref)),
    ));
  const batches = (scopeOf: (ref: ObjectRef) => string): Batch[] =>
    [
      ...groupBy(unread(), (ref) => `${ref.apiVersion} ${ref.kind} ${scopeOf(ref)}`).values(),
    ].filter((batch) => batch.length >= OBJECTS_PER_GET);

  // Secrets are never listed across namespaces, as that would read other people's.
  const spread = batches(() => '').filter(
    (batch) =>
      !isSecret(batch[0]) && batch.some(({ namespace }) => namespace !== batch[0].namespace),
  );
  await concurrently(spread, client.concurrency, (batch) => readByList(client, batch, '', reading));
  await concurrently(
    batches((ref) => ref.namespace),
    client.concurrency,
    (batch) => readByList(client, batch, batch[0].namespace, reading),
  );
  await concurrently(unread(), client.concurrency, async (ref) => {
    try {
      const object = await client.get(ref);
      if (object === undefined) reading.absent.set(refKey(ref), ref);
      else reading.objects.set(refKey(ref), object);
    } catch (problem) {
      if (!(problem instanceof ApiError)) throw problem;
      reading.refused.set(refKey(ref), problem);
    }
  });
  return reading;
}

/** If the kind's API is down, the object may well exist, so it counts as refused and not as absent. */
function atPreferredVersion(
  { discovery }: KubeClient,
  ref: ObjectRef,
  reading: Reading,
): ObjectRef[] {
  const group = groupOf(ref.apiVersion);
  const served = discovery.preferred(group, ref.kind);
  if (served !== undefined) return [{ ...ref, apiVersion: served.apiVersion }];
  if (discovery.unavailable.some((apiVersion) => groupOf(apiVersion) === group)) {
    reading.refused.set(
      refKey(ref),
      new ApiError(503, 'Unavailable', `the server of ${group} is down`),
    );
  } else reading.absent.set(refKey(ref), ref);
  return [];
}

/** Leaves objects unread when the list is refused, or turns out to be mostly of other objects. */
async function readByList(
  client: KubeClient,
  batch: Batch,
  namespace: string,
  { objects, absent }: Reading,
): Promise<void> {
  const missing = new Map(batch.map((ref) => [refKey(ref), ref]));
  const limit = Math.min(PAGE_SIZE, batch.length * OBJECTS_PER_GET);
  try {
    for await (const page of client.list(client.kindOf(batch[0]), namespace, { limit })) {
      for (const object of page.objects) {
        if (missing.delete(refKey(object))) objects.set(refKey(object), object);
      }
      if (page.remaining > missing.size * OBJECTS_PER_GET) return;
    }
    for (const [key, ref] of missing) absent.set(key, ref);
  } catch (problem) {
    if (!(problem instanceof ApiError)) throw problem;
  }
}
