import { groupBy } from '../../src/krm/group-by.ts';
import type { Resource } from '../../src/krm/resource.ts';
import { warning, type Result } from '../../src/krm/result.ts';
import { listOf } from '../../src/krm/summarise.ts';
import { isContainer, isCrd } from './scope.ts';

/** Warns of each expired Namespace or CRD whose deletion takes unexpired resources with it. */
export function checkDependants(
  expired: readonly Resource[],
  unexpired: readonly Resource[],
): Result[] {
  const containers = expired.filter(isContainer);
  if (containers.length === 0) return [];
  const byNamespace = groupBy(unexpired, (item) => item.namespace);
  const byKind = groupBy(unexpired, (item) => `${item.group}/${item.kind}`);

  return containers.flatMap((item) => {
    const dependants = isCrd(item)
      ? byKind.get(`${item.text(['spec', 'group'])}/${item.text(['spec', 'names', 'kind'])}`)
      : byNamespace.get(item.name);
    if (dependants === undefined) return [];
    const message = `deleting it from a cluster also deletes ${listOf(dependants)}, which did not expire; give them a TTL or extend this one`;
    return [warning('unexpired-dependants', message, item)];
  });
}
