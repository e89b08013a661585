import type { Resource } from '../../krm/index.ts';
import {
  applyMergePatch,
  identityOf,
  MANAGED_FIELDS,
  managedEntries,
  mergePatchBetween,
  type ManagedEntry,
} from '../../kube/index.ts';
import { locked, takeOverPatch, type PlanStep } from '../../plan/index.ts';
import { setIn, type Path, type Value, type ValueMap } from '../../value/index.ts';
import { ApiError } from '../api/errors.ts';
import type { ObjectWriter } from './object-writer.ts';

/** Sends the create, patches or take-over of one step, locked on the version that the writer has. */
export async function sendStep(writer: ObjectWriter, step: PlanStep): Promise<void> {
  const { create, patch, statusPatch, managedFields, nulls } = step;
  if (create !== undefined) return sendCreate(writer, create);
  if (managedFields !== undefined) return sendTakeOver(writer, managedFields);
  if (patch === undefined && statusPatch === undefined) return;
  if (!writer.client.discovery.find(writer.target)?.hasStatus) {
    return sendPatch(writer, { ...patch, ...statusPatch }, nulls);
  }
  if (patch !== undefined) await sendPatch(writer, patch, nulls);
  if (statusPatch !== undefined) await sendPatch(writer, statusPatch, [], 'status');
}

/** Where status is a subresource, most kinds drop it from a create. */
async function sendCreate(writer: ObjectWriter, object: ValueMap): Promise<void> {
  const { client, target, options } = writer;
  const { value } = await writer.send(
    'both',
    () => client.create(target, object, options),
    () => object,
  );
  if (object.status === undefined || options.dryRun) return;
  const missing = mergePatchBetween(value, applyMergePatch(value, { status: object.status }));
  if (missing !== undefined && client.kindOf(target).hasStatus) {
    await sendPatch(writer, missing, [], 'status');
  }
}

/** A merge patch cannot store a null, so an object that must have any is sent whole. */
async function sendPatch(
  writer: ObjectWriter,
  patch: ValueMap,
  nulls: readonly Path[] = [],
  subresource?: 'status',
): Promise<void> {
  const { client, target, options, resourceVersion } = writer;
  if (resourceVersion === '') {
    throw new ApiError(400, 'NoLock', 'it has no resourceVersion to lock on');
  }
  const body = locked(patch, resourceVersion);
  const patched = (): ValueMap =>
    nulls.reduce(
      (object, path) => setIn(object, path, null),
      applyMergePatch(writer.live?.value, { ...body, apiVersion: target.apiVersion }),
    );
  const request = (): Promise<Resource> =>
    nulls.length > 0
      ? client.replace(target, patched(), options)
      : client.patch(target, body, options, subresource);
  await writer.send(subresource ?? ('status' in patch ? 'both' : 'content'), request, patched);
}

/** The server answers 200 even when it drops entries, so only the stored ones prove anything. */
async function sendTakeOver(writer: ObjectWriter, managedFields: readonly Value[]): Promise<void> {
  const { client, target, options } = writer;
  const intended = managedEntries({ metadata: { managedFields } });
  const body = takeOverPatch(managedFields, writer.resourceVersion);
  // An entry at a removed version would be lost for good, so try that case without storing.
  const atRisk = intended.filter(
    ({ manager, apiVersion }) => manager === options.manager && apiVersion !== target.apiVersion,
  );
  if (atRisk.length > 0) {
    checkStored(atRisk, await client.patch(target, body, { ...options, dryRun: true }));
  }
  const predict = (): ValueMap => setIn(writer.live?.value ?? {}, MANAGED_FIELDS, managedFields);
  checkStored(
    intended,
    await writer.send('ownership', () => client.patch(target, body, options), predict),
  );
}

function checkStored(intended: readonly ManagedEntry[], { value }: Resource): void {
  const stored = new Map(managedEntries(value).map((entry) => [identityOf(entry), entry.fields]));
  const lost = intended.filter(
    (entry) => !entry.fields.isEmpty && !stored.get(identityOf(entry))?.equals(entry.fields),
  );
  if (lost.length === 0) return;
  const message = `the server does not store the fields of ${lost.map(identityOf).join(', ')} as sent; if they are at an API version that it no longer serves, use --across-versions`;
  throw new ApiError(200, 'NotStored', message);
}
