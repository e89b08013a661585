import { defineFunction, option, warning } from '../../src/krm/index.ts';
import { parseManagerName, refKey } from '../../src/kube/index.ts';
import {
  DEFAULT_MANAGER,
  planFromSnapshot,
  planWrite,
  reportingSnapshotFaults,
  snapshotAmong,
  TARGET_CODES,
  targetsAmong,
  withInventories,
} from '../../src/plan/index.ts';
import { InputError } from '../../src/value/index.ts';

export const createOrPatchFunction = defineFunction({
  name: 'create-or-patch',
  summary:
    'Compares manifests with a snapshot of the cluster, and plans the smallest patch for each.',
  description: `\
It works out, with no network, what controller-runtime's \`CreateOrPatch\` would write for each manifest.
It needs a ClusterSnapshot, which \`preapply live snapshot\` prints, among the resources or as the config.
It leaves the manifests as they are, and adds an ApplyPlan that \`preapply live apply\` can carry out. The
plan holds the values of the Secrets that it writes, so do not commit it.

\`\`\`shell
preapply live snapshot my-package > snapshot.yaml
preapply eval create-or-patch my-package --fn-config snapshot.yaml -o unwrap > plan.yaml
preapply live apply plan.yaml
\`\`\`

Each manifest gets one of controller-runtime's results: \`created\`, \`unchanged\`, \`updated\`,
\`updatedStatus\` or \`updatedStatusOnly\`. An update is a JSON merge patch that names the resourceVersion,
so it fails if the object has changed since the snapshot.

A patch keeps the fields and list items that others have set. Defaults that the server filled in, and
values that it normalised, do not count as differences. A null means "not set" in a built-in kind, and is
a value in a custom resource.

A field is removed if it has left the manifest since the last write, unless somebody else has set it
since. The last \`kubectl apply\` counts as such a write. So if a manifest is only a part of an object,
give it a \`manager\` of its own.

The function refuses an object that another controller owns. If the package has an inventory, it also
refuses an object that belongs to another inventory.`,
  example: { manager: 'platform' },
  options: {
    manager: option.parsed(
      'text',
      'Write as this field manager.',
      parseManagerName,
      DEFAULT_MANAGER,
    ),
    adopt: option.flag(
      'Record the applied fields on an object that another tool made, even if nothing differs, so that fields you drop later are removed.',
    ),
    status: option.flag(
      "Also write the manifests' status, which is otherwise left to controllers.",
    ),
  },
  dataKinds: ['ClusterSnapshot'],
  codes: {
    planned: 'This counts the manifests that got each result.',
    ...TARGET_CODES,
    'controlled-by-another': 'The live object has a controller that the manifest does not name.',
    'unknown-owner': 'An owner reference has no uid, and the snapshot does not have that owner.',
    terminating: 'The live object is being deleted.',
    'other-inventory': 'The live object belongs to the inventory of another package.',
    'due-at-once': 'A new TTL would make an existing object due at once.',
    'apply-time-mutation':
      'A manifest takes values from other objects, which only `live apply` can do.',
    'not-captured': 'The snapshot did not look for an object, which is planned as created.',
    'not-adopted': 'An object matches its manifest, but has no record of the fields that it sets.',
    'field-kept': 'A field that left the manifest stays, because another manager has set it.',
    'unreadable-record': 'The record of applied fields cannot be read, so nothing is removed.',
    'record-too-large': "The record of applied fields does not fit among an object's annotations.",
  },
  run: ({ items, config, configResource, now }) =>
    reportingSnapshotFaults(items, () => {
      const snapshot = snapshotAmong(items, configResource);
      if (snapshot === undefined) {
        throw new InputError(
          'a ClusterSnapshot is needed, as an item or as the config; "preapply live snapshot" prints one',
        );
      }
      const { objects, absent } = snapshot;
      const { items: marked, inventories } = withInventories(items);
      const { targets, results, catalog } = targetsAmong(marked, snapshot);
      // Without an inventory it is a tool for patches, which may be meant for anybody's object.
      const inventoryPolicy = inventories.length > 0 ? 'adopt' : 'force-adopt';
      const planned = targets.map((target) => {
        const key = refKey(target.ref);
        if (!objects.has(key) && !absent.has(key)) {
          const message = 'the snapshot did not look for it; if it exists, the plan stops as stale';
          results.push(warning('not-captured', message, target.item));
        }
        return planWrite(target, objects.get(key), {
          ...config,
          catalog,
          objects,
          inventoryPolicy,
          now,
        });
      });
      const header = {
        name: 'create-or-patch',
        cluster: snapshot.cluster,
        manager: config.manager,
      };
      return planFromSnapshot(items, header, [{ results }, ...planned]);
    }),
});
