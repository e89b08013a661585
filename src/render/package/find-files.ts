import { statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { attempt } from './file-errors.ts';
import { readText } from './manifest-file.ts';
import { entriesOf, isFolder } from './paths.ts';

export const KPTFILE = 'Kptfile';
const EXTENSIONS = ['.yaml', '.yml', '.json'];
export const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/** A folder that was asked for, or one below it with a Kptfile. Paths are relative to the top, with `/`. */
export interface PackageFolder {
  /** What its files' paths begin with. It is empty for the top, and otherwise ends in `/`. */
  readonly prefix: string;
  /** Its manifests, without those of its subpackages. An extension may be in capitals. */
  readonly files: string[];
  /** The prefixes of the folders in which those were looked for. */
  readonly folders: string[];
  readonly subpackages: PackageFolder[];
  /** Whether its `.krmignore` hides a file. */
  readonly ignores: (path: string) => boolean;
}

/**
 * Finds the manifests under the prefix `start` of `top` as kpt does: in name order, through links to
 * files but not through links to folders.
 */
export async function findFiles(top: string, start = ''): Promise<PackageFolder> {
  const list = (prefix: string): Dirent[] => entriesOf(join(top, prefix));

  async function enter(prefix: string, entries: Dirent[], owner: PackageFolder): Promise<void> {
    owner.folders.push(prefix);
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) {
        if (NEVER_ENTERED.has(entry.name)) continue;
        // An ignored folder is entered too, because .krmignore cannot hide a subpackage.
        const inner = list(`${path}/`);
        if (has(inner, KPTFILE)) owner.subpackages.push(await readPackage(`${path}/`, inner));
        else await enter(`${path}/`, inner, owner);
      } else if (
        isManifestNameInAnyCase(path) &&
        (entry.name === KPTFILE || !owner.ignores(path))
      ) {
        if (entry.isFile() || leadsToFile(join(top, path))) owner.files.push(path);
      }
    }
  }

  async function readPackage(prefix: string, entries: Dirent[]): Promise<PackageFolder> {
    const rules = has(entries, '.krmignore') && (await readRules(join(top, prefix, '.krmignore')));
    const ignores = (path: string): boolean => rules && rules(path.slice(prefix.length));
    const folder = { prefix, files: [], folders: [], subpackages: [], ignores };
    await enter(prefix, entries, folder);
    return folder;
  }

  return readPackage(start, list(start));
}

/** Replaces each folder among these paths by its manifests. No file is listed twice. */
export async function manifestPaths(paths: readonly string[]): Promise<string[]> {
  const all = new Set<string>();
  for (const path of paths) {
    const isPlain = path === '-' || !isFolder(path);
    const found = isPlain ? [''] : allPackages(await findFiles(path)).flatMap(({ files }) => files);
    for (const file of found) all.add(join(path, file));
  }
  return [...all];
}

/** Whether a path leads through a folder in which no manifests are looked for. */
export function isNeverRead(path: string): boolean {
  return path.split('/').some((name) => NEVER_ENTERED.has(name));
}

export function isManifestName(path: string): boolean {
  return `/${path}`.endsWith(`/${KPTFILE}`) || EXTENSIONS.some((ending) => path.endsWith(ending));
}

/** Whether it is a manifest's name but perhaps for capitals in its extension, as in `a.YAML`. */
export function isManifestNameInAnyCase(path: string): boolean {
  return isManifestName(path) || isManifestName(path.toLowerCase());
}

/** A package and all below it, parents first. */
export function allPackages(folder: PackageFolder): PackageFolder[] {
  return [folder, ...folder.subpackages.flatMap(allPackages)];
}

function has(entries: readonly Dirent[], name: string): boolean {
  return entries.some((entry) => entry.name === name && !entry.isDirectory());
}

/**
 * Whether a link leads to a file. An editor's lock file is often a link to nothing. Any other link
 * that cannot be followed is refused, as it may hide a manifest.
 */
function leadsToFile(path: string): boolean {
  const target = attempt('read', path, () => statSync(path, { throwIfNoEntry: false }));
  return target?.isFile() === true;
}

async function readRules(file: string): Promise<(path: string) => boolean> {
  const { default: ignore } = await import('ignore');
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(readText(file).text);
  return (path) => rules.ignores(path);
}
