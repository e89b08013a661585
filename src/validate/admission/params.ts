import { formatRef, groupOf } from '../../krm/index.ts';
import { isMap, textOf, type ValueMap } from '../../value/index.ts';
import { crdOf } from '../crd-of-kind.ts';
import { isFilled } from '../rules/vocabulary/index.ts';
import { selects } from './matching.ts';
import { storedObject, type AdmissionRequest, type Cluster } from './request.ts';

/** The objects to evaluate a policy with, one after another. A null stands for no parameter. */
export type Params =
  | { readonly objects: readonly (ValueMap | null)[] }
  /** The binding cannot work, and the policy's `failurePolicy` decides. */
  | { readonly fault: string }
  /** Only a cluster knows. */
  | { readonly doubt: string };

export function paramsOf(
  policy: ValueMap,
  binding: ValueMap,
  request: AdmissionRequest,
  cluster: Cluster,
): Params {
  const [{ paramKind }, { paramRef }] = [policy, binding];
  if (!isMap(paramKind) || !isMap(paramRef)) return { objects: [null] };
  const [apiVersion, name] = [textOf(paramKind.apiVersion), textOf(paramKind.kind)];
  const kind = cluster.catalog.find(apiVersion, name);
  if (kind === undefined) return { doubt: `there is no schema for its parameter's kind, ${name}` };
  if (!kind.namespaced && isFilled(paramRef.namespace)) {
    return { fault: `paramRef has a namespace, but ${name} is cluster-scoped` };
  }
  const namespace = kind.namespaced ? textOf(paramRef.namespace) || request.namespace : undefined;
  if (namespace === '') {
    return { fault: 'paramRef needs a namespace to apply to a cluster-scoped object' };
  }

  const { objects } = cluster;
  const found = objects
    .all(groupOf(apiVersion), name, namespace)
    .filter((one) =>
      isFilled(paramRef.name) ? one.name === paramRef.name : selects(paramRef.selector, one.value),
    );
  if (found.length > 0) return { objects: found.map((one) => storedObject(one, kind, cluster)) };

  // Whoever declares a namespace, or a cluster-scoped kind, is taken to declare its parameters too.
  const home =
    namespace === undefined ? crdOf(kind, objects) : objects.find('', 'Namespace', namespace);
  const wanted = formatRef({ kind: name, namespace: namespace ?? '', name: textOf(paramRef.name) });
  if (home === undefined) return { doubt: `its parameter, ${wanted}, is not in the input` };
  return paramRef.parameterNotFoundAction === 'Deny'
    ? { fault: `its parameter, ${wanted}, does not exist` }
    : { objects: [] };
}
