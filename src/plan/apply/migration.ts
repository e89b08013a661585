import type { Resource } from '../../krm/index.ts';
import {
  FieldSet,
  fieldsOf,
  fieldStep,
  LAST_APPLIED,
  MANAGED_FIELDS,
  presentIn,
  withFields,
  type ManagedEntry,
  type SchemaCatalog,
} from '../../kube/index.ts';
import { child, getIn, listAt, type ValueMap } from '../../value/index.ts';
import type { Field } from '../manifest/field.ts';
import { RECORD } from '../stored/record.ts';
import { heldBack } from '../take-over/held-back.ts';
import { isApplyEntryOf } from '../take-over/take-over.ts';
import {
  annotationField,
  clientSideApply,
  type EarlierApply,
  entriesOf,
  KUBECTL,
  patchApply,
  serverSideApply,
  UNKNOWN_WRITER,
} from './earlier-applies.ts';
import { appliedFields } from './is-applied.ts';
import { leftoversIn } from './leftovers.ts';

const SPEC = FieldSet.of([fieldStep('spec')]);
const STATUS = FieldSet.of([fieldStep('status')]);

/** A change of ownership after which a server-side apply removes what it ought to. */
export interface Migration {
  /** The new managedFields. */
  readonly entries: readonly ManagedEntry[];
  /** Fields that an earlier apply set and the manifest lacks, but whose loss would do harm. */
  readonly held: FieldSet;
}

/**
 * Makes the manager own the fields that other tools applied earlier, and the annotations in which
 * they recorded that. Its next apply then removes those annotations, and the fields that have left
 * the manifest. Defaults that those tools owned become unowned, as after a server-side apply, and
 * manual edits keep their owners. Gives undefined if nothing has to move.
 */
export function planMigration(
  live: Resource,
  manifest: ValueMap,
  root: Field,
  { manager, catalog }: { readonly manager: string; readonly catalog: SchemaCatalog },
): Migration | undefined {
  const leftovers = leftoversIn(live, manifest);
  if (leftovers.length === 0 && !mayNeedMigration(live, manager)) return undefined;
  const entries = entriesOf(live, root);
  const own = entries.find((entry) => isApplyEntryOf(manager, entry));
  const earlier = [
    clientSideApply(live, entries),
    patchApply(live, entries, manager),
    serverSideApply(live, entries, manifest, manager),
  ].filter((one) => one !== undefined);
  const isOwnUpdate = (entry: ManagedEntry): boolean =>
    entry.manager === manager && entry.operation === 'Update' && entry.subresource === '';

  const offered = FieldSet.unionOf(earlier.map(({ fields }) => fields));
  const held = heldBack(offered, live, manifest, []);
  // An apply without a status leaves the status alone, even where that is no subresource.
  const ignored = manifest.status === undefined ? STATUS : FieldSet.EMPTY;
  const taken = offered.difference(held).withoutSubtrees(ignored);
  // The server counts the manager's own patches as another party's, and would report conflicts.
  const patched = presentIn(manifest, fieldsOf(entries.filter(isOwnUpdate)));
  const ours = FieldSet.unionOf([
    own?.fields.withoutSubtrees(ignored) ?? FieldSet.EMPTY,
    taken,
    patched,
  ]);

  const others = entries
    .filter((entry) => entry !== own)
    .map((entry) => {
      const rest = restOf(entry, earlier, taken, held);
      return withFields(entry, isOwnUpdate(entry) ? rest.difference(patched) : rest);
    });
  const isOursAlone = (field: FieldSet): boolean =>
    ours.overlaps(field) && !fieldsOf(others).overlaps(field);
  const removed = FieldSet.unionOf([
    ...earlier.map(({ record }) => record),
    ...leftovers.filter(({ cause }) => !cause || isOursAlone(cause)).map(({ field }) => field),
  ]);

  // Fields are named as in the version at which they were written, if that is still served.
  const versions = earlier.flatMap(({ entry }) => entry?.apiVersion ?? []);
  const apiVersion =
    versions.find((version) => catalog.find(version, live.kind)) ?? live.apiVersion;
  const next = [
    withFields(own ?? emptyEntry(manager, 'Apply', apiVersion), ours.union(removed)),
    ...others.map((entry) => withFields(entry, entry.fields.withoutSubtrees(removed))),
  ].filter(({ fields }) => !fields.isEmpty);
  if (!removed.isEmpty) next.push(...keeperOfAnnotations(live, manifest, next));
  const isSame = next.length === entries.length && next.every((entry) => entries.includes(entry));
  // The server takes an empty list as an order to stop tracking ownership.
  return isSame || next.length === 0 ? undefined : { entries: next, held };
}

/**
 * What stays with another manager. A client-side writer also owns the defaults that it caused. It
 * has to let go of them, or a probe's default period would keep the probe from being removed.
 */
function restOf(
  entry: ManagedEntry,
  earlier: readonly EarlierApply[],
  taken: FieldSet,
  held: FieldSet,
): FieldSet {
  if (!earlier.some(({ owners }) => owners.includes(entry))) return entry.fields;
  const rest = entry.fields.difference(taken);
  // The entry that the server makes up may hold anybody's fields.
  if (entry.manager === UNKNOWN_WRITER) return rest;
  if (earlier.some((one) => one.entry === entry)) return rest.intersection(held);
  const hasMadeSpec = entry.fields.at(fieldStep('spec')).overlaps(taken.at(fieldStep('spec')));
  return hasMadeSpec ? rest.withoutSubtrees(SPEC).union(rest.intersection(held)) : rest;
}

/**
 * When an apply removes the last annotation that has an owner, the server also removes the unowned
 * ones, such as a webhook's. This gives them an owner, so that they outlast the old tool's record.
 */
function keeperOfAnnotations(
  live: Resource,
  manifest: ValueMap,
  entries: readonly ManagedEntry[],
): ManagedEntry[] {
  if (getIn(manifest, ['metadata', 'annotations']) !== undefined) return [];
  const unowned = FieldSet.unionOf(Object.keys(live.annotations).map(annotationField)).difference(
    fieldsOf(entries),
  );
  const isNamed = entries.some((entry) => entry.manager === UNKNOWN_WRITER);
  if (unowned.isEmpty || isNamed) return [];
  return [withFields(emptyEntry(UNKNOWN_WRITER, 'Update', live.apiVersion), unowned)];
}

/** A quick test that spares most objects the decoding of their entries. */
function mayNeedMigration(live: Resource, manager: string): boolean {
  return (
    Object.keys(live.annotations).some((key) => key === LAST_APPLIED || key.startsWith(RECORD)) ||
    appliedFields(live.value, manager)?.fields['f:status'] !== undefined ||
    listAt(live.value, ...MANAGED_FIELDS).some(
      (entry) =>
        child(entry, 'manager') === (child(entry, 'operation') === 'Apply' ? KUBECTL : manager),
    )
  );
}

function emptyEntry(
  manager: string,
  operation: ManagedEntry['operation'],
  apiVersion: string,
): ManagedEntry {
  const header = { manager, operation, apiVersion };
  const value = { ...header, fieldsType: 'FieldsV1' };
  return { ...header, subresource: '', time: '', fields: FieldSet.EMPTY, value };
}
