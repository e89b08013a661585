import { groupOf } from '../../krm/index.ts';
import type { ObjectRef } from '../../kube/index.ts';
import { addTo, child, groupBy, listAt, type Value, type ValueMap } from '../../value/index.ts';

const DEFINITION = 'apiextensions.k8s.io/CustomResourceDefinition';

/** What admission consults, or pods need, when other objects are created. */
const PREREQUISITES = new Set([
  '/ConfigMap',
  '/LimitRange',
  '/ResourceQuota',
  '/Secret',
  '/ServiceAccount',
  DEFINITION,
  'networking.k8s.io/IngressClass',
  'node.k8s.io/RuntimeClass',
  'rbac.authorization.k8s.io/ClusterRole',
  'rbac.authorization.k8s.io/Role',
  'scheduling.k8s.io/PriorityClass',
  'storage.k8s.io/StorageClass',
]);

/** These route API requests to a service, so the requests would fail until that service is up. */
const INTERCEPTORS = new Set([
  'admissionregistration.k8s.io/MutatingWebhookConfiguration',
  'admissionregistration.k8s.io/ValidatingWebhookConfiguration',
  'apiregistration.k8s.io/APIService',
]);

/**
 * The kinds that are sent first within their stage. CRDs are established while the rest is written,
 * and a pod needs its rights when it starts, and learns only of the Services that exist by then.
 */
const LEADING = [
  DEFINITION,
  'rbac.authorization.k8s.io/ClusterRoleBinding',
  'rbac.authorization.k8s.io/RoleBinding',
  '/Service',
];

const RANKS = { namespace: 0, prerequisite: 1, fixedService: 2, other: 3, interceptor: 4 } as const;
const RANK_COUNT = Object.keys(RANKS).length;

interface Subject {
  readonly ref: ObjectRef;
  /** The manifest, if there is one. */
  readonly desired?: ValueMap;
}

export interface Staged<T> {
  /** Groups of objects that can be written at once, in the order to write them in. */
  readonly stages: T[][];
  /** The objects that are in a cycle of dependencies or wait for one. They are in no stage. */
  readonly cyclic: T[];
}

/**
 * Puts each object after those that it depends on, and after its Namespace and its CRD. Objects
 * with equally long chains of dependencies are ordered by kind.
 */
export function inStages<T extends Subject>(
  subjects: readonly T[],
  dependenciesOf: (subject: T) => readonly T[] = () => [],
): Staged<T> {
  const byType = new Map([
    ...LEADING.map((type): [string, T[]] => [type, []]),
    ...groupBy(subjects, typeOf),
  ]);
  const hasDependencies = subjects.some((subject) => dependenciesOf(subject).length > 0);
  const depths = hasDependencies ? depthsOf(subjects, dependenciesOf, byType) : undefined;
  const needed = new Set(hasDependencies ? subjects.flatMap(dependenciesOf) : []);
  const stageOf = (subject: T): number => {
    const rank = rankOf(subject);
    if (rank === RANKS.interceptor && !needed.has(subject)) return Number.MAX_SAFE_INTEGER;
    return (depths?.get(subject) ?? 0) * RANK_COUNT + rank;
  };
  // A server gets through a run of one kind with less work than through a mix.
  const ordered = [...byType.values()].flat().filter((subject) => depths?.has(subject) ?? true);
  return {
    stages: [...groupBy(ordered, stageOf)].sort(([a], [b]) => a - b).map(([, stage]) => stage),
    cyclic: subjects.filter((subject) => depths?.has(subject) === false),
  };
}

function typeOf({ ref }: Subject): string {
  return `${groupOf(ref.apiVersion)}/${ref.kind}`;
}

function rankOf(subject: Subject): number {
  const type = typeOf(subject);
  if (type === '/Namespace') return RANKS.namespace;
  if (PREREQUISITES.has(type)) return RANKS.prerequisite;
  if (type === '/Service' && namesAddress(subject.desired?.spec)) return RANKS.fixedService;
  return INTERCEPTORS.has(type) ? RANKS.interceptor : RANKS.other;
}

/** Whether a Service asks for an IP or node port that the server could give to another Service. */
function namesAddress(spec: Value | undefined): boolean {
  const ips = [child(spec, 'clusterIP'), ...listAt(spec, 'clusterIPs')];
  const ports = listAt(spec, 'ports').map((port) => child(port, 'nodePort'));
  return [...ips, ...ports, child(spec, 'healthCheckNodePort')].some(
    (one) => one && one !== 'None',
  );
}

/** The length of each object's longest chain of dependencies, by Kahn's algorithm. */
function depthsOf<T extends Subject>(
  subjects: readonly T[],
  dependenciesOf: (subject: T) => readonly T[],
  byType: ReadonlyMap<string, T[]>,
): Map<T, number> {
  const namespaces = groupBy(byType.get('/Namespace') ?? [], ({ ref }) => ref.name);
  // A CRD's name is `plural.group`, and a reference has no plural, so the group has to do.
  const definitions = groupBy(
    (byType.get(DEFINITION) ?? []).filter((crd) => dependenciesOf(crd).length > 0),
    ({ ref }) => ref.name.slice(ref.name.indexOf('.') + 1),
  );
  const followers = new Map<T, { follower: T; gap: number }[]>();
  const waiting = new Map<T, number>();
  for (const follower of subjects) {
    const { namespace, apiVersion } = follower.ref;
    const dependencies = dependenciesOf(follower);
    // Their kinds already put these first, so they may have the same depth.
    const containers = [namespaces.get(namespace), definitions.get(groupOf(apiVersion))].flatMap(
      (found) => found ?? [],
    );
    for (const leader of dependencies) addTo(followers, leader, { follower, gap: 1 });
    for (const leader of containers) addTo(followers, leader, { follower, gap: 0 });
    waiting.set(follower, dependencies.length + containers.length);
  }

  const longest = new Map<T, number>();
  const depths = new Map(subjects.filter((one) => waiting.get(one) === 0).map((one) => [one, 0]));
  for (const [leader, depth] of depths) {
    for (const { follower, gap } of followers.get(leader) ?? []) {
      const reached = Math.max(longest.get(follower) ?? 0, depth + gap);
      const left = (waiting.get(follower) ?? 0) - 1;
      longest.set(follower, reached);
      waiting.set(follower, left);
      if (left === 0) depths.set(follower, reached);
    }
  }
  return depths;
}
