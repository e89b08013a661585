import type { Resource } from '../../krm/index.ts';
import { equal, groupBy, textOf } from '../../value/index.ts';
import type { Build } from '../build.ts';

const POLICY_GROUP = 'admissionregistration.k8s.io';
const WORKLOAD = /^(Pod|Deployment|StatefulSet|DaemonSet|ReplicaSet|Job|CronJob)$/;

/**
 * For each build, the objects of other builds that bear on its admission: Namespaces, StorageClasses,
 * policies and their parameters. They come from the builds under the same Flux or Argo CD root.
 * Without such a root, a build that holds no workload is taken to set up every cluster. An object
 * that two builds define differently is left out.
 */
export function admissionContexts(builds: readonly Build[]): (build: Build) => Resource[] {
  const parameterKinds = new Set(
    builds.flatMap(({ resources }) =>
      resources.flatMap((one) =>
        one.group === POLICY_GROUP ? textOf(one.get(['spec', 'paramKind', 'kind'])) : [],
      ),
    ),
  );
  const bearsOnAdmission = ({ group, kind }: Resource): boolean =>
    kind === 'Namespace' ||
    kind === 'StorageClass' ||
    (group === POLICY_GROUP && kind.includes('Policy')) ||
    parameterKinds.has(kind);
  const agreedIn = (some: readonly Build[]): Resource[] => {
    const objects = some.flatMap(({ resources }) => resources.filter(bearsOnAdmission));
    return [...groupBy(objects, String).values()].flatMap(([first, ...others]) =>
      others.every(({ value }) => equal(value, first.value)) ? first : [],
    );
  };

  const clusters = groupBy(builds, ({ cluster }) => cluster);
  const isRooted = ({ cluster }: Build): boolean =>
    cluster !== undefined && (clusters.get(cluster) ?? []).some(({ isSynced }) => isSynced);
  const isSetUp = (build: Build): boolean =>
    !isRooted(build) &&
    !build.mayBeIncomplete &&
    !build.resources.some(({ kind }) => WORKLOAD.test(kind));
  const agreed = new Set(agreedIn(builds).map(String));
  const shared = agreedIn(builds.filter(isSetUp)).filter((one) => agreed.has(String(one)));
  const own = new Map([...clusters].map(([cluster, its]) => [cluster, agreedIn(its)]));
  return (build) => (isRooted(build) ? own.get(build.cluster) : shared) ?? [];
}
