import { join } from 'node:path';
import { isEncrypted, type Resource } from '../../krm/index.ts';
import { groupBy, InputError } from '../../value/index.ts';
import type { Encoding } from '../../yaml/index.ts';
import { ModeLimits } from './file-modes.ts';
import { fileText } from './file-text.ts';
import { isManifestName, isNeverRead } from './find-files.ts';
import type { ManifestFile } from './manifest-file.ts';
import type { Workspace } from './workspace.ts';

export interface FileChange {
  /** The file's path from the rendered folder, with `/` between folders. */
  readonly path: string;
  /** The same path with the rendered folder before it, as messages show it. */
  readonly file: string;
  /** The text that was read. Undefined for a new file. */
  readonly before: string | undefined;
  /** The text to write. Undefined for a file to delete. */
  readonly after: string | undefined;
  readonly encoding: Encoding;
  /** The only permission bits that the file may have afterwards. */
  readonly modeLimit: number;
}

/**
 * What must change on disk for the folder to hold exactly these items. Files that gain a resource
 * come first, so that a run cut short can leave a moved resource twice but never lose it.
 */
export function changesFor(workspace: Workspace, items: readonly Resource[]): FileChange[] {
  const byPath = groupBy(items, ({ origin }) => origin.location?.path ?? '');
  const modes = new ModeLimits(workspace);
  const gaining: FileChange[] = [];
  const others: FileChange[] = [];
  for (const path of new Set([...workspace.files.keys(), ...byPath.keys()])) {
    const original = workspace.files.get(path);
    const had = original?.resources ?? [];
    const has = byPath.get(path) ?? [];
    if (had.length === has.length && had.every((item, index) => item === has[index])) continue;
    if (had.length === 0) requireReadablePath(workspace, path, has);
    const after = fileText(path, has, original);
    if (after === original?.text) continue;
    requireStillDecryptable(workspace.fileOf(path), original, after);
    const origins = new Set(had.map(({ origin }) => origin));
    const change = {
      path,
      file: workspace.fileOf(path),
      before: original?.text,
      after,
      encoding: original?.encoding ?? 'utf-8',
      modeLimit: modes.limitFor(had, has, after ?? ''),
    };
    (has.some(({ origin }) => !origins.has(origin)) ? gaining : others).push(change);
  }
  return [...gaining, ...others];
}

/** The files to create under `folder` so that it holds these items, each laid out as its original. */
export function copiesFor(
  folder: string,
  items: readonly Resource[],
  workspace: Workspace | undefined,
): FileChange[] {
  const modes = new ModeLimits(workspace);
  const byPath = groupBy(items, ({ origin }) => origin.location?.path ?? '');
  return [...byPath].map(([path, resources]) => {
    const original = workspace?.files.get(path);
    const after = fileText(path, resources, original);
    requireStillDecryptable(join(folder, path), original, after);
    return {
      path,
      file: join(folder, path),
      before: undefined,
      after,
      encoding: original?.encoding ?? 'utf-8',
      modeLimit: modes.limitFor([], resources, after ?? ''),
    };
  });
}

/** SOPS keeps one checksum for all the documents of a file. */
function requireStillDecryptable(
  file: string,
  original: ManifestFile | undefined,
  after: string | undefined,
): void {
  if (after === original?.text || !original?.resources.some(isEncrypted)) return;
  throw new InputError('a step would change this file, and SOPS could then not decrypt it', {
    file,
  });
}

/** Refuses a path that runs do not read. A resource there would be lost, and might overwrite a file. */
function requireReadablePath(
  workspace: Workspace,
  path: string,
  [item]: readonly Resource[],
): void {
  const refusal = (why: string): InputError =>
    new InputError(`${String(item)} cannot be written to "${path}", because ${why}`);
  if (!isManifestName(path)) throw refusal('it is not named .yaml, .yml or .json');
  if (isNeverRead(path)) throw refusal('that folder is never read');
  if (workspace.packageOf(path)?.ignores(path)) throw refusal('.krmignore hides it');
  if (workspace.files.get(path)?.notices.length) throw refusal('that file is no manifest');
}
