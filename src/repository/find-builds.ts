import { join, resolve, sep } from 'node:path';
import { isFolder } from '../render/index.ts';
import type { FileText } from '../render/index.ts';
import type { Built } from './build-repository.ts';
import { findFiles, topOf } from './files/find-files.ts';
import { textIfAny } from './files/read-if-possible.ts';
import { readManifests, type ManifestInput } from './files/manifests.ts';
import { isApplication, isFluxKustomization } from './gitops/sync.ts';
import type { BuildSettings } from './settings.ts';

const BUILDER_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization', 'Chart.yaml'];

export interface Input {
  /** Files and folders. `-` is standard input. */
  readonly paths: readonly string[];
  readonly stdin?: { readonly file: string; readonly read: () => FileText };
}

export interface Deployed extends Built {
  /** The files that may hold a CRD which no build yields. */
  readonly files: readonly string[];
}

/**
 * What these paths would send to clusters. A file that is named is taken as it is written. So is a
 * folder, unless it holds something to build, and only then is the code for building loaded.
 */
export async function findBuilds(
  { paths, stdin }: Input,
  settings: BuildSettings,
): Promise<Deployed> {
  const { isExcluded, variables, onProgress } = settings;
  const inputs = new Map<string, ManifestInput>();
  /** The files in the folders that were given, by the top of their repository. */
  const found = new Map<string, string[]>();
  for (const path of paths) {
    if (path === '-' && stdin) inputs.set(path, { ...stdin, isNamed: true });
    else if (isFolder(path)) {
      const [top, files] = [topOf(path), await findFiles(path, isExcluded)];
      if (files.length > 0) found.set(top, (found.get(top) ?? []).concat(files));
    } else if (!isExcluded?.(resolve(path))) {
      inputs.set(join(path), { file: join(path), isNamed: true });
    }
  }

  const files = [...new Set([...found.values()].flat())];
  if (!files.some(callsForBuilder)) {
    const unnamed = files.filter((file) => !inputs.has(file)).map((file) => ({ file }));
    const plain = await asOneBuild([...unnamed, ...inputs.values()]);
    const hasSyncs = plain.builds[0]?.resources.some(
      (resource) =>
        (isFluxKustomization(resource) || isApplication(resource)) &&
        resource.origin.location?.path !== stdin?.file,
    );
    if (!hasSyncs || files.length === 0) return { ...plain, files: [] };
  }

  const [{ buildRepository }, { Repository }] = await Promise.all([
    import('./build-repository.ts'),
    import('./files/repository.ts'),
  ]);
  for (const file of files) inputs.delete(file);
  const parts = [await asOneBuild([...inputs.values()])];
  for (const [top, own] of found) {
    parts.push(await buildRepository(new Repository(top, [...new Set(own)], isExcluded), settings));
  }
  const others = parts.reduce((sum, part) => sum + part.others, 0);
  return { builds: parts.flatMap(({ builds }) => builds), others, files };

  async function asOneBuild(all: readonly ManifestInput[]): Promise<Built> {
    const { resources, results, others } = readManifests(all, variables, onProgress);
    if (!inputs.has('-')) return { builds: [{ resources, results }], others };
    const { placedInTemplates } = await import('./helm/templates.ts');
    return { builds: [{ resources: placedInTemplates(resources, stdin?.file), results }], others };
  }
}

function callsForBuilder(file: string): boolean {
  const name = file.slice(file.lastIndexOf(sep) + 1);
  if (BUILDER_FILES.includes(name)) return true;
  return name === 'Kptfile' && /\b(mutators|validators)\b/.test(textIfAny(file) ?? '');
}
