import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Resource, RunContext } from '../../krm/index.ts';
import { addTo, InputError } from '../../value/index.ts';
import { allPackages, findFiles, isManifestName, KPTFILE } from './find-files.ts';
import { RUN_CHARACTERS, RUN_RESOURCES } from './limits.ts';
import { parseManifest, readText, type ManifestFile } from './manifest-file.ts';
import type { Workspace } from './workspace.ts';

interface Entry {
  readonly resource: Resource;
  /** Its file's path in the workspace. Undefined if the run was not given that file. */
  readonly path: string | undefined;
}

interface Contents {
  readonly byName: Map<string, Entry[]>;
  readonly byNamespace: Map<string, Entry[]>;
}

/**
 * The rest of the package that a subpackage, a subfolder or one file is part of. It is read only if
 * a function asks for it, and is never written.
 */
export class EnclosingPackages {
  readonly #workspace: Workspace;
  readonly #contents = new Map<string, Promise<Contents>>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** What `outside` is to the steps that run on the workspace's folder `prefix`. */
  outside(prefix: string): RunContext['outside'] {
    const isOutside = ({ path }: Entry): boolean => !path?.startsWith(prefix);
    return async () => {
      const contents = await this.#around(prefix);
      if (contents === undefined) return undefined;
      return {
        find: (name) => contents.byName.get(name)?.find(isOutside)?.resource,
        inNamespaces: (namespaces) =>
          [...new Set(namespaces)]
            .flatMap((namespace) => contents.byNamespace.get(namespace) ?? [])
            .filter(isOutside)
            .map(({ resource }) => resource),
      };
    };
  }

  async #around(prefix: string): Promise<Contents | undefined> {
    const top = realpathSync(this.#workspace.top);
    const folder = resolve(top, prefix);
    const enclosing = outermostPackageAround(folder);
    const isOneFile = this.#workspace.packageOf(prefix)?.folders.length === 0;
    if (enclosing === undefined || (enclosing === folder && !isOneFile)) return undefined;
    const contents = this.#contents.get(enclosing) ?? this.#read(enclosing, top);
    this.#contents.set(enclosing, contents);
    return contents;
  }

  async #read(enclosing: string, top: string): Promise<Contents> {
    const contents: Contents = { byName: new Map(), byNamespace: new Map() };
    let characters = 0;
    let resources = 0;
    const found = allPackages(await findFiles(enclosing)).flatMap(({ files }) => files);
    for (const name of found.filter(isManifestName)) {
      const file = join(enclosing, name);
      const path = relative(top, file).replaceAll(sep, '/');
      const given = this.#workspace.files.get(path);
      const manifest = given ?? readIfManifest(file);
      if (manifest === undefined) continue;
      RUN_CHARACTERS.enforce((characters += manifest.text.length), enclosing);
      RUN_RESOURCES.enforce((resources += manifest.resources.length), enclosing);
      for (const resource of manifest.resources) {
        const entry = { resource, path: given && path };
        addTo(contents.byName, String(resource), entry);
        addTo(contents.byNamespace, resource.namespace, entry);
      }
    }
    return contents;
  }
}

/** The highest folder with a Kptfile, from this one up to the top of its git repository. */
function outermostPackageAround(folder: string): string | undefined {
  const isLast = existsSync(join(folder, '.git')) || dirname(folder) === folder;
  const above = isLast ? undefined : outermostPackageAround(dirname(folder));
  return above ?? (existsSync(join(folder, KPTFILE)) ? folder : undefined);
}

/** A broken file elsewhere must not stop a run that was never asked to read it. */
function readIfManifest(file: string): ManifestFile | undefined {
  try {
    return parseManifest(readText(file), { file: relative('.', file) }, () => undefined);
  } catch (problem) {
    if (problem instanceof InputError) return undefined;
    throw problem;
  }
}
