import { error, formatRef, listNames, type Result } from '../../krm/index.ts';
import { DEPENDS_ON, refKey } from '../../kube/index.ts';
import { InputError } from '../../value/index.ts';
import { unresolvedOwners } from '../manifest/owners.ts';
import type { Target } from '../manifest/targets.ts';
import { dependsOn } from './depends-on.ts';
import { MUTATION, substitutionsOf, type Substitution } from './mutation.ts';
import { idKey, idOf, type ObjectId } from './object-id.ts';
import { inStages } from './stages.ts';

/** What one target needs of the others. */
export interface Needs {
  /** These must be applied and ready first. */
  readonly ready: readonly Target[];
  /** These must only exist, so that their uids are known. */
  readonly owners: readonly Target[];
  readonly substitutions: readonly (Substitution & { readonly from: Target })[];
}

export interface ApplyOrder {
  readonly stages: readonly (readonly Target[])[];
  /** Only for the targets that need anything. */
  readonly needs: ReadonlyMap<Target, Needs>;
  /** Faults in the dependencies. With any, nothing may be applied. */
  readonly results: readonly Result[];
}

/** The order that `depends-on`, `apply-time-mutation`, owner references and kinds call for. */
export function applyOrder(targets: readonly Target[]): ApplyOrder {
  let byKey: Map<string, Target> | undefined;
  const find = (id: ObjectId): Target | undefined =>
    (byKey ??= new Map(targets.map((target) => [refKey(target.ref), target]))).get(idKey(id));
  const results: Result[] = [];
  const needs = new Map<Target, Needs>();
  for (const target of targets) {
    const found = needsOf(target, find, results);
    if (found.ready.length + found.owners.length > 0) needs.set(target, found);
  }
  const { stages, cyclic } = inStages(targets, (target) => {
    const { ready = [], owners = [] } = needs.get(target) ?? {};
    return [...ready, ...owners];
  });
  if (cyclic.length > 0) {
    const names = listNames(cyclic.map(({ ref }) => formatRef(ref)));
    results.push(error('dependency-cycle', `there is a cycle of dependencies among ${names}`));
  }
  return { stages, needs, results };
}

function needsOf(
  target: Target,
  find: (id: ObjectId) => Target | undefined,
  results: Result[],
): Needs {
  const { item, ref } = target;
  const refuse = (annotation: string, message: string): never[] => {
    const field = ['metadata', 'annotations', annotation];
    results.push(error('invalid-dependency', message, item, field));
    return [];
  };
  // A reference without a namespace means a cluster-scoped object, or one beside the target.
  const resolve = (annotation: string, id: ObjectId): Target[] => {
    const found =
      find(id) ?? (id.namespace ? undefined : find({ ...id, namespace: ref.namespace }));
    return found ? [found] : refuse(annotation, `${formatRef(id)} is not among the manifests`);
  };

  const named = dependsOn(item).flatMap((id) => {
    if (typeof id !== 'string') return resolve(DEPENDS_ON, id);
    const forms = 'GROUP/namespaces/NAMESPACE/KIND/NAME or GROUP/KIND/NAME';
    return refuse(
      DEPENDS_ON,
      `"${id}" is not ${forms}; the core group is empty, as in /Namespace/a`,
    );
  });
  let substitutions: Needs['substitutions'] = [];
  try {
    substitutions = substitutionsOf(item).flatMap((substitution) =>
      resolve(MUTATION, substitution.source).map((from) => ({ ...substitution, from })),
    );
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    refuse(MUTATION, problem.reason);
  }
  const owners = unresolvedOwners(target)
    .map(idOf)
    .flatMap((owner) => find(owner) ?? find({ ...owner, namespace: '' }) ?? []);
  return { ready: [...named, ...substitutions.map(({ from }) => from)], owners, substitutions };
}
