import { countLeading } from './bisect.ts';
import type { YamlDocument } from './document.ts';
import { TAB_ADVICE } from './syntax-errors.ts';
import type { SyntaxNode } from './syntax.ts';
import { column, lineEnd, trimBack } from './text.ts';

export interface Fault {
  readonly reason: string;
  readonly offset: number;
}

const LEADING_TAB = /^ *(?:- +)*-?\t/gm;
const JSON_ONLY_ESCAPE = /(?<!\\)(?:\\\\)*\\(?:\/|ud[89a-f])/i;

/** The first thing in a parsed text that js-yaml lets pass and kubectl does not. */
export function lexicalFault(document: YamlDocument): Fault | undefined {
  const { text, outline } = document;
  const anchor = outline.anchors.find(({ name }) => !/^[\w-]+$/.test(name));
  if (anchor !== undefined) {
    const reason = `an anchor's name may hold letters, digits, "-" and "_"; quote a value that begins with "&"`;
    return { reason, offset: document.node(anchor.node, anchor.value).start };
  }
  const [hasTab, hasEscape] = [
    text.includes('\t'),
    text.includes('\\') && JSON_ONLY_ESCAPE.test(text),
  ];
  if (!hasTab && !hasEscape) return undefined;
  const { root } = document;
  // kubectl reads such a text as JSON.
  if (root.isFlowCollection) return undefined;
  for (const { index, 0: lead } of text.matchAll(LEADING_TAB)) {
    const offset = index + lead.length - 1;
    if (!allowsTab(root, offset, -1)) return { reason: TAB_ADVICE, offset };
  }
  return hasEscape ? jsonOnlyEscape(root) : undefined;
}

/** A line may begin with a tab inside a value, and among the blanks that a plain scalar passes. */
function allowsTab(node: SyntaxNode, offset: number, parentColumn: number): boolean {
  const { text, entries, contentStart } = node;
  if (offset < contentStart) return false;
  if (node.isBlockCollection) {
    const entry = entries[countLeading(entries, ({ start }) => start <= offset) - 1];
    return entry !== undefined && allowsTab(entry.node, offset, column(text, contentStart));
  }
  const isIndented = column(text, offset) > parentColumn;
  if (node.isFlowCollection || `"'`.includes(node.indicator)) return offset < node.end;
  // A block scalar's indentation is still unknown on its first line, unless a digit gives it.
  const isFirstLine = node.isBlockScalar && trimBack(text, offset) <= lineEnd(text, contentStart);
  if (isFirstLine) return /^.[-+]?\d/.test(node.source);
  return isIndented && node.kind === 'scalar' && trimBack(text, offset) <= node.end;
}

function jsonOnlyEscape(node: SyntaxNode): Fault | undefined {
  const position = node.indicator === '"' ? node.source.search(JSON_ONLY_ESCAPE) : -1;
  if (position >= 0) {
    const reason =
      'this escape is JSON that kubectl does not take in YAML; write the character itself';
    return { reason, offset: node.contentStart + position };
  }
  for (const entry of node.entries) {
    const fault = jsonOnlyEscape(entry.node);
    if (fault !== undefined) return fault;
  }
  return undefined;
}
