import { InvalidArgumentError, Option, type Command } from '@commander-js/extra-typings';
import { parseManagerName, type NameCheck } from '../../kube/index.ts';
import { INVENTORY_POLICIES } from '../../plan/index.ts';
import { InputError } from '../../value/index.ts';
import { shared } from '../options.ts';
import { clusterCommand, words } from './cluster-command.ts';

/** A subcommand of `live` that reads manifests, with the flags that say how they are rendered. */
export function packageCommand(
  live: Command,
  name: string,
  description: string,
  commands: string[],
  more = '',
) {
  return clusterCommand(
    live,
    name,
    description,
    commands,
    'Use this namespace for manifests that have none, refuse those that have another, and delete nothing in another.',
  )
    .argument(
      '<path>',
      `Give a folder, a file, or - for standard input. A package is rendered in memory first.${more}`,
    )
    .option('--no-render', 'Take the files as they are, without running any pipeline.')
    .addOption(shared.set())
    .option('--allow-exec', "Run the pipeline's exec steps.")
    .addOption(shared.noBuiltins())
    .addOption(shared.imagePrefix());
}

/** The same with the flags that decide what an apply does, which a plan must know too. */
export function applyingCommand(...args: Parameters<typeof packageCommand>) {
  const policy =
    'Say which existing objects the package may claim: only its own (strict), also those in no inventory (adopt, the default), or any (force-adopt).';
  return packageCommand(...args)
    .option(
      '--prune',
      'Delete the objects that are no longer in the package, if the apply succeeds.',
    )
    .addOption(liveOptions.includeKinds())
    .addOption(liveOptions.ignoreKinds())
    .addOption(new Option('--inventory-policy <policy>', policy).choices(INVENTORY_POLICIES))
    .addOption(liveOptions.manager())
    .option('--status', "Also write the manifests' status.")
    .option(
      '--no-adopt',
      'Leave an object that another tool made untouched, if it already matches its manifest.',
    );
}

export const liveOptions = {
  manager: (description = 'Write as this field manager. The default is preapply.') =>
    new Option('--manager <name>', description).argParser(managerName),
  includeKinds: () =>
    new Option(
      '--include-kinds <kinds>',
      'Delete these protected kinds too, such as PersistentVolumeClaim.',
    ).argParser(words),
  ignoreKinds: () =>
    new Option(
      '--ignore-kinds <kinds>',
      'Go on deleting even if objects of these kinds or API groups cannot be listed to check for protection.',
    ).argParser(words),
  dryRun: () => new Option('--dry-run', 'Let the server check each write, and change nothing.'),
  timeout: () =>
    new Option(
      '--timeout <seconds>',
      'Give up once all the waiting has taken this long. The default is 300.',
    ).argParser((text) => {
      if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
      throw new InvalidArgumentError('Use a number of seconds above 0.');
    }),
};

/** A parser for a flag whose value must pass one of the server's checks of names. */
export function checkedBy(check: NameCheck): (text: string) => string {
  return (text) => {
    const problem = text === '' ? 'must not be empty' : check(text);
    if (problem !== undefined) throw new InvalidArgumentError(`It ${problem}.`);
    return text;
  };
}

function managerName(name: string): string {
  if (name === '') throw new InputError('--manager must not be empty');
  return parseManagerName(name);
}
