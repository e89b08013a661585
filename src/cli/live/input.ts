import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Resource } from '../../krm/index.ts';
import {
  folderInput,
  isFolder,
  manifestPaths,
  NeedsProgram,
  readText,
  render,
  streamInput,
} from '../../render/index.ts';
import { InputError } from '../../value/index.ts';
import { Exit } from '../exit.ts';
import { runOptionsOf, type RunFlags } from '../render/run-flags.ts';
import { StepLog } from '../render/step-log.ts';
import { readStdin, STDIN } from '../streams.ts';

export interface InputFlags extends RunFlags {
  /** False for `--no-render`. */
  readonly render?: boolean;
}

/** Whether a path names one stream of documents: standard input, a file or a pipe. */
export function isStream(path: string): boolean {
  return path === '-' || (existsSync(path) && !isFolder(path));
}

/**
 * The resources in a folder, a file or standard input. A folder's packages are rendered in memory.
 * If a step fails, this prints why, sets the exit code and gives undefined.
 */
export async function readInput(
  path: string,
  flags: InputFlags,
): Promise<readonly Resource[] | undefined> {
  if (flags.set !== undefined && (flags.render === false || isStream(path))) {
    throw new InputError('--set needs a package to render, so give a folder and no --no-render');
  }
  if (path === '-') return readStream(readStdin().text, STDIN);
  await refuseKustomization(path);
  if (isStream(path)) return readStream(readText(path).text, path);

  const log = new StepLog({ showsResults: true });
  try {
    const read = await log.during('reading', async () =>
      flags.render === false
        ? { ...(await folderInput(path)), passed: true }
        : render(path, { ...runOptionsOf(flags), allowPlainFolder: true, onStep: log.onStep }),
    );
    log.results(read.notices);
    if (read.passed) return read.resources;
  } catch (problem) {
    if (problem instanceof NeedsProgram) log.results(problem.steps);
    throw problem;
  }
  process.exitCode = Exit.findings;
  return undefined;
}

/** No resources at all are what a failed `kustomize build` or `helm template` leaves. */
function readStream(text: string, file: string): readonly Resource[] {
  const { resources } = streamInput(text, file);
  if (resources.length > 0) return resources;
  throw new InputError('there are no resources in it; did the command that made it fail?', {
    file,
  });
}

/** The files beside a kustomization are its raw material: patches, and objects without their final names. */
async function refuseKustomization(path: string): Promise<void> {
  const files = isStream(path) ? [path] : await manifestPaths([path]);
  const folders = isStream(path) ? [] : new Set([path, ...files.map((file) => dirname(file))]);
  const file =
    files.find((one) => /^(kustomization\.ya?ml|Kustomization)$/.test(basename(one))) ??
    [...folders].map((folder) => join(folder, 'Kustomization')).find(existsSync);
  if (file === undefined) return;
  throw new InputError(
    'a kustomization must be built first, as in "kustomize build DIR | preapply live plan -"',
    { file },
  );
}
