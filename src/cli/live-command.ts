import { InvalidArgumentError, Option, type Command } from '@commander-js/extra-typings';
import { splitList } from '../krm/option.ts';
import { checkDnsLabel } from '../kube/names.ts';
import { examples } from './options.ts';

const DIRECTORY = 'a kpt package, which is rendered but not written, or a folder of manifests';
const MAX_CONCURRENCY = 256;
const MAX_TIMEOUT_SECONDS = 3600;

export function addLiveCommand(program: Command): void {
  const live = program
    .command('live')
    .description('plan against a cluster, apply, take over fields and sweep what has expired')
    .addHelpText(
      'after',
      examples('preapply live plan my-package', 'preapply live apply my-package'),
    );
  const load = () => import('./live.ts');

  clusterCommand(
    live,
    'snapshot',
    'print what the cluster has for these manifests, as a ClusterSnapshot',
    [
      'preapply live snapshot my-package > snapshot.yaml',
      'preapply eval create-or-patch my-package --fn-config snapshot.yaml -o unwrap',
    ],
  )
    .argument('<dir>', DIRECTORY)
    .addOption(allowExec())
    .option('--show-secrets', "include Secrets' values")
    .option('--manager <name>', "write it as spec.manager, for use as a function's config")
    .action(async (dir, flags) => (await load()).runSnapshot(dir, flags));

  clusterCommand(live, 'plan', 'show the fields that an apply would change', [
    'preapply live plan my-package --context prod -o plan.yaml',
  ])
    .argument('<dir>', DIRECTORY)
    .addOption(allowExec())
    .option('-o, --output <file>', 'save the ApplyPlan, readable only by you')
    .addOption(manager())
    .addOption(noAdopt())
    .action(async (dir, flags) => (await load()).runPlan(dir, flags));

  clusterCommand(live, 'apply', 'create or patch each object with the least write; never deletes', [
    'preapply live apply my-package --dry-run',
    'preapply live apply plan.yaml',
  ])
    .argument('<dir|plan>', `${DIRECTORY}, or a saved plan`)
    .addOption(allowExec())
    .option('--dry-run', 'let the server check each write and store nothing')
    .addOption(manager())
    .addOption(noAdopt())
    .action(async (path, flags) => (await load()).runApply(path, flags));

  clusterCommand(live, 'take-over', "hand kubectl's fields to one server-side-apply manager", [
    'preapply live take-over my-package --manager platform --dry-run',
  ])
    .argument('<dir>', DIRECTORY)
    .addOption(allowExec())
    .requiredOption('--manager <name>', 'the --field-manager that will apply the whole manifests')
    .option('--from <managers>', "more managers to take from, besides kubectl's", words)
    .option('--keep <paths>', 'more fields to hold back, such as spec.type', words)
    .option('--across-versions', 'also take entries of other API versions')
    .option('--dry-run', 'show what the next apply would lose, and store nothing')
    .action(async (dir, flags) => (await load()).runTakeOver(dir, flags));

  clusterCommand(
    live,
    'sweep',
    'list the objects whose time to live has passed',
    ['preapply live sweep', 'preapply live sweep --delete --namespace previews'],
    'look only in this namespace (default: the whole cluster)',
  )
    .option('--delete', 'delete them')
    .option(
      '--include-kinds <kinds>',
      'let these protected kinds expire too, such as PersistentVolumeClaim',
      words,
    )
    .action(async (flags) => (await load()).runSweep(flags));

  clusterCommand(
    live,
    'schemas',
    "save the cluster's OpenAPI documents, for validate --schemas",
    ['preapply live schemas schemas/', 'preapply validate manifests/ --schemas schemas/'],
    'has no effect here',
  )
    .argument('<out>', 'the folder to write them to')
    .action(async (out, flags) => (await load()).runSchemas(out, flags));
}

function clusterCommand(
  live: Command,
  name: string,
  description: string,
  commands: string[],
  namespaceHelp = "for manifests that name none (default: the context's)",
) {
  return live
    .command(name)
    .description(description)
    .option(
      '--kubeconfig <file>',
      "default: $KUBECONFIG, ~/.kube/config or the pod's service account",
    )
    .option('--context <name>', 'default: the current context')
    .option('-n, --namespace <name>', namespaceHelp, namespaceName)
    .option(
      '--concurrency <count>',
      'the most requests at once (default: 16)',
      upTo(MAX_CONCURRENCY),
    )
    .option(
      '--request-timeout <seconds>',
      'the longest wait for one answer (default: 30)',
      upTo(MAX_TIMEOUT_SECONDS),
    )
    .addHelpText('after', examples(...commands));
}

const allowExec = () => new Option('--allow-exec', "run the pipeline's exec steps");
const manager = () =>
  new Option('--manager <name>', 'the field manager of the writes (default: preapply)');
const noAdopt = () =>
  new Option(
    '--no-adopt',
    'leave a matching object that something else made unwritten, and so untracked',
  );

function words(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitList(text)];
}

/** An empty name, as an unset variable leaves it, must not widen a sweep to the whole cluster. */
function namespaceName(name: string): string {
  const problem = checkDnsLabel(name);
  if (problem !== undefined) throw new InvalidArgumentError(`A namespace ${problem}.`);
  return name;
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from 1 to ${most}.`);
  };
}
