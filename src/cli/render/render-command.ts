import type { Command } from '@commander-js/extra-typings';
import { examples, shared } from '../options.ts';
import { runRender } from './render.ts';
import { commandThatRunsSteps } from './shared-flags.ts';

export function addRenderCommand(program: Command): void {
  commandThatRunsSteps(program, 'render')
    .description('Run the pipelines of kpt packages, and write the files that change.')
    .argument(
      '[folders...]',
      'Packages, or folders that hold packages. The default is the package in the current folder.',
    )
    .addOption(shared.set())
    .option('--allow-exec', 'Let a Kptfile run executables and modules on this machine.')
    .option('--allow-network', 'Give containers the network.')
    .addHelpText(
      'after',
      examples(
        'preapply render my-package --diff',
        'preapply render packages/ --check --format github',
        'preapply render my-package --set tag=v2 -o manifests | kubectl apply -f -',
      ),
    )
    .action(runRender);
}
