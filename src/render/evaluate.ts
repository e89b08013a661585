import {
  enclosingList,
  locationOf,
  Resource,
  runSteps,
  withoutAliasedHostKeys,
  withoutHostAnnotations,
  type FunctionRef,
  type Selection,
} from '../krm/index.ts';
import { InputError } from '../value/index.ts';
import { parseManifest, readText, requireType } from './package/manifest-file.ts';
import { EnclosingPackages } from './package/outside.ts';
import { isFolder } from './package/paths.ts';
import { locate, placeNewItems } from './package/placement.ts';
import { Workspace } from './package/workspace.ts';
import { Rendering, type Input } from './rendering.ts';
import { prepareFunction } from './run/prepare-function.ts';
import { requireContainerRuntime } from './run/programs.ts';
import { withDefaults, type RunOptions } from './run/run-options.ts';

/** One function with its config, on the resources that it selects. */
export interface Evaluation extends Selection {
  readonly ref: FunctionRef;
  readonly config: Resource;
  /** Edits the output once the function has run, as `--save` does to add its step. */
  readonly finish?: (items: readonly Resource[]) => readonly Resource[];
}

/** Runs one function over everything that was read, subpackages included, in memory. */
export async function evaluate(
  read: () => Promise<Input>,
  { config, finish, ...step }: Evaluation,
  given: RunOptions,
): Promise<Rendering> {
  const options = withDefaults(given);
  const { run, container } = await prepareFunction(step.ref, { prefix: '' }, options, config);
  await requireContainerRuntime([{ ref: step.ref, container }]);
  const input = await read();
  const ready = { ...step, prefix: '', run, isValidator: false, config: () => config };
  const outside = input.workspace && new EnclosingPackages(input.workspace).outside('');
  const { items, reports } = await runSteps([ready], input.resources, { ...options, outside });
  const placed = input.workspace ? placeNewItems(items, '') : items;
  return new Rendering(input, finish?.(placed) ?? placed, reports);
}

/** Reads a folder, or one file. */
export async function folderInput(path: string): Promise<Input> {
  const workspace = isFolder(path) ? await Workspace.read([path]) : Workspace.readFile(path);
  return { workspace, resources: workspace.resources(), notices: workspace.notices };
}

/** Reads manifests, a list, or a ResourceList whose items say which files they belong in. */
export function streamInput(text: string, file: string): Input {
  const { resources, notices } = parseManifest({ text, encoding: 'utf-8' }, { file });
  const unmarked = resources.map((item) => {
    const location = locationOf(item.value);
    if (location === undefined) return item;
    const origin = { ...item.origin, location: locate('', location, item) };
    return new Resource(withoutHostAnnotations(withoutAliasedHostKeys(item.value)), origin);
  });
  unmarked.forEach(requireType);
  // In a file, a document that is no resource stays where it is. From a stream it would be lost.
  const [stray] = notices;
  if (stray) throw new InputError('this is not a Kubernetes resource', stray.place);
  return { resources: unmarked, notices: [] };
}

export function readConfigFile(file: string): Resource {
  const { resources } = streamInput(readText(file).text, file);
  const config = enclosingList(resources) ?? (resources.length === 1 ? resources[0] : undefined);
  if (config !== undefined) return config;
  throw new InputError('a config file must hold exactly one resource', { file });
}
