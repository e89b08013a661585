// Applies the rule in src/kube/disclosure.ts to the text of files, for diffs and excerpts.
import {
  holdsSecret,
  rootZone,
  showsKey,
  showsScalar,
  spellsSecret,
  zoneUnder,
  type Zone,
} from '../../kube/index.ts';
import { child, isList, isMap } from '../../value/index.ts';
import { anchorsOf, readStream, type SyntaxNode, type YamlDocument } from '../../yaml/index.ts';

export const HIDDEN = '<hidden>';

/** Text without any of these words need not be parsed. */
const MAY_HOLD_SECRET = /secret|(?<!meta)data/i;
/** Telling a longer one's tokens apart would take too much memory, so all of it is hidden. */
const LONGEST_DOCUMENT = 8 * 2 ** 20;
const DOCUMENT_START = /(?<=\n)(?=---\r?\n\w)/;
/** Between scalars: a comment, tag or anchor, or whatever else is not YAML's punctuation. */
const NOT_PUNCTUATION = /[^\s:,{}[\]?-][^\r\n]*/g;
/** kpt's own comments, when they hold nothing but a setter's or a resource's name. */
const HARMLESS_COMMENT = /^# (kpt-set: (\$\{[\w.-]+\}[./:-]?)+|kpt-merge: [\w./:-]*)\s*$/;

/** The text of one scalar, key or alias. */
interface Token {
  readonly start: number;
  readonly end: number;
  isShown: boolean;
}

/** A file's text with all that may be a Secret's value hidden. Every line keeps its number. */
export function maskFile(text: string): string {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  // One document is parsed at a time, since a large file may not fit in memory twice.
  const documents = text.split(DOCUMENT_START).flatMap((part) =>
    readStream(part).map(({ lead, document }) => ({
      lead,
      plain: document.text,
      masked: maskDocument(document),
      hasKind: child(document.value, 'kind') !== undefined,
    })),
  );
  if (documents.every(({ plain, masked }) => plain === masked)) return text;
  const parts = documents.map(({ lead, plain, masked, hasKind }) => {
    // Beside a Secret, a document without a kind may be a piece of it that a stray "---" cut off.
    const isPiece = !hasKind && plain === masked;
    return lead.replace(/#.*/g, hideRemark) + (isPiece ? hideRemarks(plain) : masked);
  });
  return parts.join('');
}

/**
 * In a document that holds a Secret, even in a comment, only punctuation and the scalars that the
 * rule allows are shown. Comments, tags and anchors are not: an old value is often left in a
 * comment, and a password that begins with `!` or `&` is read as a tag or an anchor.
 */
export function maskDocument(document: YamlDocument): string {
  const { text, value } = document;
  if (rootZone(value) === 'public' && !spellsSecret(text) && !holdsSecret(value)) return text;
  if (text.length > LONGEST_DOCUMENT) return hideLines(text);
  const { tokens, hasSecret } = tokensOf(document);
  const gaps = [...tokens, { start: text.length }].map(({ start }, index) =>
    text.slice(tokens[index - 1]?.end ?? 0, start),
  );
  if (!hasSecret && !spellsSecret(gaps.join('\n'))) return text;
  const parts = gaps.map((gap, index) => {
    const { start = 0, end = 0, isShown = true } = tokens[index] ?? {};
    const token = text.slice(start, end);
    return hideRemarks(gap) + (isShown ? token : hideLines(token));
  });
  return parts.join('');
}

function hideLines(text: string): string {
  return text.replace(/[^ \r\n][^\r\n]*/g, HIDDEN);
}

function hideRemarks(gap: string): string {
  return gap.replace(NOT_PUNCTUATION, hideRemark);
}

function hideRemark(remark: string): string {
  if (remark === '#' || HARMLESS_COMMENT.test(remark)) return remark;
  return remark.startsWith('#') ? `#${HIDDEN}` : HIDDEN;
}

/** A document's tokens in reading order. */
function tokensOf(document: YamlDocument): { tokens: Token[]; hasSecret: boolean } {
  const anchored = new Map(
    anchorsOf(document).flatMap(({ node, aliases }) =>
      aliases.map(({ start }) => [start, node] as const),
    ),
  );
  const tokens = new Map<number, Token>();
  const followed = new Set<string>();
  let hasSecret = false;

  // Through an alias a token is met in several zones, and each of them must allow it.
  const note = ({ contentStart: start, end }: SyntaxNode, isShown: boolean): void => {
    hasSecret ||= !isShown;
    const known = tokens.get(start);
    if (known !== undefined) known.isShown &&= isShown;
    else if (end > start) tokens.set(start, { start, end, isShown });
  };

  const visit = (node: SyntaxNode, zone: Zone): void => {
    const { kind, value } = node;
    hasSecret ||= zone !== 'public';
    if (kind === 'alias') {
      note(node, zone === 'public');
      const target = anchored.get(node.start);
      if (target === undefined || zone === 'public' || followed.has(target.start + zone)) return;
      followed.add(target.start + zone);
      return visit(target, zone);
    }
    if (!isMap(value) && !isList(value)) return note(node, showsScalar(zone, value));
    for (const [index, entry] of node.entries.entries()) {
      const { key } = entry;
      // In `{a, b}` each key stands for its own value, which is null.
      const inner = entry.node === key ? undefined : entry.node.copy();
      if (key?.kind === 'alias') visit(key, zone === 'public' ? zone : 'hidden');
      else if (key) note(key, key.isMergeKey || showsKey(zone, key.keyName, inner?.value ?? null));
      if (inner === undefined) continue;
      visit(inner, key?.isMergeKey ? zone : zoneUnder(zone, key?.keyName ?? index, inner.value));
    }
  };
  visit(document.root, rootZone(document.value));
  return { tokens: [...tokens.values()].sort((a, b) => a.start - b.start), hasSecret };
}
