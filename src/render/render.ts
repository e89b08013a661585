import { runSteps, type Resource, type StepReport } from '../krm/index.ts';
import { addTo } from '../value/index.ts';
import { allPackages, type PackageFolder } from './package/find-files.ts';
import { readRenderSettings } from './package/kptfile.ts';
import { outermostPackages, partToRender, requirePackage } from './package/outermost.ts';
import { EnclosingPackages } from './package/outside.ts';
import { placeNewItems } from './package/placement.ts';
import { Workspace } from './package/workspace.ts';
import { preparePipelines, type Pipelines } from './pipelines.ts';
import { Rendering } from './rendering.ts';
import { withDefaults, type RunOptions } from './run/run-options.ts';
import { SetterOverrides } from './setters.ts';

export interface RenderOptions extends RunOptions {
  /** Values that replace those of `apply-setters` steps for this run. An unknown name is an error. */
  readonly setters?: Readonly<Record<string, string>>;
  /** Whether to pass over the manifests that are in no package. By default they are in the output. */
  readonly packagesOnly?: boolean;
  /** Whether a folder that holds no package at all is read as it is. By default it is an error. */
  readonly allowPlainFolder?: boolean;
}

/**
 * Runs the pipelines of every package in or below these folders, in memory. A step that fails ends
 * its package's run and is reported. Input that cannot be used throws an `InputError`.
 */
export async function render(
  folders: string | readonly string[],
  given: RenderOptions = {},
): Promise<Rendering> {
  const options = withDefaults(given);
  const workspace = await Workspace.read([folders].flat(), (found, folder) => {
    if (!given.allowPlainFolder) requirePackage(found, folder);
    return partToRender(found, { keepsLooseFiles: !given.packagesOnly });
  });
  const tops = workspace.roots.flatMap(outermostPackages);
  // Every Kptfile is checked before anything runs.
  const pipelines = await preparePipelines(workspace, tops, options);
  const overrides = new SetterOverrides(given.setters ?? {}, pipelines, (folder) =>
    workspace.resources(folder),
  );
  const read = (folder: PackageFolder): Resource[] => overrides.into(workspace.resources(folder));

  const resources = workspace.roots
    .filter((root) => !tops.includes(root))
    .flatMap((root) => workspace.resources(root));
  const shared = { ...options, read, enclosing: new EnclosingPackages(workspace) };
  const runs = [];
  for (const top of tops) {
    runs.push(await renderPackage(top, workspace, overrides.pipelines, shared));
  }
  const input = { workspace, resources: workspace.resources(), notices: workspace.notices };
  return new Rendering(
    input,
    [...resources, ...overrides.outOf(runs.flatMap(({ items }) => items))],
    runs.flatMap(({ reports }) => reports),
    runs.every(({ isWritable }) => isWritable),
  );
}

interface PackageOptions extends RunOptions {
  readonly read: (folder: PackageFolder) => Resource[];
  readonly enclosing: EnclosingPackages;
}

interface PackageRun {
  readonly items: readonly Resource[];
  readonly reports: readonly StepReport[];
  /** True after a pass, and after a failure if the Kptfile asks for its output all the same. */
  readonly isWritable: boolean;
}

/** Runs the pipelines of one package and its subpackages, in kpt's order. */
async function renderPackage(
  top: PackageFolder,
  workspace: Workspace,
  pipelines: Pipelines,
  { onStep, read, enclosing }: PackageOptions,
): Promise<PackageRun> {
  const { parentsFirst, savesOnFailure } = readRenderSettings(workspace, top);
  const itemsByPackage = new Map(allPackages(top).map((folder) => [folder, read(folder)]));
  const visibleFrom = parentsFirst ? allPackages : childrenFirst;
  const itemsOf = (folders: PackageFolder[]): Resource[] =>
    folders.flatMap((folder) => itemsByPackage.get(folder) ?? []);
  const reports: StepReport[] = [];
  let passed = true;

  for (const folder of parentsFirst ? breadthFirst(top) : childrenFirst(top)) {
    const steps = pipelines.get(folder) ?? [];
    if (steps.length === 0) continue;
    const visible = visibleFrom(folder);
    const ran = await runSteps(steps, itemsOf(visible), {
      onStep,
      outside: enclosing.outside(folder.prefix),
      afterStep: (items) => placeNewItems(items, folder.prefix),
    });
    for (const inner of visible) itemsByPackage.delete(inner);
    for (const item of ran.items) {
      // A parent gets each subpackage's output in its order; a subpackage gets only its own items.
      const owner = parentsFirst ? workspace.packageOf(item.origin.location?.path ?? '') : folder;
      addTo(itemsByPackage, owner ?? folder, item);
    }
    reports.push(...ran.reports);
    passed = reports.at(-1)?.exitCode === 0;
    if (!passed) break;
  }
  return { items: itemsOf(visibleFrom(top)), reports, isWritable: passed || savesOnFailure };
}

function childrenFirst(folder: PackageFolder): PackageFolder[] {
  return [...folder.subpackages.flatMap(childrenFirst), folder];
}

function breadthFirst(root: PackageFolder): PackageFolder[] {
  const queue = [root];
  for (const folder of queue) queue.push(...folder.subpackages);
  return queue;
}
