import { basename, dirname, join } from 'node:path';
import type { Resource } from '../../krm/index.ts';
import { isFolder, isWithin } from '../../render/index.ts';
import { groupBy, listAt, mapsOf, textAt } from '../../value/index.ts';
import { foldersUpTo } from '../files/find-files.ts';
import type { Repository } from '../files/repository.ts';
import type { Source, Sync } from './sync.ts';

/** A sync, and the absolute file or folder that it came from. */
export interface FoundSync {
  readonly sync: Sync;
  readonly origin: string;
}

/** Absolute folders: the one that a sync deploys, and the top of its source. */
export interface Target {
  readonly folder: string;
  readonly top: string;
}

/** What the syncs of one source ask for, which folders here match, and where those syncs are. */
type Evidence = Readonly<Record<'paths' | 'folders' | 'origins', Set<string>>>;

/** Tells which syncs point into this repository. Nothing in a checkout says so outright. */
export class Locator {
  readonly #repository: Repository;
  readonly #sources: readonly Resource[];
  readonly #ownNames: ReadonlySet<string>;
  readonly #hasRemotes: boolean;
  readonly #evidence = new Map<string, Evidence>();
  readonly #local = new Set<string>();
  #isBootstrapped = false;

  constructor(repository: Repository) {
    const { remotes, top } = repository;
    this.#repository = repository;
    this.#sources = repository
      .find('GitRepository', 'ArtifactGenerator')
      .map(({ resource }) => resource);
    this.#hasRemotes = remotes.length > 0;
    this.#ownNames = new Set((this.#hasRemotes ? remotes : [basename(top)]).map(repositoryName));
  }

  /** Weighs these syncs, with those seen before, as evidence of which sources are this repository. */
  consider(found: readonly FoundSync[]): void {
    const sourceOf = ({ sync }: FoundSync): Source => this.#resolve(sync).source;
    const bySource = groupBy(found, (one) => keyOf(sourceOf(one)));
    const sources = [...bySource.values()].map(([first]) => sourceOf(first));
    this.#isBootstrapped ||= sources.some(isBootstrapSource);
    for (const source of sources) {
      const key = keyOf(source);
      if (this.#local.has(key) || !this.#isNamedAsOurs(source)) continue;
      if (this.#isNamesake(source)) bySource.delete(key);
      else this.#local.add(key);
    }
    // One matching path may be chance, and counts only where nothing else names this repository.
    const leastPaths = this.#hasRemotes || this.#local.size > 0 ? 2 : 1;
    for (const [key, syncs] of bySource) {
      if (this.#local.has(key)) continue;
      const { paths, folders, origins } = this.#addEvidence(key, syncs);
      const isMostlyHere = folders.size * 2 > paths.size && folders.size >= leastPaths;
      const deploysItself = (): boolean =>
        [...folders].some((folder) => [...origins].some((origin) => isWithin(origin, folder)));
      if (isMostlyHere || (!this.#hasRemotes && deploysItself())) this.#local.add(key);
    }
  }

  isLocal(sync: Sync): boolean {
    return this.#local.has(keyOf(this.#resolve(sync).source));
  }

  /** Undefined if the source is another one, or has no such folder. */
  targetOf(found: FoundSync): Target | undefined {
    return this.isLocal(found.sync) ? this.#find(found) : undefined;
  }

  #addEvidence(key: string, syncs: readonly FoundSync[]): Evidence {
    const evidence = this.#evidence.get(key) ?? {
      paths: new Set(),
      folders: new Set(),
      origins: new Set(),
    };
    this.#evidence.set(key, evidence);
    for (const one of syncs) {
      // Every repository has a top, so a path to it proves nothing.
      if (/^[./]*$/.test(this.#resolve(one.sync).path)) continue;
      const folder = this.#find(one)?.folder;
      if (folder !== undefined) evidence.folders.add(folder);
      evidence.paths.add(one.sync.path);
      evidence.origins.add(one.origin);
    }
    return evidence;
  }

  /** A source may be made from a subfolder, so each folder above the sync is tried as its top. */
  #find({ sync, origin }: FoundSync): Target | undefined {
    const { path } = this.#resolve(sync);
    const { top: outermost } = this.#repository;
    const above = foldersUpTo(outermost, isFolder(origin) ? origin : dirname(origin));
    return [outermost, ...above.reverse()]
      .map((top) => ({ top, folder: join(top, path).replace(/(?<=.)[\\/]$/, '') }))
      .find(({ top, folder }) => isWithin(folder, top) && isFolder(folder));
  }

  #isNamedAsOurs(source: Source): boolean {
    return (
      isBootstrapSource(source) ||
      this.#urlsOf(source).some((url) => this.#ownNames.has(repositoryName(url)))
    );
  }

  /**
   * Whether a source with our name is a second repository, such as a private one with the same
   * layout. It could also be the original of a fork, unless the files name this checkout's own URL.
   */
  #isNamesake(source: Source): boolean {
    if (!this.#isBootstrapped || isBootstrapSource(source)) return false;
    const repository = this.#repository;
    const own = repository.remotes.map(ownerAndName);
    if (this.#urlsOf(source).some((url) => own.includes(ownerAndName(url)))) return false;
    return repository.files.some((file) =>
      [...(repository.text(file) ?? '').matchAll(/^ *url: *(\S+)/gm)].some(([, url = '']) =>
        own.includes(ownerAndName(url)),
      ),
    );
  }

  #urlsOf(source: Source): string[] {
    if ('url' in source) return [source.url];
    return this.#sources
      .filter(({ kind, name }) => kind === source.kind && name === source.name)
      .map(({ value }) => textAt(value, 'spec', 'url'));
  }

  /** An ArtifactGenerator copies folders of other sources into an artifact. This undoes the copy. */
  #resolve({ source, path }: Sync): Pick<Sync, 'source' | 'path'> {
    if ('url' in source || source.kind !== 'ExternalArtifact') return { source, path };
    const wanted = join('/', path, '/');
    for (const { value } of this.#sources) {
      const copies = mapsOf(listAt(value, 'spec', 'artifacts'))
        .filter(({ name }) => name === source.name)
        .flatMap(({ copy }) => mapsOf(copy));
      for (const copy of copies) {
        const [, alias, from = ''] = /^@([^/]+)\/(.*?)(?:\*\*)?$/.exec(textAt(copy, 'from')) ?? [];
        const to = join('/', textAt(copy, 'to').replace('@artifact', ''), '/');
        const copied = mapsOf(listAt(value, 'spec', 'sources')).find((one) => one.alias === alias);
        if (copied === undefined || !wanted.startsWith(to)) continue;
        const original = { kind: textAt(copied, 'kind'), name: textAt(copied, 'name') };
        return { source: original, path: join(from, wanted.slice(to.length)) };
      }
    }
    return { source, path };
  }
}

function keyOf(source: Source): string {
  return 'url' in source ? source.url.replace(/(\.git)?\/*$/, '') : `${source.kind}/${source.name}`;
}

/** `flux bootstrap` and the Flux Operator give this name to the repository's own source. */
function isBootstrapSource(source: Source): boolean {
  return 'name' in source && source.name === 'flux-system';
}

function ownerAndName(url: string): string {
  return url
    .replace(/(\.git)?\/*$/, '')
    .toLowerCase()
    .split(/[/:]/)
    .slice(-2)
    .join('/');
}

/** The last part of a URL, which a fork and a mirror share with the original. */
function repositoryName(url: string): string {
  return ownerAndName(url).replace(/^.*\//, '');
}
