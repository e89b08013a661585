import { countLeading } from './bisect.ts';
import type { YamlDocument } from './document.ts';
import { Shape } from './outline.ts';
import type { Entry, SyntaxNode } from './syntax.ts';

export interface Anchor {
  readonly name: string;
  readonly node: SyntaxNode;
  /** The aliases that mean this anchor, in reading order. */
  readonly aliases: SyntaxNode[];
}

export function anchorsOf(document: YamlDocument): Anchor[] {
  const { outline } = document;
  const names = new Map(outline.anchors.map(({ node, name }) => [node, name]));
  const anchors: Anchor[] = [];
  const latest = new Map<string, Anchor>();
  for (let id = 0; names.size > 0 && id < outline.next(0); id++) {
    const name = names.get(id);
    if (name !== undefined) {
      const anchor = { name, node: document.node(id), aliases: [] };
      anchors.push(anchor);
      latest.set(name, anchor);
    } else if (outline.shape(id) === Shape.bare) {
      const node = document.node(id);
      if (node.kind === 'alias') latest.get(node.source.slice(1))?.aliases.push(node);
    }
  }
  return anchors;
}

/** The block collection and entry whose value is `node`, unless it lies in a flow collection. */
export function blockEntryOf(
  root: SyntaxNode,
  node: SyntaxNode,
): { collection: SyntaxNode; entry: Entry } | undefined {
  if (!root.isBlockCollection) return undefined;
  const entry = root.entries[countLeading(root.entries, ({ start }) => start <= node.start) - 1];
  if (entry === undefined || entry.key?.id === node.id) return undefined;
  return entry.node.id === node.id ? { collection: root, entry } : blockEntryOf(entry.node, node);
}
