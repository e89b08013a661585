import { InvalidArgumentError, type Command } from '@commander-js/extra-typings';
import { collect, examples, shared } from '../options.ts';

export function addValidateCommand(program: Command): void {
  program
    .command('validate')
    .description(
      'Check, without a cluster, whether the API server would accept everything that a repository deploys.',
    )
    .argument('<paths...>', 'Give a repository, folders, files, or "-" for standard input.')
    .option(
      '--against <revision|path>',
      'Check each object as an update of its version in this git revision, folder or ClusterSnapshot.',
    )
    .option(
      '--kubernetes-version <version>',
      'Check against this Kubernetes release, such as 1.33. The default is the newest that preapply knows.',
    )
    .option(
      '--feature-gates <gates>',
      "Declare the cluster's feature gates, such as ImageVolume=true.",
      collect,
    )
    .option(
      '--runtime-config <apis>',
      'Declare the APIs that the cluster turns on, such as resource.k8s.io/v1beta2=true.',
      collect,
    )
    .option(
      '--schemas <path|url>',
      "Use these CRDs, a cluster's OpenAPI documents, or a kubeconform catalog. May be repeated.",
      collect,
    )
    .option(
      '--exclude <glob>',
      'Leave out these files and folders, as .gitignore would. May be repeated.',
      collect,
    )
    .option(
      '--skip <kind|code>',
      'Do not check this kind, or do not report results with this code. May be repeated.',
      collect,
    )
    .option(
      '--var <name=value>',
      'Give a value to a ${NAME} placeholder that the repository does not define. May be repeated.',
      variable,
    )
    .option('--strict', 'Fail on warnings, and on whatever could not be checked.')
    .option('-q, --quiet', 'Print only errors.')
    .option(
      '--allow-network',
      'Let kustomize and Helm fetch remote bases, charts and dependencies.',
    )
    .option('--allow-exec', 'Let builds run kustomize plugins, executables and containers.')
    .option(
      '--build-timeout <seconds>',
      'Stop a build that takes longer than this. The default is 120.',
    )
    .addOption(shared.format())
    .addHelpText(
      'after',
      `\nA .preapply.yaml at the top of the repository can hold the same settings.\n${examples(
        'preapply validate .',
        'preapply validate . --against origin/main',
        'preapply validate manifests/ --schemas crds/ --strict',
        'kustomize build overlays/prod | preapply validate - --format sarif',
      )}`,
    )
    .action(async (paths, flags) => (await import('./validate.ts')).runValidate(paths, flags));
}

function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Use NAME=VALUE.');
  return { ...earlier, [name]: value };
}
