import type { Resource } from '../../../src/krm/index.ts';
import { DEPENDS_ON } from '../../../src/kube/index.ts';

/** `group/namespaces/NAMESPACE/Kind/name`, or `group/Kind/name` for a cluster-scoped resource. */
const REFERENCE = /^([-.\w]*)\/(?:namespaces\/([-.\w]*)\/)?([-.\w]*)\/([-.\w]*)$/;

export interface Dependency {
  readonly group: string;
  readonly namespace?: string;
  readonly kind: string;
  readonly name: string;
}

/** What an item depends on, if that is one resource. Upstream never follows a list of several. */
export function dependencyOf(item: Resource): Dependency | undefined {
  const match = REFERENCE.exec(item.annotation(DEPENDS_ON) ?? '');
  if (match === null) return undefined;
  const [, group = '', namespace, kind = '', name = ''] = match;
  return { group, namespace, kind, name };
}

export function formatDependency({ group, namespace, kind, name }: Dependency): string {
  return `${group}/${namespace === undefined ? '' : `namespaces/${namespace}/`}${kind}/${name}`;
}

export function withDependency(item: Resource, dependency: Dependency): Resource {
  return item.withAnnotation(DEPENDS_ON, formatDependency(dependency));
}
