import type { Resource } from '../../src/krm/index.ts';
import {
  checkDnsLabel,
  isGlob,
  LabelIndex,
  matcherOf,
  NAME_LABEL,
  type LabelSelector,
} from '../../src/kube/index.ts';
import { groupBy, InputError } from '../../src/value/index.ts';

/** The API server gives every Namespace this label. */

export function readNamespace(name: string): string {
  const problem = checkDnsLabel(name);
  if (problem !== undefined) throw new InputError(`namespace "${name}" ${problem}`);
  return name;
}

export function readNamespacePattern(pattern: string): string {
  if (/^[-a-z\d*?]+$/.test(pattern)) return isGlob(pattern) ? pattern : readNamespace(pattern);
  const glob = pattern.replaceAll(/\.[*+]/g, '*').replaceAll(/[$^]/g, '');
  const advice =
    glob === pattern
      ? 'separate names with commas, and use * and ? as wildcards'
      : `it looks like a regular expression, so write "${glob}"`;
  throw new InputError(`"${pattern}" is no namespace name or glob; ${advice}`);
}

/** The Namespaces among the items, which are all that a glob or a selector can find. */
export class Namespaces {
  readonly #byName: ReadonlyMap<string, readonly Resource[]>;
  readonly #names: readonly string[];
  readonly #index: LabelIndex;
  readonly #byGlob = new Map<string, readonly string[]>();

  constructor(items: readonly Resource[]) {
    const namespaces = items.filter((item) => item.is('', 'Namespace') && item.name !== '');
    this.#byName = groupBy(namespaces, ({ name }) => name);
    this.#names = [...this.#byName.keys()];
    this.#index = new LabelIndex(namespaces.map((item) => item.withLabel(NAME_LABEL, item.name)));
  }

  /** A plain name stands for itself, whether or not it is among the items. */
  named(pattern: string): readonly string[] {
    if (!isGlob(pattern)) return [pattern];
    const names = this.#byGlob.get(pattern) ?? this.#names.filter(matcherOf([pattern]));
    this.#byGlob.set(pattern, names);
    return names;
  }

  itemsNamed(name: string): readonly Resource[] | undefined {
    return this.#byName.get(name);
  }

  matching(selector: LabelSelector): string[] {
    return this.#index.select(selector).map(({ name }) => name);
  }
}
