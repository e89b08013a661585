import type { Resource, Result } from '../../krm/index.ts';
import { managedEntries } from '../../kube/index.ts';
import {
  ownershipChanges,
  predictApply,
  takeOverPatch,
  type PlannedApply,
} from '../../plan/index.ts';
import { mapOf, type ValueMap } from '../../value/index.ts';
import type { ObjectWriter } from './object-writer.ts';

/**
 * A resourceVersion that no object has. The server ignores it when an apply creates the object, and
 * answers 409 if the object exists. So a create cannot overwrite what somebody else has just made.
 */
const NO_VERSION = '1';

export interface SendOptions {
  /** What results point at. */
  readonly subject: Resource;
  /** Whether anything reads more than the metadata of a created object. */
  readonly needsAnswer: boolean;
}

/**
 * Sends a server-side apply, with any migration of managedFields before it and any status after it.
 * Gives warnings about the fields of other managers.
 */
export async function sendApply(
  writer: ObjectWriter,
  plan: PlannedApply,
  { subject, needsAnswer }: SendOptions,
): Promise<Result[]> {
  const { client, target, options, live } = writer;
  const { manifest, statusManifest } = plan;
  let results: Result[] = [];
  if (manifest !== undefined && live === undefined) {
    const body = withMetadata(manifest, { resourceVersion: NO_VERSION });
    const metadataOnly = !needsAnswer && statusManifest === undefined;
    await writer.send(
      'both',
      () => client.apply(target, body, { ...options, metadataOnly }),
      () => manifest,
    );
  } else if (manifest !== undefined && live !== undefined) {
    results = await sendUpdate(writer, live, manifest, plan, subject);
  }

  if (statusManifest !== undefined) {
    const predict = (): ValueMap => ({
      ...writer.live?.value,
      status: statusManifest.status ?? null,
    });
    const request = async (): Promise<Resource> => {
      const answer = await client.apply(
        target,
        lockedOn(writer.live, statusManifest),
        options,
        'status',
      );
      // A dry run of the status does not see the dry run of the rest.
      return (options.dryRun && writer.live?.with(['status'], answer.value.status)) || answer;
    };
    const isUnstored = options.dryRun && live === undefined;
    await writer.send(
      'status',
      isUnstored ? async () => subject.withValue(predict()) : request,
      predict,
    );
  }
  return results;
}

async function sendUpdate(
  writer: ObjectWriter,
  live: Resource,
  manifest: ValueMap,
  { migration, root }: PlannedApply,
  subject: Resource,
): Promise<Result[]> {
  const { client, target, options } = writer;
  const entries = migration?.entries ?? managedEntries(live.value);
  const predict = (): ValueMap => predictApply(manifest, live, entries, root, options.manager);
  const request = async (): Promise<Resource> => {
    if (migration !== undefined) {
      if (options.dryRun) return client.replace(target, predict(), options);
      const patch = takeOverPatch(
        entries.map(({ value }) => value),
        writer.resourceVersion,
      );
      writer.live = await client.patch(target, patch, options);
    }
    return client.apply(target, lockedOn(writer.live, manifest), options);
  };
  const answer = await writer.send('status' in manifest ? 'both' : 'content', request, predict);
  return ownershipChanges(entries, answer, manifest, options.manager, subject);
}

/** The version stops the apply if the object has changed, and the uid if it has been deleted. */
function lockedOn(live: Resource | undefined, manifest: ValueMap): ValueMap {
  const { uid = null, resourceVersion = null } = mapOf(live?.value.metadata);
  return withMetadata(manifest, { uid, resourceVersion });
}

function withMetadata(manifest: ValueMap, more: ValueMap): ValueMap {
  return { ...manifest, metadata: { ...mapOf(manifest.metadata), ...more } };
}
