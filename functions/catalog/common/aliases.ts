import type { Resource } from '../../../src/krm/index.ts';
import { child, equal, type Path } from '../../../src/value/index.ts';
import type { SyntaxNode } from '../../../src/yaml/index.ts';

/** A field that repeats an anchor's value, or with `<<` the entries that it does not override. */
interface Link {
  readonly anchor: Path;
  readonly alias: Path;
  readonly isMerge: boolean;
}

/**
 * `edited` with each alias following the edits to its anchor, as it does for a function that edits
 * YAML nodes in place. `original` is the item before those edits.
 */
export function withAliasesFollowing(original: Resource, edited: Resource): Resource {
  if (edited === original || !mayHoldAliases(original)) return edited;
  const root = original.syntaxAt([]);
  let item = edited;
  for (const { anchor, alias, isMerge } of root ? linksIn(root) : []) {
    const before = original.get(anchor);
    const after = item.get(anchor);
    const follow = (path: Path, old = before, current = after): void => {
      if (equal(item.get(path), old)) item = item.with(path, current);
    };
    if (!isMerge) follow(alias);
    for (const [key, value] of isMerge ? Object.entries(item.map(anchor)) : []) {
      follow([...alias, key], child(before, key) ?? null, value);
    }
  }
  return item;
}

export function mayHoldAliases({ origin: { source } }: Resource): boolean {
  return source !== undefined && source.document.outline.anchors.length > 0;
}

/** In reading order, so that an anchor that holds an alias is complete before it is used. */
function linksIn(root: SyntaxNode): Link[] {
  const anchors = new Map<string, Path>();
  const links: Link[] = [];
  const visit = (node: SyntaxNode, path: Path, isMerge: boolean): void => {
    const anchor = node.kind === 'alias' ? anchors.get(node.source.slice(1)) : undefined;
    if (anchor) links.push({ anchor, alias: path, isMerge });
    const name = /&(\S+)/.exec(node.text.slice(node.start, node.contentStart))?.[1];
    if (name !== undefined) anchors.set(name, path);
    if (node.kind !== 'map' && node.kind !== 'list') return;
    for (const [index, { key, node: inner }] of node.entries.entries()) {
      if (key?.isMergeKey ?? isMerge) visit(inner, path, true);
      else visit(inner, [...path, key?.keyName ?? index], false);
    }
  };
  visit(root, [], false);
  return links;
}
