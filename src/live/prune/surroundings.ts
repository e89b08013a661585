import type { Resource } from '../../krm/index.ts';
import { isNamespace, refKey, type KnownObjects } from '../../kube/index.ts';
import type { ApplyChoices } from '../../plan/index.ts';
import type { KubeClient } from '../api/client.ts';
import { listEverything } from '../sweep/listing.ts';

/**
 * Lists all that could be deleted along with these objects: their namespaces, or the whole cluster
 * if one is outside any. What was known `earlier` stays known, since it tells who owned what.
 */
export async function listSurroundings(
  client: KubeClient,
  doomed: readonly Resource[],
  { includeKinds }: Pick<ApplyChoices, 'includeKinds'>,
  earlier: KnownObjects = { objects: [] },
): Promise<KnownObjects> {
  const scopes = new Set(
    doomed.map((object) => (isNamespace(object) ? object.name : object.namespace)),
  );
  // A namespace's listing lacks the Namespace itself.
  const listings: KnownObjects[] = [earlier, { objects: doomed.filter(isNamespace) }];
  if (scopes.size > 0) listings.push(await listEverything(client, scopes, { includeKinds }));
  const objects = new Map(listings.flatMap((one) => one.objects).map((one) => [refKey(one), one]));
  const unseen = new Map(listings.flatMap((one) => one.unseen ?? []).map((one) => [one.name, one]));
  return { objects: [...objects.values()], unseen: [...unseen.values()] };
}
