import { Command, CommanderError } from '@commander-js/extra-typings';
import { BUILTINS } from '../../functions/index.ts';
import { VERSION } from '../krm/index.ts';
import { Exit } from './exit.ts';
import { examples } from './options.ts';
import { addEvalCommand } from './render/eval-command.ts';
import { addRenderCommand } from './render/render-command.ts';
import { addValidateCommand } from './validate/validate-command.ts';

/** The command line. An action sets `process.exitCode`. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const program = new Command('preapply')
    .description(
      'Render kpt packages without containers, check manifests offline, and apply them to a cluster.',
    )
    .version(VERSION, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Show this help.')
    .helpCommand('help [command]', 'Show the help of a command.')
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText(
      'after',
      examples('preapply render my-package --diff', 'preapply validate manifests/'),
    );
  // Defining a command takes a few milliseconds, so a run defines only the one that it names.
  const isNamed = ['render', 'eval', 'validate', 'live'].includes(args[0] ?? '');
  const needs = (command: string): boolean => !isNamed || args[0] === command;
  if (needs('render')) addRenderCommand(program);
  if (needs('eval')) addEvalCommand(program, args);
  if (needs('validate')) addValidateCommand(program);
  if (needs('live')) (await import('./live/live-command.ts')).addLiveCommand(program);
  // This only gives `fn` its help. main.ts runs it without loading the argument parser.
  program
    .command('fn')
    .description(
      'Run as a function that kpt or kustomize calls, with a ResourceList on stdin and stdout.',
    )
    .argument(
      '<name>',
      `Give a TypeScript or JavaScript file, or one of ${[...BUILTINS.keys()].join(', ')}.`,
    )
    .addHelpText(
      'after',
      examples(
        'preapply fn annotate-expiry --help',
        'kpt fn eval my-package --exec "preapply fn annotate-expiry" -- ttl=7d',
      ),
    )
    .action((_name, _options, command) => command.help({ error: true }));

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (problem) {
    if (!(problem instanceof CommanderError)) throw problem;
    process.exitCode = problem.exitCode === 0 ? Exit.success : Exit.badInput;
  }
}
