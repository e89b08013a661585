import { join } from 'node:path';
import { groupBy } from '../krm/group-by.ts';
import type { Resource } from '../krm/resource.ts';
import type { Encoding } from '../yaml/encoding.ts';
import { InputError } from '../yaml/input-error.ts';
import { fileText } from './file-text.ts';
import { isManifestName } from './find-files.ts';
import type { Workspace } from './workspace.ts';

export interface FileChange {
  /** Relative to the rendered folder, with `/`. */
  readonly path: string;
  /** With the folder, as messages show it. */
  readonly file: string;
  /** Undefined for a new file. */
  readonly before: string | undefined;
  /** Undefined for a file to delete. */
  readonly after: string | undefined;
  readonly encoding: Encoding;
}

/**
 * What must change on disk for the folder to hold exactly these items. Files that gain a resource
 * come first, so that a run cut short can leave a moved resource twice but never lose it.
 */
export function changesFor(workspace: Workspace, items: readonly Resource[]): FileChange[] {
  const byPath = groupBy(items, ({ origin }) => origin.location?.path ?? '');
  const [gaining, others]: [FileChange[], FileChange[]] = [[], []];
  for (const path of new Set([...workspace.files.keys(), ...byPath.keys()])) {
    const original = workspace.files.get(path);
    const [had, has] = [original?.resources ?? [], byPath.get(path) ?? []];
    if (had.length === has.length && had.every((item, index) => item === has[index])) continue;
    if (original === undefined) requireVisible(workspace, path, has);
    const after = fileText(path, has, original);
    if (after === original?.text) continue;
    const origins = new Set(had.map(({ origin }) => origin));
    const change = {
      path,
      file: join(workspace.top, path),
      before: original?.text,
      after,
      encoding: original?.encoding ?? 'utf-8',
    };
    (has.some(({ origin }) => !origins.has(origin)) ? gaining : others).push(change);
  }
  return [...gaining, ...others];
}

/** A resource in a file that the next run does not read would be lost to it. */
function requireVisible(workspace: Workspace, path: string, [item]: readonly Resource[]): void {
  const isIgnored = workspace.packageOf(path).ignores(path);
  if (isManifestName(path) && !isIgnored) return;
  const why = isIgnored ? '.krmignore hides it' : 'it is not named .yaml, .yml or .json';
  throw new InputError(`${String(item)} cannot be written to "${path}", because ${why}`);
}
