import { error, type Resource, type Result } from '../../krm/index.ts';
import {
  checkDueAtOnce,
  DELETION_TIMESTAMP,
  managedEntries,
  type SchemaCatalog,
} from '../../kube/index.ts';
import type { Value, ValueMap } from '../../value/index.ts';
import { checkOwnership, type InventoryPolicy } from '../inventory/inventory.ts';
import { Field } from './field.ts';
import { foreignController, withOwnerUids } from './owners.ts';
import { checkReading, type Target } from './targets.ts';
import { isBlank, withoutNulls } from './zero-values.ts';

export interface PrepareSettings {
  readonly catalog: SchemaCatalog;
  /** Live objects by `refKey`, for the uids of owners. */
  readonly objects: ReadonlyMap<string, Resource>;
  readonly manager: string;
  /** Whether a manifest's status is written. */
  readonly status: boolean;
  readonly inventoryPolicy: InventoryPolicy;
  readonly now: Date;
}

/** A manifest as it is written, by an apply or by a patch. */
export interface Prepared {
  /** Without its status. */
  readonly manifest: ValueMap;
  /** Undefined if there is none to write. */
  readonly status: Value | undefined;
  readonly root: Field;
}

/** Gives undefined, and adds the reason to `results`, if the object must not be written. */
export function prepareManifest(
  target: Target,
  live: Resource | undefined,
  settings: PrepareSettings,
  results: Result[],
): Prepared | undefined {
  const resolved = withOwnerUids(target, settings.objects, results);
  if (results.length > 0) return undefined;
  const refusal = live && refusalToWrite(target, resolved, live, settings);
  if (refusal !== undefined) return void results.push(refusal);

  const { catalog, manager } = settings;
  const kind = catalog.find(target.ref.apiVersion, target.ref.kind);
  const root = Field.rootOf({
    schema: kind?.schema,
    isBuiltIn: kind?.isCustom === false,
    objectMeta: catalog.objectMeta,
    manager,
    entries: () => (live === undefined ? [] : managedEntries(live.value)),
  });
  const { status = null, ...manifest } = withoutNulls(resolved, root) as ValueMap;
  // Generators print a status of zeros, which nobody means to write.
  const hasStatus = settings.status && !isBlank(status, root.isBuiltIn);
  return { manifest, status: hasStatus ? status : undefined, root };
}

function refusalToWrite(
  target: Target,
  manifest: ValueMap,
  live: Resource,
  { inventoryPolicy, now }: PrepareSettings,
): Result | undefined {
  const { item } = target;
  if (live.text(DELETION_TIMESTAMP)) {
    return error('terminating', 'is being deleted; apply again when it is gone', item);
  }
  const controller = foreignController(live.value, manifest);
  if (controller !== undefined) {
    const message = `is controlled by ${controller}; change it through its controller, or name that in the manifest's ownerReferences`;
    return error('controlled-by-another', message, item);
  }
  return (
    checkReading(target, live) ??
    checkOwnership(target, live, inventoryPolicy) ??
    checkDueAtOnce(live, item, now)
  );
}
