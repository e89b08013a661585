import type { Resource } from '../../krm/index.ts';
import { isNamespace, refKey, type KnownObjects } from '../../kube/index.ts';
import type { ApplyChoices } from '../../plan/index.ts';
import type { KubeClient } from '../api/client.ts';
import { listEverything } from '../sweep/listing.ts';

/**
 * Lists all that could be deleted along with these objects: the contents of their namespaces, or of
 * the whole cluster if one is cluster-scoped. Objects of an `earlier` listing are kept even if they
 * have gone, since they link an owner to what it owned through them.
 */
export async function listAffected(
  client: KubeClient,
  toDelete: readonly Resource[],
  { includeKinds }: Pick<ApplyChoices, 'includeKinds'>,
  earlier: KnownObjects = { objects: [] },
): Promise<KnownObjects> {
  const scopes = new Set(
    toDelete.map((object) => (isNamespace(object) ? object.name : object.namespace)),
  );
  // A namespace's listing lacks the Namespace itself.
  const listings: KnownObjects[] = [earlier, { objects: toDelete.filter(isNamespace) }];
  if (scopes.size > 0) listings.push(await listEverything(client, scopes, { includeKinds }));
  const objects = new Map(listings.flatMap((one) => one.objects).map((one) => [refKey(one), one]));
  const unseen = new Map(listings.flatMap((one) => one.unseen ?? []).map((one) => [one.name, one]));
  return { objects: [...objects.values()], unseen: [...unseen.values()] };
}
