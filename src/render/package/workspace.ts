import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { warning, type Resource, type Result } from '../../krm/index.ts';
import { NOT_A_RESOURCE } from '../../report/index.ts';
import { InputError } from '../../value/index.ts';
import { attempt } from './file-errors.ts';
import {
  allPackages,
  findFiles,
  isManifestName,
  isManifestNameInAnyCase,
  KPTFILE,
  type PackageFolder,
} from './find-files.ts';
import { RUN_CHARACTERS, RUN_RESOURCES } from './limits.ts';
import { readBetweenWrites } from './lock.ts';
import { parseManifest, readText, requireType, type ManifestFile } from './manifest-file.ts';
import { topAndPrefixes } from './paths.ts';

const NAME_RULE = 'its name must end in .yaml, .yml or .json';

/** Narrows what was found in a folder to what should be read. */
type Narrowing = (found: PackageFolder, folder: string) => PackageFolder;

/** The manifests of one or more folders, as they were read. Paths are relative to `top`, with `/`. */
export class Workspace {
  /** The folder that was asked for, or the nearest one that holds them all. */
  readonly top: string;
  /** The folders that were asked for. Nothing outside them is read or written. */
  readonly roots: readonly PackageFolder[];
  readonly files = new Map<string, ManifestFile>();
  readonly readAt: number;
  readonly #packages: ReadonlyMap<string, PackageFolder>;

  static async read(
    folders: readonly string[],
    narrow: Narrowing = (found) => found,
  ): Promise<Workspace> {
    const { top, prefixes } = topAndPrefixes(folders);
    return readBetweenWrites(folders, async () => {
      const readAt = Date.now();
      const roots = [];
      for (const prefix of prefixes) {
        roots.push(
          narrow(
            await findFiles(top, prefix),
            prefix === '' ? top : join(top, prefix.slice(0, -1)),
          ),
        );
      }
      return new Workspace(top, roots, readAt, readFoundManifest);
    });
  }

  /** One file, as if it were alone in its folder. It was asked for, so it is never left alone. */
  static readFile(file: string): Workspace {
    attempt('read', file, () => statSync(file));
    const name = basename(file);
    if (!isManifestNameInAnyCase(name)) throw new InputError(NAME_RULE, { file });
    const root = { prefix: '', files: [name], subpackages: [], folders: [], ignores: () => false };
    return new Workspace(dirname(file), [root], Date.now(), readManifest);
  }

  private constructor(
    top: string,
    roots: readonly PackageFolder[],
    readAt: number,
    read: typeof readManifest,
  ) {
    this.top = top;
    this.roots = roots;
    this.readAt = readAt;
    const packages = roots.flatMap(allPackages);
    this.#packages = new Map(packages.map((folder) => [folder.prefix, folder]));
    let characters = 0;
    let resources = 0;
    for (const path of packages.flatMap(({ files }) => files)) {
      const manifest = read(this.fileOf(path), path);
      RUN_CHARACTERS.enforce((characters += manifest.text.length), top);
      RUN_RESOURCES.enforce((resources += manifest.resources.length), top);
      this.files.set(path, manifest);
    }
  }

  get notices(): Result[] {
    return [...this.files.values()].flatMap(({ notices }) => notices);
  }

  /** A path as it is on disk, and as messages show it. */
  fileOf(path: string): string {
    return join(this.top, path);
  }

  /** The resources of one package, without its subpackages, or of all. */
  resources(folder?: PackageFolder): Resource[] {
    const resources: Resource[] = [];
    for (const path of folder?.files ?? this.files.keys()) {
      this.files.get(path)?.resources.forEach((resource) => resources.push(resource));
    }
    return resources;
  }

  /** The innermost package that holds a path. Undefined for one outside the roots. */
  packageOf(path: string): PackageFolder | undefined {
    for (let slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
      const folder = this.#packages.get(path.slice(0, slash + 1));
      if (folder !== undefined) return folder;
    }
    return this.#packages.get('');
  }
}

/** In a folder, kubectl and kpt pass over `a.YAML`. So do we, but not in silence. */
function readFoundManifest(file: string, path: string): ManifestFile {
  if (isManifestName(path)) return readManifest(file, path);
  const notice = warning(NOT_A_RESOURCE, `left alone: ${NAME_RULE}, in lower case`);
  const notices = [{ ...notice, place: { file } }];
  return { text: '', encoding: 'utf-8', sections: [], resources: [], notices };
}

function readManifest(file: string, path: string): ManifestFile {
  try {
    const manifest = parseManifest(readText(file), { file, path });
    manifest.resources.forEach(requireType);
    return manifest;
  } catch (problem) {
    if (!(problem instanceof InputError) || basename(file) === KPTFILE) throw problem;
    const advice = 'if it is no manifest, list it in .krmignore';
    throw new InputError(`${problem.reason} (${advice})`, problem.place, { cause: problem });
  }
}
