import { existsSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import {
  ancestorsOf,
  entriesOf,
  isFile,
  isWithin,
  NEVER_ENTERED,
  readText,
} from '../../render/index.ts';

/** Whether to leave out an absolute path. That of a folder ends in a separator. */
export type PathFilter = (path: string) => boolean;

const WANTED = /^(Kptfile|Kustomization)$|\.(ya?ml|json)$/i;
const GO_VENDOR = `${sep}vendor${sep}`;

/** The top of the git repository that holds a folder, if one does. */
export function gitTopOf(folder: string): string | undefined {
  return ancestorsOf(resolve(folder)).find((above) => existsSync(join(above, '.git')));
}

/** The folder that a repository's own paths start from: git's top, or else the best guess. */
export function topOf(folder: string): string {
  const absolute = resolve(folder);
  return gitTopOf(absolute) ?? (isWithin(absolute, process.cwd()) ? process.cwd() : absolute);
}

/** An absolute folder and those above it as far as `top`, nearest first. */
export function foldersUpTo(top: string, folder: string): string[] {
  return ancestorsOf(folder).filter((above) => isWithin(above, top));
}

/**
 * The YAML and JSON files below a folder, in name order, without those that are excluded or that a
 * `.gitignore` or `.krmignore` hides. Their paths begin as `folder` does.
 */
export async function findFiles(folder: string, isExcluded?: PathFilter): Promise<string[]> {
  const top = gitTopOf(folder);
  const above = top === undefined ? [] : foldersUpTo(top, dirname(resolve(folder)));
  const ignoreFiles = above.map((at) => join(at, '.gitignore')).filter(isFile);
  const inherited = await Promise.all(ignoreFiles.map(rulesIn));
  const excluded = isExcluded ? [isExcluded] : [];
  const files = await walk(folder, [...excluded, ...inherited], { readsGitignore: true });
  // Whoever names a folder of ignored files, such as rendered output, wants them checked.
  return files.length > 0 ? files : walk(folder, excluded, { readsGitignore: false });
}

async function walk(
  top: string,
  filters: readonly PathFilter[],
  { readsGitignore }: { readsGitignore: boolean },
): Promise<string[]> {
  const files: string[] = [];
  /** `prefix` is the folder as the user would write it, and `absolute` as filters take it. */
  async function enter(
    prefix: string,
    absolute: string,
    outerRules: readonly PathFilter[],
    outerKrmRules?: PathFilter,
  ): Promise<void> {
    const entries = entriesOf(prefix || '.');
    const has = (name: string): boolean =>
      entries.some((entry) => entry.name === name) && isFile(prefix + name);
    // Go keeps copies of other projects' code here, with the manifests of their tests.
    if (prefix !== topPrefix && absolute.endsWith(GO_VENDOR) && has('modules.txt')) return;
    const rules =
      readsGitignore && has('.gitignore')
        ? [...outerRules, await rulesIn(`${absolute}.gitignore`)]
        : outerRules;
    // As in kpt, a .krmignore hides files of its own package, and none of a subpackage.
    let krmRules = outerKrmRules;
    if (prefix === topPrefix || has('Kptfile')) {
      krmRules = has('.krmignore') ? await rulesIn(`${absolute}.krmignore`) : undefined;
    }
    const isHidden = (name: string): boolean => rules.some((hides) => hides(absolute + name));

    for (const entry of entries) {
      const { name } = entry;
      if (entry.isDirectory()) {
        if (NEVER_ENTERED.has(name) || isHidden(name + sep)) continue;
        await enter(prefix + name + sep, absolute + name + sep, rules, krmRules);
      } else if (WANTED.test(name) && name !== '.preapply.yaml' && !isHidden(name)) {
        if (name !== 'Kptfile' && krmRules?.(absolute + name)) continue;
        // A link counts if it leads to a file. An editor's lock file is a link to nothing.
        if (entry.isFile() || isFile(prefix + name)) files.push(prefix + name);
      }
    }
  }
  const topPrefix = join(top, '_').slice(0, -1);
  await enter(topPrefix, join(resolve(top), sep), filters);
  return files;
}

async function rulesIn(file: string): Promise<PathFilter> {
  const { patternFilter } = await import('./pattern-filter.ts');
  return patternFilter(dirname(file), readText(file).text);
}
