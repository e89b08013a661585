import {
  error,
  formatRef,
  isEncrypted,
  isHostAnnotation,
  type Resource,
  type Result,
} from '../../krm/index.ts';
import {
  isComplete,
  isSecret,
  isSentToServer,
  LAST_APPLIED,
  refKey,
  SchemaCatalog,
  withoutStringData,
  type ObjectRef,
} from '../../kube/index.ts';
import { listAt, mapOf, type Value, type ValueMap } from '../../value/index.ts';
import type { ClusterSnapshot } from '../stored/cluster-snapshot.ts';
import { MUTATION } from '../order/mutation.ts';
import { withoutPlaceholders } from './placeholders.ts';
import { RECORD } from '../stored/record.ts';

/** A manifest, and the object in the cluster that it stands for. */
export interface Target {
  readonly ref: ObjectRef;
  readonly item: Resource;
  /** What the manifest asks of the server, without the bookkeeping of servers and tools. */
  readonly desired: ValueMap;
}

export const TARGET_CODES = {
  'invalid-snapshot': 'The ClusterSnapshot is missing, faulty or given twice.',
  'invalid-manifest':
    "A manifest lacks its apiVersion, kind or name, or a Secret's data is among its metadata.",
  encrypted: 'A manifest is encrypted with SOPS.',
  'duplicate-manifest': 'Two manifests stand for one object.',
  'unknown-namespace': 'Neither a manifest nor the snapshot names its namespace.',
  'stale-snapshot': 'The snapshot has an object at another API version, or without its version.',
} as const;

const MISPLACED_DATA = ['labels', 'annotations'].flatMap((map) =>
  ['data', 'stringData'].map((key) => ['metadata', map, key]),
);

const SERVER_METADATA = new Set([
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
]);
const TOOL_ANNOTATIONS = new Set([LAST_APPLIED, 'config.kubernetes.io/origin']);

type ClusterFacts = Pick<ClusterSnapshot, 'namespace' | 'kinds' | 'definitions'> &
  Partial<ClusterSnapshot> & {
    /** Whether the user has named the namespace, so that a manifest in another is a mistake. */
    readonly isNamespaceGiven?: boolean;
  };

/** The kinds that the cluster serves, and those that CRDs among the items are about to add. */
export function catalogFor(
  items: readonly Resource[],
  definitions: readonly Value[],
): SchemaCatalog {
  return new SchemaCatalog({ documents: [...definitions, ...items.map(({ value }) => value)] });
}

/** The items that are meant for a cluster, each with its namespace settled. */
export function targetsAmong(
  items: readonly Resource[],
  { namespace: fallback, kinds, definitions, objects, isNamespaceGiven }: ClusterFacts,
): { targets: Target[]; results: Result[]; catalog: SchemaCatalog } {
  const catalog = catalogFor(items, definitions);
  const served = new Map(kinds.map((info) => [`${info.apiVersion} ${info.kind}`, info]));
  const targets = new Map<string, Target>();
  const results: Result[] = [];
  for (const item of items.filter(isApplied)) {
    const { apiVersion, kind, name } = item;
    const fault = faultOf(item);
    if (fault !== undefined) {
      results.push(fault);
      continue;
    }
    const info = served.get(`${apiVersion} ${kind}`) ?? catalog.find(apiVersion, kind);
    const isNamespaced = info?.namespaced ?? !(item.namespace === '' && objects?.has(refKey(item)));
    const ref = {
      apiVersion,
      kind,
      name,
      namespace: isNamespaced ? item.namespace || fallback : '',
    };
    const earlier = targets.get(refKey(ref));
    if (isNamespaced && ref.namespace === '') {
      const message = 'set metadata.namespace, or the namespace of the snapshot';
      results.push(error('unknown-namespace', message, item));
    } else if (isNamespaced && isNamespaceGiven && ref.namespace !== fallback) {
      const message = `is not in ${fallback}, the namespace that was asked for; leave out --namespace, or change the manifest`;
      results.push(error('other-namespace', message, item, ['metadata', 'namespace']));
    } else if (earlier !== undefined) {
      const { file, line } = earlier.item.placeOf();
      const where = file === undefined ? '' : `, first at ${file}${line ? `:${line}` : ''}`;
      results.push(error('duplicate-manifest', `${formatRef(ref)} is defined twice${where}`, item));
    } else {
      targets.set(refKey(ref), { ref, item, desired: desiredOf(item, ref) });
    }
  }
  return { targets: [...targets.values()], results, catalog };
}

