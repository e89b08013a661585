import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError, memoise, sha256 } from '../../value/index.ts';
import { encodeText } from '../../yaml/index.ts';
import type { FileChange } from './changes.ts';
import { attempt } from './file-errors.ts';
import { withLock } from './lock.ts';
import { requireUnchanged } from './unchanged.ts';
import type { Workspace } from './workspace.ts';

/** Most file systems allow a name 255 bytes, and a temporary file's name is longer than its stem. */
const LONGEST_STEM = 240;

interface Write {
  readonly change: FileChange;
  /** The file's real path, with every link resolved. */
  readonly target: string;
  readonly existing: Stats | undefined;
  /** Where the new text is written first. */
  readonly temporary: string;
}

/** Writes changes back to the folders that were read, unless something else has changed them since. */
export function writeInPlace(workspace: Workspace, changes: readonly FileChange[]): void {
  if (changes.length === 0) return;
  const prefixes = workspace.roots.map(({ prefix }) => prefix);
  const folders = prefixes.map((prefix) => workspace.fileOf(prefix));
  const files = changes.map(({ file }) => file);
  withLock(folders, files, () => {
    requireUnchanged(workspace);
    writeChanges(workspace.top, prefixes, changes);
  });
}

/** Writes files under a folder that does not exist yet. Of two runs that try this at once, one fails. */
export function writeNewFolder(folder: string, files: readonly FileChange[]): void {
  const path = resolve(folder);
  attempt('write', folder, () => {
    if (existsSync(path)) {
      throw new InputError('the output folder already exists', { file: folder });
    }
    mkdirSync(dirname(path), { recursive: true });
    mkdirSync(path);
  });
  try {
    writeChanges(path, [''], files);
  } catch (problem) {
    rmSync(path, { recursive: true, force: true });
    throw problem;
  }
}

/**
 * Checks every change, then writes each new text beside its file, and only then renames them all
 * into place. A refusal or a full disk thus changes nothing, and a kill leaves every file whole.
 */
function writeChanges(
  top: string,
  prefixes: readonly string[],
  changes: readonly FileChange[],
): void {
  const folders = new RealFolders();
  const writes = new Map<string, Write>();
  const deletions: string[] = [];
  const rootOf = memoise((prefix: string) => join(folders.resolve(join(top, prefix)), sep));
  for (const change of changes) {
    const { file } = change;
    const prefix = prefixes.find((one) => change.path.startsWith(one)) ?? '';
    const write = attempt('write', file, () =>
      check(change, folders, { root: rootOf(prefix), path: change.path.slice(prefix.length) }),
    );
    if (change.after === undefined) deletions.push(file);
    else if ((writes.get(write.target) ?? write).change.after !== change.after) {
      throw new InputError('two paths link to this file, and would change it differently', {
        file,
      });
    } else writes.set(write.target, write);
  }

  const staged: Write[] = [];
  try {
    for (const write of writes.values()) {
      staged.push(write);
      attempt('write', write.change.file, () => stage(write));
    }
    for (const { change, target, temporary } of staged) {
      attempt('write', change.file, () => renameSync(temporary, target));
    }
  } catch (error) {
    for (const { temporary } of staged) rmSync(temporary, { force: true });
    throw error;
  }
  for (const file of deletions) attempt('delete', file, () => unlinkSync(file));
}

/** `root` is the real path of the folder that the file must stay in, and `path` is relative to it. */
function check(
  change: FileChange,
  folders: RealFolders,
  { root, path }: { root: string; path: string },
): Write {
  const { file } = change;
  const refusal = (reason: string): InputError => new InputError(reason, { file });
  let target = join(folders.resolve(dirname(file)), basename(file));
  let existing = lstatSync(target, { throwIfNoEntry: false });
  if (change.before === undefined) {
    if (existing) throw refusal('a new resource belongs here, but this was not read as a manifest');
    if (target !== join(root, path)) {
      throw refusal('a new resource belongs here, but its folder is a link, which is never read');
    }
  } else if (existing?.isSymbolicLink() && change.after !== undefined) {
    target = realpathSync.native(target);
    existing = statSync(target);
  }
  if (!target.startsWith(root)) {
    throw refusal('it would change, but a link leads it out of the package');
  }
  if (change.before !== undefined) accessSync(target, constants.W_OK);
  return { change, target, existing, temporary: temporaryFileOf(target) };
}

/** The name is fixed, so that what a killed run left behind is replaced. */
function temporaryFileOf(target: string): string {
  const name = basename(target);
  const stem = Buffer.byteLength(name) > LONGEST_STEM ? sha256(name) : name;
  return `${target.slice(0, -name.length)}.${stem}.preapply`;
}

function stage({ change, target, existing, temporary }: Write): void {
  if (existing === undefined) mkdirSync(dirname(target), { recursive: true });
  if (lstatSync(temporary, { throwIfNoEntry: false })) unlinkSync(temporary);
  const descriptor = openSync(temporary, 'wx', existing ? 0o600 : 0o666 & change.modeLimit);
  try {
    writeFileSync(descriptor, encodeText(change.after ?? '', change.encoding));
    if (existing === undefined) return;
    const mode = existing.mode & change.modeLimit;
    // If the file must change its group, the new group gets only the rights that everyone has.
    const shared = (mode & ~0o070) | ((mode & 0o007) << 3);
    fchmodSync(descriptor, copyOwnership(descriptor, existing) ? mode : shared);
  } finally {
    closeSync(descriptor);
  }
}

/** Gives a temporary file the group of the file that it replaces. False if we are not in that group. */
function copyOwnership(descriptor: number, { uid, gid }: Stats): boolean {
  try {
    // In a container, root often edits a checkout that belongs to someone else.
    fchownSync(descriptor, process.getuid?.() === 0 ? uid : -1, gid);
    return true;
  } catch {
    return fstatSync(descriptor).gid === gid;
  }
}

/** Resolves the links in folders' paths, also for folders that do not exist yet. */
class RealFolders {
  readonly #known = new Map<string, string>();

  resolve(folder: string): string {
    let real = this.#known.get(folder);
    real ??= lstatSync(folder, { throwIfNoEntry: false })
      ? realpathSync.native(folder)
      : join(this.resolve(dirname(folder)), basename(folder));
    this.#known.set(folder, real);
    return real;
  }
}
