import { posix } from 'node:path';
import { hostFact, type Resource, type RunContext } from '../../src/krm/index.ts';
import type { CopyRequest } from './request.ts';

/**
 * The folder of a copy's file, relative to the nearest folder that also holds its original, owner
 * and Namespace. It is left out while it equals the copy's namespace, which is where new copies go.
 */
export const REPLICA_FOLDER = 'preapply.dev/replica-folder';

/**
 * Where this run's items are. A function is never told that it runs on a subfolder, but the path of
 * a copy shows it: what a wider run filed as `dev/cm.yaml` is just `cm.yaml` to a run in `dev`.
 */
export class Folders {
  readonly #items: readonly Resource[];
  readonly #prefix: string;
  #topPackage: string | undefined;

  constructor(items: readonly Resource[], { folder }: RunContext) {
    this.#items = items;
    this.#prefix = folder;
  }

  /** The value of `REPLICA_FOLDER` for an existing copy, or for a new one if there is none. */
  recordFor(
    request: CopyRequest,
    existing?: Resource,
    madeIn = request.namespace,
  ): string | undefined {
    const { owner, original, namespaceItems = [] } = request;
    const own = existing ? this.#folderOf(existing) : madeIn;
    const sources = [owner, original, ...namespaceItems].map((item) => this.#folderOf(item));
    if (own === undefined || !sources.every((source) => source !== undefined)) {
      return existing?.annotation(REPLICA_FOLDER);
    }
    let common = own;
    while (common !== '.' && !sources.every((source) => `${source}/`.startsWith(`${common}/`))) {
      common = posix.dirname(common);
    }
    const record = common === '.' ? own : own.slice(common.length + 1) || '.';
    return record === madeIn ? undefined : record;
  }

  /** Whether this run takes in the folders where the things that asked for the copy were. */
  coversSourcesOf(copy: Resource, madeIn: string): boolean {
    const own = this.#folderOf(copy);
    // A stream has no folders, and is all that there is.
    if (own === undefined) return true;
    const record = copy.annotation(REPLICA_FOLDER) ?? madeIn;
    if (record !== '.') return `/${own}`.endsWith(`/${record}`);
    // A run on the copy's file alone misses the files beside it.
    const file = copy.origin.location?.path;
    return own !== '.' || this.#items.some((item) => item.origin.location?.path !== file);
  }

  /**
   * Whether a person has moved the copy's file, and no run has noted where to. Its path then says
   * nothing of a wider run, which would have left it at the top under its first file name.
   */
  wasMovedUnnoted(copy: Resource): boolean {
    const firstName = `${copy.kind.toLowerCase()}_${copy.name}.yaml`;
    return (
      copy.annotation(REPLICA_FOLDER) === undefined && copy.origin.location?.path !== firstName
    );
  }

  /** Relative to the folder that is being run, which is `.`. */
  #folderOf(item: Resource): string | undefined {
    const path = item.origin.location?.path;
    if (path === undefined) return undefined;
    // In a render, kpt gives each path within the item's own package, and that package's folder.
    const inPackage = hostFact(item.value, 'packagePath')?.slice(this.#top().length) ?? '';
    const joined = `./${inPackage}/${path.slice(this.#prefix.length)}`.replaceAll('\\', '/');
    return posix.dirname(posix.normalize(joined));
  }

  #top(): string {
    this.#topPackage ??= this.#items
      .flatMap((item) => hostFact(item.value, 'packagePath') ?? [])
      .reduce((top, folder) => commonFolder(top, folder));
    return this.#topPackage;
  }
}

function commonFolder(a: string, b: string): string {
  if (a === b) return a;
  const first = a.split(/[\\/]/);
  const second = b.split(/[\\/]/);
  const end = first.findIndex((name, depth) => name !== second[depth]);
  return end === -1 ? a : first.slice(0, end).join('/');
}
