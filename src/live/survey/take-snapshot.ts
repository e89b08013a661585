import { isSecret, redacted, refKey } from '../../kube/index.ts';
import type { ClusterSnapshot } from '../../plan/index.ts';
import { child, isList, isMap, type Value } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import type { Survey } from './survey.ts';

/** A survey as a ClusterSnapshot. It is sorted, so that the same cluster gives the same file. */
export async function takeSnapshot(
  client: KubeClient,
  { targets, kinds, definitions, objects, absent }: Survey,
  { secretValues }: { readonly secretValues: boolean },
): Promise<ClusterSnapshot> {
  const manifests = new Map(targets.map(({ ref, desired }) => [refKey(ref), desired]));
  const shown = sorted(objects).map(([key, object]) => {
    const isHidden = isSecret(object) && !secretValues;
    return [key, isHidden ? redacted(object, manifests.get(key)) : object] as const;
  });
  return {
    cluster: await client.identity(),
    namespace: client.namespace,
    kinds,
    definitions: sorted(definitions).map(([, { value }]) => trimmed(value)),
    objects: new Map(shown),
    absent: new Map(sorted(absent)),
  };
}

function sorted<T>(map: ReadonlyMap<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** A CRD without the prose and rules that make up most of its size. */
function trimmed(crd: Value): Value {
  return {
    apiVersion: child(crd, 'apiVersion') ?? null,
    kind: child(crd, 'kind') ?? null,
    metadata: { name: child(child(crd, 'metadata'), 'name') ?? null },
    spec: withoutProse(child(crd, 'spec') ?? null),
  };
}

function withoutProse(value: Value): Value {
  if (isList(value)) return value.map(withoutProse);
  if (!isMap(value)) return value;
  const kept = Object.entries(value).filter(
    ([key, inner]) => isMap(inner) || (key !== 'description' && key !== 'x-kubernetes-validations'),
  );
  return Object.fromEntries(
    kept.map(([key, inner]) => [key, key === 'default' ? inner : withoutProse(inner)]),
  );
}
