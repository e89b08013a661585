import type { Command } from '@commander-js/extra-typings';
import { shared } from '../options.ts';

/** A command with the flags that `render` and `eval` share: what becomes of the output, and how steps run. */
export function commandThatRunsSteps(program: Command, name: 'render' | 'eval') {
  return program
    .command(name)
    .addOption(shared.output())
    .addOption(shared.diff())
    .addOption(shared.check())
    .addOption(shared.format())
    .addOption(shared.resultsDir())
    .addOption(shared.quiet())
    .addOption(shared.verbose())
    .addOption(shared.noBuiltins())
    .addOption(shared.imagePrefix())
    .addOption(shared.pullPolicy())
    .addOption(shared.timeout())
    .addOption(shared.truncateOutput());
}
