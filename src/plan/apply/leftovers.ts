import type { Resource } from '../../krm/index.ts';
import { FieldSet, fieldStep } from '../../kube/index.ts';
import { child, getIn, type ValueMap } from '../../value/index.ts';

const POD_SPECS = [
  ['spec', 'template', 'spec'],
  ['spec', 'jobTemplate', 'spec', 'template', 'spec'],
];

/** A value that the server filled in, and that would undo or invalidate the manifest if it stayed. */
export interface Leftover {
  readonly field: FieldSet;
  /** The field from which the server copied it. It is removed only if nobody else owns that one. */
  readonly cause?: FieldSet;
}

/** Nobody owns what the server fills in, so a server-side apply by itself never removes these. */
export function leftoversIn(live: Resource, manifest: ValueMap): Leftover[] {
  if (live.group !== 'apps' && live.group !== 'batch') return [];
  const at = (...names: string[]): FieldSet => FieldSet.of(names.map(fieldStep));
  const leftovers: Leftover[] = [];

  // The server refuses `Recreate` or `OnDelete` beside the defaults of a rolling update.
  for (const name of ['strategy', 'updateStrategy']) {
    const strategy = getIn(manifest, ['spec', name]);
    const isRolling = (child(strategy, 'type') ?? 'RollingUpdate') === 'RollingUpdate';
    if (isRolling || child(strategy, 'rollingUpdate') !== undefined) continue;
    if (live.kind !== 'DaemonSet' && live.get(['spec', name, 'rollingUpdate']) !== undefined) {
      leftovers.push({ field: at('spec', name, 'rollingUpdate') });
    }
  }

  // The server copies either spelling of the account into the other, and then back again.
  for (const path of POD_SPECS) {
    const [stored, wanted] = [live.get([...path, 'serviceAccountName']), getIn(manifest, path)];
    if (stored === undefined || child(wanted, 'serviceAccountName') !== undefined) continue;
    if (child(wanted, 'serviceAccount') === stored) continue;
    const [name, alias] = [at(...path, 'serviceAccountName'), at(...path, 'serviceAccount')];
    leftovers.push({ field: alias, cause: name }, { field: name, cause: alias });
  }
  return leftovers;
}
