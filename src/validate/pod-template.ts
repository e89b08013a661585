import type { Resource } from '../krm/index.ts';
import type { Path } from '../value/index.ts';

const TEMPLATE = ['spec', 'template'];

const PATHS = new Map<string, readonly [group: string, path: Path]>([
  ['Pod', ['', []]],
  ['PodTemplate', ['', ['template']]],
  ['ReplicationController', ['', TEMPLATE]],
  ['Deployment', ['apps', TEMPLATE]],
  ['DaemonSet', ['apps', TEMPLATE]],
  ['ReplicaSet', ['apps', TEMPLATE]],
  ['StatefulSet', ['apps', TEMPLATE]],
  ['Job', ['batch', TEMPLATE]],
  ['CronJob', ['batch', ['spec', 'jobTemplate', ...TEMPLATE]]],
]);

/** Where a built-in kind has a pod's `metadata` and `spec`, if it has them. */
export function podTemplatePath({
  group,
  kind,
}: Pick<Resource, 'group' | 'kind'>): Path | undefined {
  const entry = PATHS.get(kind);
  return entry?.[0] === group ? entry[1] : undefined;
}
