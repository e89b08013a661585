import { Option, type Command } from '@commander-js/extra-typings';
import { checkDnsLabel, checkDnsSubdomain, checkLabelValue } from '../../kube/index.ts';
import { examples } from '../options.ts';
import { clusterCommand, words } from './cluster-command.ts';
import { applyingCommand, checkedBy, liveOptions, packageCommand } from './live-options.ts';
import { addSweepCommand } from './sweep-command.ts';

export function addLiveCommand(program: Command): void {
  const live = program
    .command('live')
    .description('Plan and apply changes to a cluster, and delete what is no longer wanted.')
    .addHelpText(
      'after',
      examples('preapply live plan my-package', 'preapply live apply my-package --wait'),
    );
  addInit(live);
  addPlan(live);
  addApply(live);
  addDestroy(live);
  addTakeOver(live);
  addSweepCommand(live);
  addSnapshot(live);
  addSchemas(live);
}

function addInit(live: Command): void {
  const fileName = (name: string): string | undefined =>
    /^[^/\\]+\.ya?ml$/.test(name) ? undefined : 'must be a name that ends in .yaml';
  live
    .command('init')
    .description(
      'Add an inventory, which lists what the package has applied. --prune and destroy need one.',
    )
    .argument('[dir]', 'A package, or a folder of manifests.', '.')
    .option(
      '--name <name>',
      'Give the inventory (a ResourceGroup) this name instead of a generated one.',
      checkedBy(checkDnsSubdomain),
    )
    .option(
      '-n, --namespace <name>',
      'Keep the inventory in this namespace. The default is the one that all the manifests use, or else "default".',
      checkedBy(checkDnsLabel),
    )
    .option(
      '--inventory-id <id>',
      'Mark the objects with this ID instead of a generated one.',
      checkedBy(checkLabelValue),
    )
    .option(
      '--rg-file <name>',
      'Write the inventory to this file.',
      checkedBy(fileName),
      'resourcegroup.yaml',
    )
    .option('--force', 'Replace that file if it exists.')
    .addHelpText('after', examples('preapply live init my-package'))
    .action(async (dir, flags) => (await import('./live-init.ts')).runInit(dir, flags));
}

function addPlan(live: Command): void {
  applyingCommand(live, 'plan', 'Show what an apply would change, as the server sees it.', [
    'preapply live plan my-package --context prod --prune -o plan.yaml',
    'kustomize build overlays/prod | preapply live plan - --exit-code',
  ])
    .option(
      '-o, --output <file>',
      'Save the plan for "live apply", in a file that only you can read.',
    )
    .addOption(
      new Option('--format <format>', 'Print the plan in this format.')
        .choices(['text', 'json'] as const)
        .default('text' as const),
    )
    .option('--verbose', 'Show long values in full, and the fields of new objects too.')
    .option('--exit-code', 'Exit with 1 if anything would change.')
    .addOption(new Option('--destroy', 'Plan a destroy instead of an apply.').conflicts('prune'))
    .action(async (path, flags) => (await import('./live-plan.ts')).runPlan(path, flags));
}

function addApply(live: Command): void {
  const commands = [
    'preapply live apply my-package --prune --wait',
    'preapply live apply plan.yaml',
  ];
  applyingCommand(
    live,
    'apply',
    'Apply each object that differs from the cluster, with server-side apply.',
    commands,
    ' A file may also be a saved plan.',
  )
    .addOption(liveOptions.dryRun())
    .option('--wait', 'Wait until each object is ready, and each pruned one is gone.')
    .addOption(liveOptions.timeout())
    .action(async (path, flags) => (await import('./live-apply.ts')).runApply(path, flags));
}

function addDestroy(live: Command): void {
  packageCommand(
    live,
    'destroy',
    "Delete every object that a package's inventory lists, and then the inventory.",
    ['preapply live destroy my-package --dry-run'],
  )
    .addOption(liveOptions.dryRun())
    .option('--wait', 'Wait until each object is gone.')
    .addOption(liveOptions.timeout())
    .addOption(liveOptions.includeKinds())
    .addOption(liveOptions.ignoreKinds())
    .action(async (path, flags) =>
      (await import('./live-apply.ts')).runApply(path, { ...flags, destroy: true }),
    );
}

function addTakeOver(live: Command): void {
  packageCommand(
    live,
    'take-over',
    'Move objects to server-side apply: give all the fields that kubectl owns, manual edits included, to one field manager.',
    ['preapply live take-over my-package --manager platform --dry-run'],
  )
    .addOption(
      liveOptions
        .manager('Name the field manager that will apply the whole manifests.')
        .makeOptionMandatory(),
    )
    .option('--from <managers>', 'Take the fields of these managers too, such as helm.', words)
    .option('--keep <paths>', 'Leave these fields with their old owner, such as spec.type.', words)
    .option('--across-versions', 'Also take fields that were written at other API versions.')
    .option('--dry-run', 'Show which fields the next apply would remove, and change nothing.')
    .action(async (path, flags) => (await import('./live.ts')).runTakeOver(path, flags));
}

function addSnapshot(live: Command): void {
  packageCommand(
    live,
    'snapshot',
    'Print the live objects of these manifests, as a ClusterSnapshot that functions can read.',
    [
      'preapply live snapshot my-package > snapshot.yaml',
      'preapply eval create-or-patch my-package --fn-config snapshot.yaml -o unwrap',
    ],
  )
    .option('--show-secrets', 'Include the values of Secrets.')
    .addOption(
      liveOptions.manager("Write this name as spec.manager, for use as a function's config."),
    )
    .action(async (path, flags) => (await import('./live.ts')).runSnapshot(path, flags));
}

function addSchemas(live: Command): void {
  clusterCommand(
    live,
    'schemas',
    "Save the cluster's OpenAPI documents, for validate --schemas.",
    ['preapply live schemas schemas/', 'preapply validate manifests/ --schemas schemas/'],
    'This has no effect here.',
  )
    .argument('<out>', 'The folder to write them to.')
    .action(async (out, flags) => (await import('./live.ts')).runSchemas(out, flags));
}
