import { InvalidArgumentError, type Command } from '@commander-js/extra-typings';
import { clusterCommand, words } from './cluster-command.ts';

export function addSweepCommand(live: Command): void {
  clusterCommand(
    live,
    'sweep',
    'List the objects whose time to live has passed.',
    ['preapply live sweep', 'preapply live sweep --delete --namespace previews'],
    'Look only in this namespace. The default is the whole cluster.',
  )
    .option('--delete', 'Delete the expired objects too.')
    .option('--kinds <kinds>', 'Sweep only these kinds, such as Namespace,Job.', someWords)
    .option(
      '--include-kinds <kinds>',
      'Let these protected kinds expire too, such as PersistentVolumeClaim.',
      words,
    )
    .option(
      '--ignore-kinds <kinds>',
      'Delete although these kinds or API groups cannot be listed, since none of their objects needs to stay.',
      words,
    )
    .action(async (flags) => (await import('./sweep.ts')).runSweep(flags));
}

/** An empty list, as an unset variable leaves it, must not widen a sweep to every kind. */
function someWords(text: string, earlier: string[] | undefined): string[] {
  if (words(text).length === 0) throw new InvalidArgumentError('Name at least one kind.');
  return words(text, earlier);
}
