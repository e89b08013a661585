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

/** The name that `flux bootstrap` and the Flux Operator give to the repository's own source. */
const BOOTSTRAP_SOURCE = 'flux-system';

/** Tells which syncs point into this repository. Nothing in a checkout says so outright. */
export class Locator {
  readonly #repository: Repository;
  readonly #sources: readonly Resource[];
  readonly #ownNames: ReadonlySet<string>;
  readonly #hasRemotes: boolean;
  readonly #seen: FoundSync[] = [];
  readonly #local = new Set<string>();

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
    this.#seen.push(...found);
    const bySource = groupBy(this.#seen, ({ sync }) => keyOf(this.#resolve(sync).source));
    for (const [key, [{ sync }]] of bySource) {
      if (this.#isNamedAsOurs(this.#resolve(sync).source)) this.#local.add(key);
    }
    // One matching path may be chance, and counts only where nothing else names this repository.
    const needsTwoPaths = this.#hasRemotes || this.#local.size > 0;
    for (const [key, all] of bySource) {
      if (this.#local.has(key)) continue;
      // Every repository has a top, so a path to it proves nothing.
      const telling = all.filter(({ sync }) => !/^[./]*$/.test(this.#resolve(sync).path));
      const paths = new Set(telling.map(({ sync }) => sync.path));
      const here = new Set(telling.flatMap((one) => this.#find(one)?.folder ?? []));
      const deploysItself = telling.some(({ origin }) =>
        [...here].some((at) => isWithin(origin, at)),
      );
      const isMostlyHere = here.size * 2 > paths.size && here.size >= (needsTwoPaths ? 2 : 1);
      if (isMostlyHere || (deploysItself && !this.#hasRemotes)) this.#local.add(key);
    }
  }

  isLocal(sync: Sync): boolean {
    return this.#local.has(keyOf(this.#resolve(sync).source));
  }

  /** Undefined if the source is another one, or has no such folder. */
  targetOf(found: FoundSync): Target | undefined {
    return this.isLocal(found.sync) ? this.#find(found) : undefined;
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
    if ('url' in source) return this.#ownNames.has(repositoryName(source.url));
    if (source.name === BOOTSTRAP_SOURCE) return true;
    return this.#sources.some(
      ({ kind, name, value }) =>
        kind === source.kind &&
        name === source.name &&
        this.#ownNames.has(repositoryName(textAt(value, 'spec', 'url'))),
    );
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

/** The last part of a URL, which a fork and a mirror share with the original. */
function repositoryName(url: string): string {
  return url
    .replace(/(\.git)?\/*$/, '')
    .replace(/^.*[/:]/, '')
    .toLowerCase();
}
