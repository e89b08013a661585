import type { Resource } from '../krm/index.ts';
import { isSentToServer } from '../kube/index.ts';
import { addTo } from '../value/index.ts';

/** By group and kind, then by name. */
type Table = ReadonlyMap<string, ReadonlyMap<string, readonly Resource[]>>;

/** A repository passes the same list of objects with each of its builds. */
const tables = new WeakMap<readonly Resource[], Table>();

function tableOf(objects: readonly Resource[]): Table {
  const known = tables.get(objects);
  if (known !== undefined) return known;
  const table = new Map<string, Map<string, Resource[]>>();
  for (const object of objects.filter(isSentToServer)) {
    const key = `${object.group}/${object.kind}`;
    const byName = table.get(key) ?? new Map<string, Resource[]>();
    addTo(byName, object.name, object);
    table.set(key, byName);
  }
  tables.set(objects, table);
  return table;
}

/** Objects by group, kind, namespace and name. Of two with the same, the later one counts. */
export class ObjectIndex {
  readonly #tables: readonly Table[];
  readonly #defaultNamespace: string;

  constructor(lists: readonly (readonly Resource[])[], defaultNamespace: string) {
    this.#tables = lists.map(tableOf);
    this.#defaultNamespace = defaultNamespace;
  }

  /** Where an object of a namespaced kind goes. */
  namespaceOf({ namespace }: Resource): string {
    return namespace || this.#defaultNamespace;
  }

  /** Without a namespace, the kind is taken to be cluster-scoped. */
  find(group: string, kind: string, name: string, namespace?: string): Resource | undefined {
    const isThere = (one: Resource) =>
      namespace === undefined || this.namespaceOf(one) === namespace;
    for (let index = this.#tables.length - 1; index >= 0; index--) {
      const found = this.#tables[index]?.get(`${group}/${kind}`)?.get(name)?.findLast(isThere);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  all(group: string, kind: string, namespace?: string): Resource[] {
    const names = this.#tables.flatMap((table) => [
      ...(table.get(`${group}/${kind}`)?.keys() ?? []),
    ]);
    return [...new Set(names)].flatMap((name) => this.find(group, kind, name, namespace) ?? []);
  }
}
