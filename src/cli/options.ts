import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { DEFAULT_FUNCTION_TIMEOUT_SECONDS, type ContainerOptions } from '../render/index.ts';
import type { Format } from '../report/index.ts';

const FORMATS = ['text', 'json', 'sarif', 'junit', 'github'] as const satisfies Format[];
const PULL_POLICIES = new Map<string, ContainerOptions['pullPolicy']>([
  ['always', 'always'],
  ['ifnotpresent', 'missing'],
  ['never', 'never'],
]);
/** About the longest delay that `setTimeout` takes. */
const MAX_TIMEOUT_SECONDS = 2_000_000;

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${command}`).join('\n')}`;
}

/** Gathers the values of a flag that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The flags that several commands share. Their types are inferred, as the parser needs them. */
export const shared = {
  set: () =>
    new Option(
      '--set <name=value>',
      'Give a setter (a name in a "# kpt-set:" comment) another value for this run. May be repeated.',
    ).argParser((pair, earlier: Record<string, string> | undefined): Record<string, string> => {
      const equals = pair.indexOf('=');
      if (equals < 1) throw new InvalidArgumentError('Use NAME=VALUE.');
      return { ...earlier, [pair.slice(0, equals)]: pair.slice(equals + 1) };
    }),
  noBuiltins: () =>
    new Option(
      '--no-builtins',
      "Run the functions of kpt's catalog in containers, not inside preapply.",
    ),
  imagePrefix: () =>
    new Option(
      '--image-prefix <prefix>',
      "Put this registry path before an image name that has no slash. The default is KPT_IMAGE_PREFIX, or else kpt's catalog.",
    ),
  quiet: () => new Option('-q, --quiet', 'Print only warnings, errors and the steps that fail.'),
  verbose: () =>
    new Option(
      '--verbose',
      'Print every info line. By default, repeated ones are only counted.',
    ).conflicts('quiet'),
  format: () =>
    new Option('--format <format>', 'Report the results in this format.')
      .choices(FORMATS)
      .default('text'),
  output: () =>
    new Option(
      '-o, --output <where>',
      'Leave the files alone. Print "manifests" (what can be applied), "unwrap" (every resource) or "stdout" (a ResourceList), or write to a new folder.',
    ).argParser((where) => {
      if (where !== '') return where;
      throw new InvalidArgumentError('Use manifests, stdout, unwrap or a folder.');
    }),
  diff: () =>
    new Option('--diff', 'Show what would change, and write nothing.').conflicts('output'),
  check: () =>
    new Option('--check', 'Fail if a file would change, and write nothing.').conflicts('output'),
  resultsDir: () =>
    new Option('--results-dir <dir>', "Save each step's results in this folder, as results.yaml."),
  pullPolicy: () =>
    new Option(
      '--image-pull-policy <policy>',
      'Pull images Always, IfNotPresent (the default) or Never.',
    ).argParser((policy) => {
      const known = PULL_POLICIES.get(policy.toLowerCase());
      if (known === undefined) {
        throw new InvalidArgumentError('Use Always, IfNotPresent or Never.');
      }
      return known;
    }),
  timeout: () =>
    new Option('--fn-timeout <seconds>', 'Stop an executable or container after this long.')
      .default(DEFAULT_FUNCTION_TIMEOUT_SECONDS)
      .argParser((text) => {
        if (Number(text) > 0 && Number(text) <= MAX_TIMEOUT_SECONDS) return Number(text);
        throw new InvalidArgumentError('Use a number of seconds above 0.');
      }),
  // This has no effect. It is accepted so that a kpt command line runs as it is.
  truncateOutput: () => new Option('--truncate-output [boolean]').hideHelp(),
};
