import { error, groupOf, listNames, warning, type Resource, type Result } from '../../krm/index.ts';
import {
  hasTtl,
  isCrd,
  isExempt,
  isSecret,
  kindMatcher,
  LAST_APPLIED,
  MANAGED_FIELDS,
  type KnownObjects,
  type UnseenKind,
} from '../../kube/index.ts';
import { concurrently, InputError } from '../../value/index.ts';
import { PAGE_SIZE, type KubeClient, type ListOptions } from '../api/client.ts';
import type { ServedKind } from '../api/discovery.ts';
import { ApiError } from '../api/errors.ts';

/** From this many namespaces on, one list across the cluster is tried before one in each. */
const MANY_NAMESPACES = 3;
/** That list is given up if it has more objects than this for each of the namespaces. */
const OBJECTS_PER_NAMESPACE = 50;

export interface ListingOptions {
  /** Protected kinds that may be deleted all the same. */
  readonly includeKinds: readonly string[];
  /** Kinds that need not be seen before a Namespace or an owner is deleted. */
  readonly ignoreKinds: readonly string[];
}

/** Every object that can be deleted and that we may list, and the kinds that we could not. */
export interface Listing extends Required<KnownObjects> {
  /** What went wrong, except with kinds that the user has named as safe to ignore. */
  readonly results: readonly Result[];
}

/**
 * Lists these namespaces, or the whole cluster if one of them is empty. It reads only metadata,
 * except of StatefulSets and volumes, whose spec says what goes with what.
 */
export async function listEverything(
  client: KubeClient,
  namespaces: ReadonlySet<string>,
  { includeKinds = [], ignoreKinds = [] }: Partial<ListingOptions> = {},
): Promise<Listing> {
  const byName = deletableKinds(client);
  // A claim that may be deleted takes its volume with it, which is in no namespace.
  const volumes = byName.get('persistentvolumes');
  const isWholeCluster = namespaces.has('');
  const kinds = [...byName.values()].filter(
    (kind) => kind.namespaced || isWholeCluster || (kind === volumes && includeKinds.length > 0),
  );
  const optionsFor = (kind: ServedKind): ListOptions => ({
    metadataOnly: kind.kind !== 'StatefulSet' && kind !== volumes,
    ignoresWarnings: true,
  });
  const listed = new Map(kinds.map((kind): [ServedKind, Resource[]] => [kind, []]));
  const keep = (kind: ServedKind, objects: readonly Resource[]): void => {
    listed.get(kind)?.push(...objects.map((object) => withDefinedKind(slim(object), byName)));
  };

  const lists: [ServedKind, namespace: string][] = [];
  await concurrently(kinds, client.concurrency, async (kind) => {
    if (isWholeCluster || !kind.namespaced) return void lists.push([kind, '']);
    const objects = await listAcross(client, kind, namespaces, optionsFor(kind));
    if (objects !== undefined) return keep(kind, objects);
    for (const namespace of namespaces) lists.push([kind, namespace]);
  });
  const refusals = new Map<ServedKind, ApiError>();
  await concurrently(lists, client.concurrency, async ([kind, namespace]) => {
    try {
      const pages = client.list(kind, namespace, optionsFor(kind));
      for await (const page of pages) keep(kind, page.objects);
    } catch (problem) {
      if (!(problem instanceof ApiError)) throw problem;
      // A kind's CRD may have gone since discovery, and its objects with it.
      if (problem.code === 404) await client.rediscover();
      if (problem.code !== 404 || !isRemoved(client, kind)) refusals.set(kind, problem);
    }
  });
  const [first] = refusals.values();
  if (first !== undefined && refusals.size === kinds.length) {
    throw new InputError(`no kind can be listed: ${first.message}`);
  }

  const failures = [
    ...kinds.flatMap((kind) => {
      const refusal = refusals.get(kind);
      return refusal ? { ...kind, name: resourceNameOf(kind), refusal } : [];
    }),
    ...[...new Set(client.discovery.unavailable.map(groupOf))].map((name) => ({
      name,
      kind: '',
      namespaced: true,
    })),
  ];
  const isIgnored = kindMatcher(ignoreKinds);
  const results = explain(failures.filter((failure) => !isIgnored(failure)));
  return { objects: [...listed.values()].flat(), unseen: failures, results };
}

/** A kind's objects in several namespaces, if one short list that we may read has them all. */
async function listAcross(
  client: KubeClient,
  kind: ServedKind,
  namespaces: ReadonlySet<string>,
  options: ListOptions,
): Promise<Resource[] | undefined> {
  // Even the metadata of other people's Secrets may hold their values, in kubectl's annotation.
  if (namespaces.size < MANY_NAMESPACES || isSecret(kind)) return undefined;
  const limit = Math.min(PAGE_SIZE, namespaces.size * OBJECTS_PER_NAMESPACE);
  try {
    for await (const { objects, remaining } of client.list(kind, '', { ...options, limit })) {
      return remaining === 0
        ? objects.filter(({ namespace }) => namespaces.has(namespace))
        : undefined;
    }
  } catch (problem) {
    if (!(problem instanceof ApiError)) throw problem;
  }
  return undefined;
}

function isRemoved({ discovery }: KubeClient, { apiVersion, kind }: ServedKind): boolean {
  const group = groupOf(apiVersion);
  return !discovery.preferred(group, kind) && !discovery.unavailable.map(groupOf).includes(group);
}

/** As kubectl names a kind: `deployments.apps`. */
export function resourceNameOf({ plural, apiVersion }: ServedKind): string {
  return [plural, groupOf(apiVersion)].filter((part) => part !== '').join('.');
}

/** Each kind once, at its preferred version, by its `resourceNameOf`. */
function deletableKinds({ discovery }: KubeClient): Map<string, ServedKind> {
  const kinds = new Map<string, ServedKind>();
  for (const kind of discovery.kinds) {
    const name = resourceNameOf(kind);
    const isDeletable = kind.verbs.includes('list') && kind.verbs.includes('delete');
    if (isDeletable && !kinds.has(name)) kinds.set(name, kind);
  }
  // These are the same objects under a second name.
  if (kinds.has('events')) kinds.delete('events.events.k8s.io');
  return kinds;
}

/** A failure without a refusal is an API that is down. A 403 is only a warning, as a role may be narrow on purpose. */
function explain(failures: readonly (UnseenKind & { refusal?: ApiError })[]): Result[] {
  const forbidden = failures.filter(({ refusal }) => refusal?.code === 403).map(({ name }) => name);
  const others = failures.flatMap(({ name, refusal }) => {
    if (refusal === undefined) return warning('not-listed', `the server of ${name} is down`);
    return refusal.code === 403 ? [] : error('not-listed', `${name}: ${refusal.message}`);
  });
  if (forbidden.length === 0) return others;
  return [warning('not-listed', `we have no right to list ${listNames(forbidden)}`), ...others];
}

/** Without the two fields that make up most of the metadata, unless we need to know who set a TTL. */
function slim(object: Resource): Resource {
  const rest = object.withAnnotation(LAST_APPLIED, undefined);
  return hasTtl(object) || isExempt(object) ? rest : rest.with(MANAGED_FIELDS, undefined);
}

/** Discovery tells a CRD's kind from its name, which saves reading every schema in the cluster. */
function withDefinedKind(object: Resource, kinds: ReadonlyMap<string, ServedKind>): Resource {
  const served = isCrd(object.value) ? kinds.get(object.name) : undefined;
  if (served === undefined) return object;
  return object.with(['spec'], { group: groupOf(served.apiVersion), names: { kind: served.kind } });
}
