import { join } from 'node:path';
import type { Resource } from '../krm/resource.ts';
import type { Result } from '../krm/result.ts';
import { closest } from '../krm/suggest.ts';
import { InputError } from '../yaml/input-error.ts';
import { allPackages, findFiles, type PackageFolder } from './find-files.ts';
import { isKustomization, parseManifest, readText, type ManifestFile } from './manifest-file.ts';

/** A folder's manifests as they were read. Paths are relative to `top`, with `/`. */
export class Workspace {
  readonly top: string;
  readonly root: PackageFolder;
  readonly files = new Map<string, ManifestFile>();
  /** When reading began, to notice files that change during a run. */
  readonly readAt = Date.now();
  readonly #packages: ReadonlyMap<string, PackageFolder>;

  static async read(top: string): Promise<Workspace> {
    return new Workspace(top, await findFiles(top));
  }

  private constructor(top: string, root: PackageFolder) {
    this.top = top;
    this.root = root;
    this.#packages = new Map(allPackages(root).map((folder) => [folder.prefix, folder]));
    for (const path of allPackages(root).flatMap(({ files }) => files)) {
      const file = join(top, path);
      const manifest = parseManifest(readText(file), { file, path }, (refusal) => {
        const advice = 'if it is no manifest, list it in .krmignore';
        throw new InputError(`${refusal.reason} (${advice})`, refusal.place);
      });
      manifest.resources.forEach(requireType);
      this.files.set(path, manifest);
    }
  }

  get notices(): Result[] {
    return [...this.files.values()].flatMap(({ notices }) => notices);
  }

  /** The resources of one package, or of all. */
  resources(folder?: PackageFolder): Resource[] {
    const paths = folder?.files ?? [...this.files.keys()];
    return paths.flatMap((path) => this.files.get(path)?.resources ?? []);
  }

  /** The innermost package that holds a path. */
  packageOf(path: string): PackageFolder {
    for (let slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
      const folder = this.#packages.get(path.slice(0, slash + 1));
      if (folder !== undefined) return folder;
    }
    return this.root;
  }
}

/** Without apiVersion and kind no function can tell what a resource is. */
export function requireType(resource: Resource): void {
  const missing = (['apiVersion', 'kind'] as const).find((field) => resource[field] === '');
  if (missing === undefined || isKustomization(resource)) return;
  const typo = closest(missing, Object.keys(resource.value));
  const hint = typo === undefined || typo === missing ? '' : `; is "${typo}" a typo for it?`;
  throw new InputError(
    `this resource has no ${missing}${hint}`,
    resource.placeOf([typo ?? missing]),
  );
}
