import { statSync } from 'node:fs';
import type { Resource } from '../../krm/index.ts';
import { holdsSecret, REPLICATED_FROM } from '../../kube/index.ts';
import { equal } from '../../value/index.ts';
import type { Workspace } from './workspace.ts';

const UNLIMITED = 0o7777;
const OWNER_ONLY = 0o700;

/** Decides how readable a file may be, given where its content comes from. */
export class ModeLimits {
  readonly #workspace: Workspace | undefined;
  readonly #known = new Map<string, number>();
  #byName: Map<string, Resource> | undefined;
  #strictest: number | undefined;

  constructor(workspace: Workspace | undefined) {
    this.#workspace = workspace;
  }

  /**
   * The permission bits that a file may have when it goes from holding `had` to holding `has`, as
   * `text`. Only its owner may read a Secret that is new to it, and any other resource that is new
   * to it gets no more readers than the file that it came from. Nor does a copy that is updated.
   */
  limitFor(had: readonly Resource[], has: readonly Resource[], text: string): number {
    const held = new Map(had.map((item) => [item.origin.source, item]));
    const isNewSecret = ({ value, origin }: Resource): boolean =>
      holdsSecret(value) && !holdsSecret(held.get(origin.source)?.value ?? null);
    // This saves looking through the resources of most files.
    const mentionsSecret = text.includes('Secret') || text.includes('stringData');
    if (mentionsSecret && has.some(isNewSecret)) return OWNER_ONLY;
    const sources = has.flatMap((item) => {
      const before = held.get(item.origin.source);
      if (before === undefined) return item;
      const hasNewData = ['data', 'binaryData', 'stringData'].some(
        (key) => !equal(item.value[key], before.value[key]),
      );
      return (hasNewData && this.#originalOf(item)) || [];
    });
    return sources.reduce((limit, item) => limit & this.#limitOfSource(item), UNLIMITED);
  }

  /** The resource that replicate-configmaps keeps this one up to date with, if there is one. */
  #originalOf(copy: Resource): Resource | undefined {
    const from = copy.annotation(REPLICATED_FROM);
    if (from === undefined) return undefined;
    this.#byName ??= new Map(this.#workspace?.resources().map((item) => [String(item), item]));
    return this.#byName.get(`${copy.kind}/${from}`);
  }

  /** A resource that a function made from scratch may hold data from any file that it saw. */
  #limitOfSource({ origin }: Resource): number {
    const workspace = this.#workspace;
    if (workspace === undefined) return UNLIMITED;
    const file = origin.source?.document.file;
    if (file !== undefined) return this.#limitOf(file);
    if (origin.styledLike) return this.#limitOfSource(origin.styledLike);
    this.#strictest ??= [...workspace.files.keys()].reduce(
      (limit, path) => limit & this.#limitOf(workspace.fileOf(path)),
      UNLIMITED,
    );
    return this.#strictest;
  }

  #limitOf(file: string): number {
    let limit = this.#known.get(file);
    limit ??= (statSync(file, { throwIfNoEntry: false })?.mode ?? 0) | OWNER_ONLY;
    this.#known.set(file, limit);
    return limit;
  }
}
