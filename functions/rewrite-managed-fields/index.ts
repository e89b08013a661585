import {
  defineFunction,
  error,
  info,
  option,
  summarise,
  type FunctionOutput,
  type Resource,
  type Result,
} from '../../src/krm/index.ts';
import { MANAGED_FIELDS, parseManagerName } from '../../src/kube/index.ts';
import {
  describeTakeOver,
  effectUnknown,
  invalidEntries,
  planTakeOvers,
  reportingSnapshotFaults,
  SHOW_FLAG_HINT,
  snapshotAmong,
  takeOver,
  TARGET_CODES,
  type TakeOverOptions,
} from '../../src/plan/index.ts';

export const rewriteManagedFields = defineFunction({
  name: 'rewrite-managed-fields',
  summary: 'Moves objects from kubectl apply to server-side apply, or strips their managedFields.',
  description: `\
Kubernetes records in \`metadata.managedFields\` which tool, or field manager, set each field. After you
move from plain \`kubectl apply\` to server-side apply, kubectl still owns the fields that it set. Such a
field stays when you drop it from the manifest, and conflicts when you change it.

The default mode, \`take-over\`, solves both. It merges the Update entries of \`kubectl\`, \`kubectl-*\` and
your \`manager\` into one Apply entry for that manager. It leaves alone \`kubectl-rollout\` and the entries
of subresources such as \`scale\` and \`status\`. Some fields would do harm if the next apply removed them,
so it takes these only if the manifest sets them: replicas, finalizers, owner references, a claim's
volume and storage class, a volume's claim, and a Secret's type and keys.

You can give it either of two inputs:

- Objects exported with \`kubectl get --show-managed-fields\` are rewritten in place. Resources without
  \`managedFields\` pass through unchanged.
- Manifests, with a ClusterSnapshot from \`preapply live snapshot\` among them or as the config, stay as
  they are. The function adds an ApplyPlan for \`preapply live apply\`, whose patches apply only if the
  objects have not changed since. It lists each field that the next apply will remove or reset.`,
  example: { manager: 'platform' },
  options: {
    mode: option.choice(
      "`take-over` gives kubectl's fields to `manager`. `strip` removes managedFields, so that an export can be applied.",
      ['take-over', 'strip'],
    ),
    manager: option.parsed(
      'text',
      'Name the `--field-manager` that will apply the whole manifest. `take-over` needs it.',
      parseManagerName,
    ),
    from: option.list(
      'Take the fields of these managers too, such as `before-first-apply` or `helm`.',
    ),
    keep: option.list(
      'Leave these fields with their old owner too. Give dotted paths such as `spec.type`.',
    ),
    acrossVersions: option.flag(
      'Also take entries that were written at another API version. This is safe if both versions give the fields the same names.',
    ),
  },
  dataKinds: ['ClusterSnapshot'],
  codes: {
    'taken-over': "An object's fields move to the manager.",
    'held-back': 'A field stays with its old owner, because losing it would do harm.',
    'effect-unknown': 'Without manifests, what the next apply removes cannot be listed.',
    'other-api-version': 'An entry is left because it belongs to another API version.',
    'next-apply-removes':
      'The manifest lacks a taken field, so the next apply removes or resets it.',
    'next-apply-defaults': 'The next apply resets fields to the defaults that they have already.',
    'scaled-elsewhere':
      'The manifest sets a number of replicas that differs from what an autoscaler or `kubectl scale` set.',
    'string-data':
      "Server-side apply does not remove a key that is dropped from a Secret's stringData.",
    'duplicate-env': 'Server-side apply refuses a container that repeats a variable.',
    'not-in-cluster': 'A manifest has no live object, so there is nothing to take.',
    planned: 'This counts the objects that need a takeover and those that do not.',
    ...TARGET_CODES,
    'no-managed-fields': 'An object was read without `--show-managed-fields`.',
    'invalid-managed-fields': 'The server would ignore or drop an entry.',
  },
  run({ items, config, configResource }) {
    const { mode, manager } = config;
    if (mode === 'strip') {
      return { items: items.map((item) => item.with(MANAGED_FIELDS, undefined)), results: [] };
    }
    if (manager === undefined) {
      const message = 'manager: take-over needs the --field-manager of your server-side applies';
      return { items, results: [error('invalid-config', message, configResource)] };
    }
    const options = { ...config, manager };
    return reportingSnapshotFaults(items, () => {
      const snapshot = snapshotAmong(items, configResource);
      return snapshot ? planTakeOvers(items, snapshot, options) : rewriteInPlace(items, options);
    });
  },
});

function rewriteInPlace(items: readonly Resource[], options: TakeOverOptions): FunctionOutput {
  const results: Result[] = [];
  const rewritten = items.map((item) => {
    if (item.get(MANAGED_FIELDS) === undefined) return item;
    try {
      const outcome = takeOver(item, undefined, options);
      for (const result of describeTakeOver(outcome, options.manager, item)) results.push(result);
      const list = outcome.entries?.map(({ value }) => value);
      return list === undefined ? item : item.with(MANAGED_FIELDS, list);
    } catch (problem) {
      results.push(invalidEntries(problem, item));
      return item;
    }
  });
  if (rewritten.some((item, index) => item !== items[index])) {
    results.push(effectUnknown(options.manager));
  }
  const bare = items.find(
    (item) => item.get(['metadata', 'uid']) !== undefined && item.get(MANAGED_FIELDS) === undefined,
  );
  if (bare !== undefined) results.push(info('no-managed-fields', SHOW_FLAG_HINT, bare));
  const isRoutine = ({ severity }: Result): boolean => severity === 'info';
  const faults = results.filter((result) => !isRoutine(result));
  return { items: rewritten, results: [...faults, ...summarise(results.filter(isRoutine))] };
}
