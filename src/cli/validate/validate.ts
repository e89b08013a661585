import { error, hasErrors, hostFacts, warning } from '../../krm/index.ts';
import {
  isTerminal,
  paintFor,
  printable,
  Progress,
  textReport,
  type Format,
} from '../../report/index.ts';
import {
  checkBuilds,
  findBuilds,
  loadPreviousState,
  reportOf,
  REPOSITORY_CODES,
  withoutExcluded,
  type CheckedBuild,
  type Deployed,
} from '../../repository/index.ts';
import { InputError } from '../../value/index.ts';
import { Exit } from '../exit.ts';
import { printReport } from '../print-report.ts';
import { print, readStdin, say, STDIN } from '../streams.ts';
import { settingsFor, type Choices, type Permissions, type RunSettings } from './settings.ts';
import { forPeople, summary } from './summary.ts';

/** In a log, where no line can be redrawn, a long run says this often how far it is. */
const LOG_EVERY_MS = 15_000;

export interface ValidateFlags extends Choices, Permissions {
  readonly format: Format;
}

export async function runValidate(paths: readonly string[], flags: ValidateFlags): Promise<void> {
  const settings = await settingsFor(paths, flags);
  const { checked, others } = await check(paths, settings);
  const report = reportOf(checked);
  const results = [...report.results];
  const hasCause = results.some(({ code }) => /^(bad-input|build-failed|not-built)$/.test(code));
  if (checked.every(({ resources }) => resources.length === 0) && !hasCause) {
    const severe = settings.check.strict ? error : warning;
    results.push(severe('no-resources', 'there is no resource to check'));
  }

  if (flags.format === 'text') {
    const isRepository = checked.some(({ build }) => build.name !== undefined);
    print(textReport(forPeople(results, { ...settings, isRepository }), paintFor('stdout')));
  } else await printReport(flags.format, { ...report, results, codes: REPOSITORY_CODES });
  if (!settings.quiet) say(summary(checked, others));
  if (hasErrors(results.filter(({ code }) => code === 'bad-input'))) {
    process.exitCode = Exit.badInput;
  } else if (hasErrors(results)) process.exitCode = Exit.findings;
}

async function check(
  paths: readonly string[],
  settings: RunSettings,
): Promise<{ checked: CheckedBuild[]; others: number }> {
  const progress = settings.quiet ? undefined : new Progress();
  let loggedAt = Date.now();
  const onProgress = (status: string): void => {
    progress?.show(status);
    if (!progress || Date.now() - loggedAt < LOG_EVERY_MS || isTerminal('stderr')) return;
    say(`${printable(status)}\n`);
    loggedAt = Date.now();
  };
  try {
    const stdin = { file: STDIN, read: readStdin };
    const building = { ...settings.build, onProgress };
    const deployed = await findBuilds({ paths, stdin }, building);
    if (paths.includes('-')) refuseHosts(deployed);
    const previous =
      settings.against === undefined
        ? undefined
        : await (
            await loadPreviousState()
          ).readPreviousState(settings.against, paths, deployed.builds, building);
    progress?.clear();
    const all = await checkBuilds(deployed, { ...settings.check, previous, onProgress });
    const { isExcluded } = settings.build;
    const checked = isExcluded ? all.map((one) => withoutExcluded(one, isExcluded)) : all;
    return { checked, others: deployed.others };
  } finally {
    progress?.clear();
  }
}

/**
 * Refuses to run as a function of kpt or kustomize, which show themselves by numbering the items.
 * This command prints no items, and kpt would take that as an order to delete them all.
 */
function refuseHosts({ builds }: Deployed): void {
  const piped = builds
    .flatMap(({ resources }) => resources)
    .filter(({ origin }) => origin.source?.document.file === STDIN);
  if (piped.every(({ value }) => hostFacts(value, 'id').length === 0)) return;
  throw new InputError('as a function of kpt or kustomize, run "preapply fn validate"');
}
