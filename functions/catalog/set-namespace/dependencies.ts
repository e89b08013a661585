import type { Resource } from '../../../src/krm/index.ts';
import { formatDependency, type Dependency } from '../common/depends-on.ts';
import type { Occurrence } from './choice.ts';
import { isNamespaced } from './fields.ts';
import type { Behaviour } from './releases.ts';

/** What one run is moving. */
interface Move {
  readonly visited: readonly Resource[];
  readonly occurrences: readonly Occurrence[];
  readonly oldNamespaces: ReadonlySet<string>;
  readonly matcher: string | undefined;
}

/** Gives a test of whether an item's `depends-on` is to name the new namespace. */
export function followerOf(
  behaviour: Behaviour,
  { visited, occurrences, oldNamespaces, matcher }: Move,
): (item: Resource, dependency: Dependency) => boolean {
  if (behaviour.dependsOn === 'none') return () => false;
  if (behaviour.dependsOn === 'all') {
    const moved = visited
      .filter((item) => item.namespace !== '' || isNamespaced(item, behaviour))
      .map(({ group, kind, name, namespace }) => ({
        group,
        kind,
        name,
        namespace: namespace || 'default',
      }))
      .filter(({ namespace }) => matcher === undefined || namespace === matcher);
    const references = new Set(moved.map(formatDependency));
    return (_item, dependency) => references.has(formatDependency(dependency));
  }
  // These releases see only the items that hold a namespace, and do not ask which one that is.
  const holders = new Set(occurrences.map(({ item }) => item));
  const references = new Set(
    [...holders].map(({ group, kind, name }) => formatDependency({ group, kind, name })),
  );
  return (item, { namespace, ...rest }) =>
    holders.has(item) &&
    rest.group !== '' &&
    namespace !== undefined &&
    oldNamespaces.has(namespace) &&
    references.has(formatDependency(rest));
}
