import { countLeading } from '../../value/index.ts';
import { beginsLine, column, lineEnd, lineStart, nextLine, skipBlanks } from '../text.ts';
import type { Entry } from './entry.ts';
import { matchEnd } from '../sticky.ts';
import type { SyntaxNode } from './syntax.ts';

/** The comments that belong to a field or list item, and those of the entries inside it. */
export interface Comments {
  /** The comment at the end of its line, from the `#`. */
  readonly line?: string;
  /** The comment lines directly above it, each from its `#`, joined by line feeds. */
  readonly above?: string;
  /** By key or position. Entries with no comments are left out. */
  readonly within?: ReadonlyMap<string | number, Comments>;
}

export const NO_COMMENTS: Comments = {};

const PROPERTIES = /(?:[ \t]+[&!]\S*){0,2}/y;
const BLOCK_SCALAR_HEADER = /[|>][-+\d]*/y;
const COMMA = /(?:[ \t]*,)?/y;

/** How many of the document's comments begin before `offset`. */
function countBefore({ outline }: SyntaxNode, offset: number): number {
  return countLeading(outline.comments, (hash) => hash < offset);
}

function commentAt(text: string, hash: number): string {
  return text.slice(hash, lineEnd(text, hash));
}

/**
 * The offset after which an entry's line comment goes: after its key if the value is a block
 * collection, after a block scalar's header, and otherwise after the value and any comma. A value
 * that stands below its key and has no comment there takes the one on the key's line.
 */
export function lineCommentSite({ node, afterIndicator }: Entry): number {
  const { text } = node;
  const afterKey = matchEnd(PROPERTIES, text, afterIndicator);
  if (node.isBlockCollection) return afterKey;
  const afterValue = node.isBlockScalar
    ? matchEnd(BLOCK_SCALAR_HEADER, text, node.contentStart)
    : matchEnd(COMMA, text, Math.max(node.end, afterIndicator));
  const hasComment = (site: number): boolean => text[skipBlanks(text, site)] === '#';
  const isOnKeysLine = afterKey < node.contentStart && hasComment(afterKey);
  return isOnKeysLine && !hasComment(afterValue) ? afterKey : afterValue;
}

/**
 * The offsets of the comment lines directly above an entry. They stand in the entry's column, after
 * `limit`, which is the end of whatever precedes it.
 */
function commentsAbove({ start, node }: Entry, limit: number): number[] {
  const { text, outline } = node;
  const end = countBefore(node, start);
  let first = end;
  // The first comment of a list's item may follow the dash, and is then the last to be found.
  for (let below = start; beginsLine(text, below); first--) {
    const hash = outline.comments[first - 1] ?? -1;
    if (hash < limit) break;
    const margin = text.slice(lineStart(text, hash), hash);
    const isJustAbove = nextLine(text, hash) === lineStart(text, below);
    if (!isJustAbove || margin.length !== column(text, below) || !/^[ -]*$/.test(margin)) break;
    below = hash;
  }
  return outline.comments.slice(first, end);
}

/** Where the comment lines directly above an entry begin, or its own start if there are none. */
export function startWithComments(entry: Entry, limit: number): number {
  return commentsAbove(entry, limit)[0] ?? entry.start;
}

/** The comments inside a node. `limit` is where its text may begin: after its key or dash. */
export function commentsOf(node: SyntaxNode, limit = 0): Comments {
  const { comments } = node.outline;
  let upcoming = countBefore(node, limit);
  if ((comments[upcoming] ?? Infinity) > latestLineComment(node)) return NO_COMMENTS;
  const within = new Map<string | number, Comments>();
  const collection = node.copy();
  collection.entries.forEach((entry, index) => {
    const entryLimit = limit;
    limit = entry.node.end;
    while ((comments[upcoming] ?? Infinity) < entryLimit) upcoming++;
    if ((comments[upcoming] ?? Infinity) > latestLineComment(entry.node)) return;
    const step = entry.key?.keyName ?? index;
    // Nothing belongs to an entry that another overrides.
    const isSurelyDeciding = entry.key !== undefined && collection.isOneToOne;
    if (!isSurelyDeciding && collection.entry(step) !== entry) return;
    const own = ownComments(entry, entryLimit, comments[upcoming] ?? Infinity);
    const inner =
      entry.node.kind === 'scalar' ? NO_COMMENTS : commentsOf(entry.node, entry.afterIndicator);
    if (own !== undefined || inner !== NO_COMMENTS) within.set(step, { ...own, ...inner });
  });
  return within.size === 0 ? NO_COMMENTS : { within };
}

/** The last offset at which a comment that belongs to a node, or to something in it, can begin. */
function latestLineComment({ text, end }: SyntaxNode): number {
  const next = skipBlanks(text, end);
  return text[next] === ',' ? skipBlanks(text, next + 1) : next;
}

/** `firstHash` is where the first comment after `limit` begins. */
function ownComments(entry: Entry, limit: number, firstHash: number): Comments | undefined {
  const { key, node } = entry;
  const { text } = node;
  if (firstHash > node.contentStart && node.isBlockCollection) return undefined;
  const site = skipBlanks(text, lineCommentSite(entry));
  // A comment after a dash is the first of those above the item's first entry.
  const isOwn = key !== undefined || !node.isBlockCollection;
  const line = isOwn && text[site] === '#' ? commentAt(text, site).trimEnd() : undefined;
  const hashes = firstHash < (key ?? node).start ? commentsAbove(entry, limit) : [];
  const above = hashes.map((hash) => commentAt(text, hash)).join('\n');
  return line === undefined && above === '' ? undefined : { line, above: above || undefined };
}
