import { readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { attempt } from './file-errors.ts';

/** Whether a path is this folder or lies below it, going by their names. Both must be resolved. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** An absolute path and all the folders above it, nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...ancestorsOf(parent)];
}

/** The deepest path that all these absolute paths are within. */
export function commonFolder(paths: readonly string[]): string | undefined {
  const above = paths[0] === undefined ? [] : ancestorsOf(paths[0]);
  return above.find((folder) => paths.every((path) => isWithin(path, folder)));
}

/**
 * The nearest folder that holds all of these, and the way from it to each: empty, or ending in `/`.
 * A folder that is given twice, or that lies inside another, is left out.
 */
export function topAndPrefixes(folders: readonly string[]): { top: string; prefixes: string[] } {
  const [first = '.'] = folders;
  if (folders.length <= 1) return { top: first, prefixes: [''] };
  const top = commonFolder(folders.map((folder) => resolve(folder))) ?? resolve(first);
  const all = new Set(
    folders.map((folder) => relative(top, folder).replaceAll(sep, '/').replace(/.$/, '$&/')),
  );
  const prefixes = [...all].filter(
    (prefix) => ![...all].some((other) => other !== prefix && prefix.startsWith(other)),
  );
  return { top: isAbsolute(first) ? top : relative('.', top) || '.', prefixes };
}

/** A folder's entries, in name order. */
export function entriesOf(folder: string): Dirent[] {
  const entries = attempt('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Whether a path leads to a folder, through any links. */
export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

/** Whether a path leads to a regular file. A pipe or a device is none, as it could be read for ever. */
export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() === true;
}

/** Undefined for whatever cannot be reached. Trying to read it then gives the reason. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
