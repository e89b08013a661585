import type { ReadyStep, Resource, Step } from '../krm/index.ts';
import { InputError } from '../value/index.ts';
import { readConfigFile } from './evaluate.ts';
import { allPackages, type PackageFolder } from './package/find-files.ts';
import { readPipeline } from './package/kptfile.ts';
import type { Workspace } from './package/workspace.ts';
import { NeedsProgram, requireContainerRuntime, type PreparedFunction } from './run/programs.ts';
import type { RunOptions } from './run/run-options.ts';
import { prepareFunction } from './run/prepare-function.ts';

export interface PreparedStep extends ReadyStep, PreparedFunction {
  /** Its config before any step has run. Undefined if it has none, or an earlier step makes it. */
  readonly initialConfig: Resource | undefined;
}

/** Each package's mutators and then its validators. */
export type Pipelines = ReadonlyMap<PackageFolder, readonly PreparedStep[]>;

/**
 * Finds the function of every step in these packages and their subpackages. Throws an `InputError`
 * if a Kptfile is faulty or a step could not run.
 */
export async function preparePipelines(
  workspace: Workspace,
  tops: readonly PackageFolder[],
  options: RunOptions,
): Promise<Pipelines> {
  const pipelines = new Map<PackageFolder, PreparedStep[]>();
  for (const folder of tops.flatMap(allPackages)) {
    pipelines.set(folder, await preparePipeline(workspace, folder, options));
  }
  await requireContainerRuntime([...pipelines.values()].flat());
  return pipelines;
}

async function preparePipeline(
  workspace: Workspace,
  folder: PackageFolder,
  options: RunOptions,
): Promise<PreparedStep[]> {
  const { mutators, validators } = readPipeline(workspace, folder);
  const { prefix } = folder;
  const packages = {
    top: workspace.top,
    prefixOf: (path: string) => workspace.packageOf(path)?.prefix ?? prefix,
  };
  const configOf = (step: Step, items: readonly Resource[]): Resource | undefined =>
    step.config(items, prefix, (path) => readConfigFile(workspace.fileOf(path)));
  const items = allPackages(folder).flatMap((inner) => workspace.resources(inner));

  const prepared: PreparedStep[] = [];
  for (const step of [...mutators, ...validators]) {
    const initialConfig = unlessRefused(() => configOf(step, items));
    const found = await prepareFunction(
      step.ref,
      { prefix, packages },
      options,
      initialConfig,
    ).catch((problem: unknown) => {
      throw atStep(step, problem);
    });
    prepared.push({
      ...step,
      ...found,
      prefix,
      initialConfig,
      isValidator: validators.includes(step),
      config: (current) => configOf(step, current),
      place: step.settings.place,
    });
  }
  return prepared;
}

function unlessRefused<T>(find: () => T): T | undefined {
  try {
    return find();
  } catch (problem) {
    if (problem instanceof InputError) return undefined;
    throw problem;
  }
}

/** Places a refusal at the step's line in its Kptfile, unless it names a file of its own. */
function atStep({ settings }: Step, problem: unknown): unknown {
  if (!(problem instanceof InputError) || problem.place.file !== undefined) return problem;
  const { reason, place } = settings.refusal(problem.reason);
  return problem instanceof NeedsProgram
    ? new NeedsProgram(reason, place)
    : new InputError(reason, place);
}
