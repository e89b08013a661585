import type { YamlDocument } from './document.ts';
import type { SyntaxNode } from './syntax.ts';
import type { Path } from './value.ts';

/** The paths, from the node at `within`, of the keys that a map has more than once. */
export function duplicateKeys(document: YamlDocument, within: Path = []): Path[] {
  const search = (node: SyntaxNode, path: Path): Path[] => {
    const seen = new Set<string>();
    return node.entries.flatMap(({ key, node: inner }, index) => {
      if (key === undefined) return search(inner, [...path, index]);
      if (key.isMergeKey) return [];
      const here = [...path, key.keyName];
      const isRepeated = seen.has(key.keyName);
      seen.add(key.keyName);
      return [...(isRepeated ? [here] : []), ...search(inner, here)];
    });
  };
  const start = document.hasDuplicateKeys ? document.root.at(within) : undefined;
  return start === undefined ? [] : search(start, []);
}
