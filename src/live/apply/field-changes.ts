import {
  conceal,
  fieldStep,
  formatSteps,
  isFieldStep,
  keyStep,
  LAST_APPLIED,
  REDACTED,
  REDACTED_CHANGED,
  type FieldStep,
} from '../../kube/index.ts';
import { RECORD } from '../../plan/index.ts';
import { Redactor } from '../../report/index.ts';
import {
  equal,
  getIn,
  isList,
  isMap,
  mapOf,
  setIn,
  textAt,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import type { Change, FieldChange } from '../change.ts';
import { contentOf } from '../write/object-writer.ts';

/** What stands in for the text of a tool's record, which nobody wants to read. */
const A_RECORD = '(the record of an earlier apply)';
const IDENTITY = new Set(['apiVersion', 'kind', 'metadata.name', 'metadata.namespace']);

export interface DiffOptions {
  /** Whether the status counts. */
  readonly status?: boolean;
  /** Where the manifest has taken a value from a Secret. */
  readonly secretPaths?: readonly Path[];
  /** Objects whose secret values are taken out wherever they stand, as the server may move them. */
  readonly secretsFrom?: readonly ValueMap[];
}

/** The fields in which two versions of an object differ. Whatever may be secret is concealed. */
export function fieldChanges(
  before: ValueMap | undefined,
  after: ValueMap,
  { status = false, secretPaths = [], secretsFrom = [] }: DiffOptions = {},
): FieldChange[] {
  const redactor = secretsFrom.length > 0 ? new Redactor(secretsFrom) : undefined;
  const compared = (object: ValueMap): ValueMap =>
    setIn(contentOf(object), ['status'], status ? object.status : undefined);
  const shown = (concealed: Value, placeholder: (path: Path) => string): Value =>
    secretPaths.reduce(
      (rest, path) =>
        getIn(rest, path) === undefined ? rest : setIn(rest, path, placeholder(path)),
      withoutRecords(mapOf(concealed)),
    );
  const earlier = before && compared(before);
  const old = earlier && shown(conceal(earlier), () => REDACTED);
  const next = shown(conceal(compared(after), earlier), (path) =>
    equal(getIn(before, path), getIn(after, path)) ? REDACTED : REDACTED_CHANGED,
  );
  const redacted = (value: Value | undefined): Value | undefined =>
    value === undefined || redactor === undefined ? value : redactor.value(value);
  return changesBetween(old, next, [])
    .filter(({ path }) => !IDENTITY.has(path))
    .map((field) => ({
      path: field.path,
      before: redacted(field.before),
      after: redacted(field.after),
    }));
}

/** Whether an update only removes the record that `kubectl apply` or an earlier release kept. */
export function onlyRetiresRecord({ action, fields = [] }: Change): boolean {
  return (
    action === 'updated' &&
    fields.length > 0 &&
    fields.every(({ before, after }) => before === A_RECORD && after === undefined)
  );
}

function withoutRecords(object: ValueMap): ValueMap {
  const paths = [LAST_APPLIED, RECORD].map((key) => ['metadata', 'annotations', key]);
  return paths.reduce(
    (rest, path) => (getIn(rest, path) === undefined ? rest : setIn(rest, path, A_RECORD)),
    object,
  );
}

function changesBetween(
  before: Value | undefined,
  after: Value | undefined,
  steps: readonly FieldStep[],
): FieldChange[] {
  if (equal(before, after)) return [];
  // An item that goes, such as a container, is one change and not one for each of its fields.
  const isRemovedItem = after === undefined && !isFieldStep(steps.at(-1) ?? '');
  if (isRemovedItem) return [{ path: formatSteps(steps), before, after }];
  const [old, next] = [partsOf(before), partsOf(after)];
  const isComparable =
    before === undefined || after === undefined || isList(before) === isList(after);
  const changes =
    old && next && isComparable
      ? [...new Set([...old.keys(), ...next.keys()])].flatMap((step) =>
          changesBetween(old.get(step), next.get(step), [...steps, step]),
        )
      : [];
  // A list that only changes its order is shown whole, or a moved item would not show at all.
  return changes.length > 0 ? changes : [{ path: formatSteps(steps), before, after }];
}

/** A map's fields, or the items of a list of maps by name or position. Nothing else has parts. */
function partsOf(value: Value | undefined): Map<FieldStep, Value> | undefined {
  if (value === undefined) return new Map();
  if (isMap(value)) {
    return new Map(Object.entries(value).map(([name, inner]) => [fieldStep(name), inner]));
  }
  if (!isList(value) || !value.every(isMap)) return undefined;
  const names = new Set(value.map((item) => textAt(item, 'name')));
  const isNamed = names.size === value.length && !names.has('');
  return new Map(
    value.map((item, index) => [isNamed ? keyStep(item, ['name']) : `i:${index}`, item]),
  );
}