/** Why a manifest must not be sent anywhere, if it must not. */
function faultOf(item: Resource): Result | undefined {
  const hasBadNamespace = item.namespace === '' && item.text(['metadata', 'namespace']);
  if (!isComplete(item) || hasBadNamespace) {
    const message = 'apiVersion, kind, metadata.name and any namespace must be given as strings';
    return error('invalid-manifest', message, item);
  }
  if (isEncrypted(item)) {
    const message =
      'is encrypted with SOPS, so its values are ciphertext; apply the output of "sops decrypt"';
    return error('encrypted', message, item);
  }
  // With the null left out, the server would store the values that follow it in plain sight.
  const misplaced = isSecret(item)
    ? MISPLACED_DATA.find((path) => item.get(path) === null)
    : undefined;
  return (
    misplaced &&
    error('invalid-manifest', 'is indented too far; it belongs beside metadata', item, misplaced)
  );
}

/** An error if no patch can be planned from this reading of the target. */
export function checkReading({ ref, item }: Target, live: Resource): Result | undefined {
  const stale = (reason: string): Result =>
    error('stale-snapshot', `the snapshot ${reason}; take a new one`, item);
  if (live.apiVersion !== ref.apiVersion) return stale(`has this object as ${live.apiVersion}`);
  if (!live.text(['metadata', 'resourceVersion'])) return stale('lacks the resourceVersion');
  return undefined;
}

/** The object without the four fields that name it, which nobody owns. */
export function withoutIdentity(object: ValueMap): ValueMap {
  const { apiVersion: _apiVersion, kind: _kind, metadata, ...body } = object;
  const { name: _name, namespace: _namespace, ...rest } = mapOf(metadata);
  return { ...body, metadata: rest };
}

/** A ResourceGroup is the package's inventory, which is kept current and not applied. */
function isApplied(item: Resource): boolean {
  return isSentToServer(item) && !item.is('kpt.dev', 'ResourceGroup');
}

function desiredOf(item: Resource, { namespace }: ObjectRef): ValueMap {
  const metadata: Record<string, Value> = Object.fromEntries(
    Object.entries(item.map(['metadata'])).filter(
      ([key, value]) => value !== null && key !== 'namespace' && !SERVER_METADATA.has(key),
    ),
  );
  if (namespace !== '') metadata.namespace = namespace;
  const annotations = Object.entries(item.annotations);
  const own = annotations.filter(
    ([key]) => !isHostAnnotation(key) && !TOOL_ANNOTATIONS.has(key) && !key.startsWith(RECORD),
  );
  if (own.length > 0) metadata.annotations = Object.fromEntries(own);
  else if (annotations.length > 0) delete metadata.annotations;

  const desired: Record<string, Value> = { ...item.value, metadata };
  // The control plane fills in the rules of an aggregated role.
  const isAggregated = item.kind === 'ClusterRole' && item.get(['aggregationRule']);
  if (isAggregated && listAt(desired, 'rules').length === 0) delete desired.rules;
  // A substitution may name a field of stringData, so that is converted after it.
  if (isSecret(item) && item.annotation(MUTATION) === undefined) return withoutStringData(desired);
  return withoutPlaceholders(desired, `${item.apiVersion} ${item.kind}`);
}
