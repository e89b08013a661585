import { Command } from '@commander-js/extra-typings';

/** The command line. An action sets `process.exitCode`, and imports its work only when it runs. */
export function createProgram(): Command {
  return new Command('preapply').exitOverride();
}
