import { InputError, type Path } from '../../value/index.ts';
import {
  commentsOf,
  lineCommentSite,
  NO_COMMENTS,
  startWithComments,
  type Comments,
} from '../read/comments.ts';
import { YamlDocument } from '../read/document.ts';
import type { Entry } from '../read/entry.ts';
import type { SyntaxNode } from '../read/syntax.ts';
import * as at from '../text.ts';
import { lineAt } from './emit.ts';
import { needsEscapes } from './spelling.ts';
import { Splices } from './splices.ts';

/** One of the ways to write a number, boolean or null without quotes: `1.10`, `yes`, `~`. */
export interface Spelling {
  readonly path: Path;
  readonly text: string;
}

/** A change to how the value at `path` is written, which leaves the value as it is. */
export interface Retouch {
  readonly path: Path;
  /** All the comments that it is to have inside it. By default those that it has stay. */
  readonly comments?: Comments;
  /** With paths from that value. */
  readonly spellings?: readonly Spelling[];
}

/** Gives `text`, or throws if writing it after a field could change what the file means. */
export function requireComment(text: string): string {
  if (text.startsWith('#') && !needsEscapes(text.replaceAll('\t', ' '))) return text;
  throw new InputError('a comment must be one line of printable text that begins with "#"');
}

/** A document's text with other comments and spellings. JSON allows neither, and stays as it is. */
export function retouch(text: string, retouches: readonly Retouch[]): string {
  if (retouches.length === 0) return text;
  const { root } = new YamlDocument(text);
  if (root.isFlowCollection) return text;
  const splices = new Splices(text, at.newlineOf(text));
  for (const { path, comments, spellings = [] } of retouches) {
    const node = root.at(path);
    if (node === undefined) continue;
    for (const spelling of spellings) {
      const scalar = node.at(spelling.path);
      if (scalar?.kind === 'scalar') {
        splices.replace(scalar.contentStart, scalar.end, spelling.text);
      }
    }
    const limit = root.trail(path).at(-1)?.afterIndicator ?? 0;
    if (comments) reconcile(splices, node, limit, commentsOf(node, limit), comments);
  }
  return splices.apply();
}

function reconcile(
  splices: Splices,
  collection: SyntaxNode,
  limit: number,
  present: Comments,
  wanted: Comments,
): void {
  for (const [index, entry] of collection.entries.entries()) {
    const step = entry.key?.keyName ?? index;
    const has = present.within?.get(step) ?? NO_COMMENTS;
    const wants = wanted.within?.get(step) ?? NO_COMMENTS;
    if (has !== wants && collection.entry(step) === entry) {
      if (has.above !== wants.above) writeAbove(splices, entry, limit, wants.above);
      reconcile(splices, entry.node, entry.afterIndicator, has, wants);
      if (has.line !== wants.line) writeLine(splices, entry, wants.line);
    }
    limit = entry.node.end;
  }
}

function writeAbove(
  splices: Splices,
  entry: Entry,
  limit: number,
  above: string | undefined,
): void {
  const { text } = splices;
  const lineBreak = lineAt(at.column(text, entry.start));
  const lines = above?.split('\n').map((line) => line + lineBreak) ?? [];
  // In a flow collection an entry may touch the bracket or comma before it, and a comment may not.
  const gap = /[[{,]/.test(text.charAt(entry.start - 1)) ? ' ' : '';
  splices.replace(startWithComments(entry, limit), entry.start, gap + lines.join(''));
}

function writeLine(splices: Splices, entry: Entry, line: string | undefined): void {
  const { text } = splices;
  // The line of a list item that is a block collection belongs to the item's first entry.
  if (entry.key === undefined && entry.node.isBlockCollection) return;
  const site = lineCommentSite(entry);
  const next = at.skipBlanks(text, site);
  const end = at.lineEnd(text, site);
  if (line === undefined) splices.remove(site, end);
  else if (text[next] === '#' && next > site) splices.replace(next, end, line);
  else if (at.endsLine(text, site)) splices.replace(site, end, ` ${line}`);
  // The rest of a flow collection moves to the next line.
  else splices.replace(site, next, ` ${line}${lineAt(at.column(text, entry.start))}`);
}
