import { Option, type Command } from '@commander-js/extra-typings';
import { BUILTINS } from '../../../functions/index.ts';
import { collect, examples } from '../options.ts';
import { commandThatRunsSteps } from './shared-flags.ts';

/** `args` is the whole command line, since the parser does not tell which words came after `--`. */
export function addEvalCommand(program: Command, args: readonly string[]): void {
  const command = commandThatRunsSteps(program, 'eval')
    .summary('Run one function on a folder or a file, or on stdin with "-".')
    .description(
      `Run one function on a folder or a file, or on stdin with "-". The function's config follows "--", and "preapply fn NAME --help" lists its keys.\n\nThe name is a TypeScript or JavaScript file, or one of ${[...BUILTINS.keys()].join(', ')}.`,
    )
    .usage('[options] <name> [path|-] [-- key=value...]')
    .argument('[words...]')
    .option('-i, --image <image>', 'Run this image in place of a named function.')
    .addOption(
      new Option('--tag <tag>', "Use this tag in place of the image's own.").conflicts('exec'),
    )
    .addOption(
      new Option('--exec <command>', 'Run this executable in place of a named function.').conflicts(
        'image',
      ),
    )
    .option(
      '--fn-config <file>',
      "Read the function's config from this file, in place of key=value.",
    )
    .addOption(
      new Option('-s, --save', 'Add the step to the Kptfile as well.').conflicts([
        'output',
        'diff',
        'check',
      ]),
    )
    .addOption(
      new Option(
        '-t, --type <type>',
        'With --save, add the step to the mutators or to the validators.',
      ).choices(['mutator', 'validator'] as const),
    )
    .option('--network', 'Give the container the network.')
    .option(
      '--mount <mount>',
      'Mount storage in the container. It is read-only unless rw=true.',
      collect,
    )
    .option('-e, --env <variable>', 'Pass KEY or KEY=value to the container.', collect)
    .option('--as-current-user', 'Run the container as you, not as nobody.');
  for (const [side, verb] of [
    ['match', 'Select only'],
    ['exclude', 'Leave out'],
  ]) {
    for (const field of ['api-version', 'kind', 'name', 'namespace']) {
      command.option(`--${side}-${field} <value>`, `${verb} resources with this ${field}.`);
    }
    for (const field of ['labels', 'annotations']) {
      command.option(
        `--${side}-${field} <key=value>`,
        `${verb} resources with these ${field}.`,
        collect,
      );
    }
  }
  command
    .addHelpText(
      'after',
      examples(
        'preapply eval annotate-expiry my-package --match-kind Deployment -- ttl=7d',
        'kubectl get deploy -o yaml --show-managed-fields | preapply eval rewrite-managed-fields - -o unwrap -- mode=strip',
      ),
    )
    .action(async (words, flags) => {
      const configCount = args.includes('--') ? args.length - args.indexOf('--') - 1 : 0;
      const positional = words.slice(0, words.length - configCount);
      const { runEval } = await import('./eval.ts');
      await runEval(positional, words.slice(positional.length), flags);
    });
}
