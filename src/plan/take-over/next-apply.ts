import { info, warning, type Resource, type Result } from '../../krm/index.ts';
import {
  fieldsOf,
  formatSteps,
  isFieldStep,
  isServerDefault,
  LAST_APPLIED,
  locatorIn,
  missingFrom,
  NAME_LABEL,
  type FieldSet,
  type FieldStep,
} from '../../kube/index.ts';
import { child, equal, getIn, isMap, textAt, type Path, type Value } from '../../value/index.ts';
import type { Target } from '../manifest/targets.ts';
import { isApplyEntryOf, type TakeOver } from './take-over.ts';

/** A taken field that the manifest lacks, and where the live object has it. */
interface Loss {
  readonly steps: readonly FieldStep[];
  readonly path: Path;
}

/** What the manager's next apply of the manifest removes or resets because of the takeover. */
export function nextApplyLosses(
  { entries = [], taken, sources }: TakeOver,
  live: Resource,
  { item, desired }: Target,
  manager: string,
): Result[] {
  const others = entries.filter((entry) => !isApplyEntryOf(manager, entry));
  const unset = missingFrom(desired, taken).difference(fieldsOf(others));
  const defaults: string[] = [];
  const results = lossesIn(live.value, unset, { steps: [], path: [] }).flatMap((loss) => {
    const field = formatSteps(loss.steps);
    if (loss.path.at(-1) === LAST_APPLIED) return [];
    if (isDefaultedAgain(loss, live, desired)) {
      defaults.push(field);
      return [];
    }
    const ownersAmong = (among: typeof entries): string =>
      [
        ...new Set(
          among
            .filter(({ fields }) => !fields.at(...loss.steps).isEmpty)
            .map((entry) => entry.manager),
        ),
      ].join(', ');
    const coOwners = ownersAmong(others);
    const effects = [
      coOwners && `, and with it the fields of ${coOwners}`,
      loss.path.includes('template') && ', which changes the template',
    ];
    const message = `the next apply removes or resets ${field} (set by ${ownersAmong(sources)})${effects.filter(Boolean).join('')}; add it to the manifest to keep it`;
    return [warning('next-apply-removes', message, item)];
  });
  if (defaults.length === 0) return results;
  const message = `the next apply resets these to the defaults that they have now: ${defaults.join(', ')}`;
  return [...results, info('next-apply-defaults', message, item)];
}

/** Those of `fields` that `value` has. A list's item is removed whole, so its fields are not listed. */
function lossesIn(value: Value, fields: FieldSet, at: Loss): Loss[] {
  const locate = locatorIn(value);
  return [...fields.children].flatMap(([step, inner]) => {
    const place = locate(step);
    const found = place === undefined ? undefined : child(value, place);
    if (place === undefined || found === undefined || found === null) return [];
    const loss = { steps: [...at.steps, step], path: [...at.path, place] };
    if (inner.children.size > 0 && (isFieldStep(step) || !inner.isMember)) {
      return lossesIn(found, inner, loss);
    }
    const isEmptyStruct = equal(found, {}) && ['resources', 'securityContext'].includes(`${place}`);
    return isEmptyStruct ? [] : [loss];
  });
}

function isDefaultedAgain({ steps, path }: Loss, live: Resource, desired: Value): boolean {
  const [value, siblings] = [live.get(path), getIn(live.value, path.slice(0, -1))];
  const [name = '', parent = ''] = path.filter((part) => typeof part === 'string').reverse();
  const wanted = (sibling: string): string =>
    textAt(steps.slice(0, -1).reduce(follow, desired), sibling);
  const isCustom = live.group.includes('.') && !live.group.endsWith('.k8s.io');
  if (isCustom || !isMap(siblings)) return false;
  if (name === 'serviceAccount') return wanted('serviceAccountName') !== '';
  if (name === NAME_LABEL) return live.kind === 'Namespace';
  return isServerDefault(parent, name, value, { ...siblings, image: wanted('image') });
}

function follow(value: Value, step: FieldStep): Value {
  const place = locatorIn(value)(step);
  return (place === undefined ? undefined : child(value, place)) ?? null;
}
