import { relative, resolve, sep } from 'node:path';
import { error, writeResources, type Result } from '../../krm/index.ts';
import {
  isWithin,
  manifestsAmong,
  NeedsProgram,
  uninterrupted,
  writeResultsFile,
  type FileChange,
  type Rendering,
  type RunOptions,
} from '../../render/index.ts';
import {
  count,
  loadDiff,
  paintFor,
  refusalResult,
  type Format,
  type Report,
} from '../../report/index.ts';
import { InputError } from '../../value/index.ts';
import { Exit } from '../exit.ts';
import { printReport } from '../print-report.ts';
import { print, printParts, say } from '../streams.ts';
import { nameOf, StepLog } from './step-log.ts';

export interface OutputFlags {
  readonly output?: string;
  readonly diff?: boolean;
  readonly check?: boolean;
  readonly format: Format;
  readonly resultsDir?: string;
  readonly quiet?: boolean;
  readonly verbose?: boolean;
}

/** The values of `--output` that print the resources. Any other value names a folder. */
const PRINTED_OUTPUTS = new Set<string | undefined>(['stdout', 'unwrap', 'manifests']);

type Run = (onStep: RunOptions['onStep']) => Promise<Rendering>;

/** Runs a render or eval, and does with its outcome what the flags ask. */
export async function present(flags: OutputFlags, run: Run): Promise<void> {
  const { output, diff, format } = flags;
  const isReported = format !== 'text';
  if (isReported && (diff || PRINTED_OUTPUTS.has(output))) {
    throw new InputError(`--format ${format} needs stdout for itself; use --results-dir here`);
  }
  const omitsNotes = format === 'github' || format === 'sarif';
  const log = new StepLog({ ...flags, showsResults: omitsNotes ? 'notes' : !isReported });
  try {
    const report = await runAndDeliver(flags, run, log);
    if (isReported) await printReport(format, report);
  } catch (problem) {
    const steps = problem instanceof NeedsProgram ? problem.steps : [];
    log.results(steps);
    // A CI job expects a report even when the input was refused.
    if (isReported && problem instanceof InputError) {
      await printReport(format, { results: steps.length > 0 ? steps : [refusalResult(problem)] });
    }
    throw problem;
  }
}

async function runAndDeliver(flags: OutputFlags, run: Run, log: StepLog): Promise<Report> {
  const rendering = await log.during('reading', () => run(log.onStep));
  log.results(rendering.notices);
  if (flags.resultsDir !== undefined) writeResultsFile(flags.resultsDir, rendering);

  const summary = rendering.isWritable ? await deliver(rendering, flags, log) : 'nothing written';
  const stale = flags.check ? staleFiles(rendering) : [];
  log.results(stale);
  const steps = rendering.steps.filter(({ exitCode }) => exitCode === 0).map(nameOf);
  const failures = rendering.steps.length - steps.length;
  const verdict = rendering.passed
    ? `${count(steps.length, 'step')} passed`
    : `${failures === 1 ? 'a step' : count(failures, 'step')} failed`;
  if (!flags.quiet || !rendering.passed) say(`${verdict}; ${summary}\n`);
  if (!rendering.passed || stale.length > 0) process.exitCode = Exit.findings;
  return { results: [...rendering.results, ...stale], steps };
}

/** Writes, prints or compares the output, and says in a few words what came of that. */
async function deliver(
  rendering: Rendering,
  { output, diff, check }: OutputFlags,
  log: StepLog,
): Promise<string> {
  if (output !== undefined) {
    // A failed pipeline's output must not reach `kubectl apply`, even if it may be saved in place.
    if (!rendering.passed) return 'nothing written';
    const resources =
      output === 'manifests' ? manifestsAmong(rendering.resources) : rendering.resources;
    if (output === 'stdout') print(rendering.toResourceList());
    else if (PRINTED_OUTPUTS.has(output)) print(writeResources(resources));
    else await log.during('writing', () => uninterrupted(() => rendering.writeTo(output)));
    return `${count(resources.length, 'resource')} written`;
  }
  const changes = await log.during('editing', () => rendering.changes);
  if (diff) {
    const { diffParts } = await loadDiff();
    const paint = paintFor('stdout');
    for (const change of changes.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
      printParts(diffParts({ ...change, path: patchPath(change) }, paint));
    }
  }
  if (diff || check) return `${count(changes.length, 'file')} would change`;
  await log.during(`writing ${count(changes.length, 'file')}`, () =>
    uninterrupted(() => rendering.write()),
  );
  return `${count(changes.length, 'file')} changed`;
}

/** A file's name in a diff. It begins at the current folder if it can, where `git apply` looks. */
function patchPath({ file, path }: FileChange): string {
  return isWithin(resolve(file), process.cwd()) ? relative('.', file).replaceAll(sep, '/') : path;
}

function staleFiles({ changes }: Rendering): Result[] {
  return changes.map(({ file, before, after }) => {
    const verb = before === undefined ? 'create' : after === undefined ? 'delete' : 'change';
    const message = `a render would ${verb} this file; run it and commit the result`;
    return { ...error('not-rendered', message), place: { file } };
  });
}
