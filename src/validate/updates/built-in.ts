// The update of a built-in kind.
import { hasErrors, type Resource, type Result } from '../../krm/index.ts';
import {
  isSecret,
  MINORS,
  REDACTED,
  Release,
  withoutStringData,
  type KindSchema,
} from '../../kube/index.ts';
import { child, equal, getIn, mapOf, type ValueMap } from '../../value/index.ts';
import { Findings, isReadable } from '../findings.ts';
import { ObjectValidator } from '../object-validator.ts';
import { isSet } from '../rules/vocabulary/index.ts';
import { asCreated, storedForm } from '../stored/index.ts';
import { isLive, withoutStatus, type Replacement, type Update, type Verdict } from '../update.ts';
import { Change, type ChangeContext } from './change.ts';
import { PREPARATIONS, serverMetadata, UPDATE_RULES } from './kinds/index.ts';
import { merge } from './merge.ts';
import { lastApplied } from './ownership.ts';

const LEFT_OVER =
  '; it is a default in the stored object, which an apply does not remove, so patch it away first';

const errorsIn = (results: readonly Result[]): Result[] =>
  results.filter(({ severity }) => severity === 'error');

/** A fault is the same one after its list item has moved. */
const keyOfFault = ({ field = [], message }: Result): string =>
  JSON.stringify([field.filter((step) => typeof step === 'string'), message]);

/** A manifest that no release accepts never reached a cluster, so its repair is no update. */
async function wasStored(
  old: Resource,
  kind: KindSchema,
  validator: ObjectValidator,
): Promise<boolean> {
  if (isLive(old)) return true;
  const results = await validator.check(old, kind);
  if (!hasErrors(results) || !isReadable(results)) return !hasErrors(results);
  for (const minor of MINORS.filter((one) => one < validator.release.minor)) {
    const release = new Release({ kubernetesVersion: `1.${minor}` });
    if (!hasErrors(await new ObjectValidator(validator.catalog, release).check(old, kind))) {
      return true;
    }
  }
  return false;
}

/** A snapshot may hide a Secret's values, which are then taken to be unchanged. */
function withRedactedFrom(old: Resource, manifest: Resource): ValueMap {
  if (!isSecret(old)) return old.value;
  const { data } = withoutStringData(manifest.value);
  const entries = Object.entries(old.map(['data'])).map(([key, value]) => [
    key,
    value === REDACTED ? (child(data, key) ?? '') : value,
  ]);
  return { ...old.value, data: Object.fromEntries(entries) };
}

/**
 * Whether a manifest is as it was, as most are in a pull request. Applying it again changes
 * nothing, unless it undoes what the server added to a Pod or a Job when it created them.
 */
const isReapplied = ({ old, resource, kind }: Replacement): boolean =>
  kind.kind !== 'Pod' && kind.kind !== 'Job' && !isLive(old) && equal(old.value, resource.value);

/** Only admission reads the two states, so they are made on demand. */
function unchanged(make: () => ValueMap): Update {
  let object: ValueMap | undefined;
  return {
    get before() {
      return (object ??= make());
    },
    get after() {
      return this.before;
    },
  };
}

export async function checkBuiltInUpdate(
  { old, resource, kind }: Replacement,
  validator: ObjectValidator,
  find: ChangeContext['find'],
): Promise<Verdict> {
  const asNew = await validator.check(resource, kind);
  const isComparable = old.apiVersion === resource.apiVersion && isReadable(asNew);
  if (!isComparable) return { results: asNew };
  const { release } = validator;
  if (!hasErrors(asNew) && isReapplied({ old, resource, kind })) {
    return { results: asNew, update: unchanged(() => asCreated(old.value, kind, release)) };
  }
  if (!(await wasStored(old, kind, validator))) return { results: asNew };

  const { schema } = kind;
  const stored = (value: ValueMap): ValueMap => storedForm(value, schema, release);
  const before = isLive(old)
    ? stored(withRedactedFrom(old, resource))
    : asCreated(old.value, kind, release);
  const applied = isLive(old) ? lastApplied(old, resource.value) : old.value;
  const merged = mapOf(merge(before, applied, withoutStatus(resource.value), schema));
  const prepared = PREPARATIONS.get(kind.kind)?.(stored(merged), before) ?? merged;
  const update = { before, after: stored(prepared) };

  const findings = new Findings(resource);
  findings.addAll(asNew.filter(({ severity }) => severity !== 'error'));
  const faultsOf = async (value: ValueMap): Promise<Result[]> =>
    errorsIn(await validator.check(resource.withValue(value), kind, update));
  const written = new Set(errorsIn(asNew).map(keyOfFault));
  const faults = await faultsOf(prepared);
  const inherited = new Set(faults.length === 0 ? [] : (await faultsOf(before)).map(keyOfFault));
  for (const fault of faults) {
    const { field = [], message } = fault;
    const isWritten = written.has(keyOfFault(fault));
    if (inherited.has(keyOfFault(fault))) {
      if (isWritten) findings.addTolerated(message, field);
    } else if (isWritten || applied !== undefined) {
      // Without a record of what was applied, only the manifest's own faults are certain.
      const isLeftOver =
        !isWritten && resource.get(field) === undefined && isSet(getIn(merged, field));
      findings.addAll([
        { ...fault, resource, message: isLeftOver ? message + LEFT_OVER : message },
      ]);
    }
  }

  const context = { findings, schema, release, isLive: isLive(old), find };
  const change = new Change(before, update.after, context);
  serverMetadata(change, resource);
  UPDATE_RULES.get(kind.kind)?.(change);
  return { results: findings.distinct(), update };
}
