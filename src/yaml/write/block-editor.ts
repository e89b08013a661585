import type { Value } from '../../value/index.ts';
import { startWithComments } from '../read/comments.ts';
import type { Entry } from '../read/entry.ts';
import type { SyntaxNode } from '../read/syntax.ts';
import { BlockWriter, hasEntries, lineAt } from './emit.ts';
import type { Added, Plan } from './plan.ts';
import { quoted, suitsLiteralBlock, type Quote } from './spelling.ts';
import { BLOCK_SCALAR_HEADER, type OpenBlockScalar, type Splices } from './splices.ts';
import type { Style } from './style.ts';
import { asListItem } from './transplant.ts';
import * as at from '../text.ts';

const KEEPING_HEADER = /[|>]\d?\+/;

const quoteOf = ({ indicator }: SyntaxNode): Quote | undefined =>
  indicator === '"' || indicator === "'" ? indicator : undefined;

/** Edits the entries of one block map or list, line by line. */
export class BlockEditor {
  readonly #collection: SyntaxNode;
  readonly #splices: Splices;
  readonly #style: Style;
  readonly #text: string;
  readonly #column: number;

  constructor(collection: SyntaxNode, splices: Splices, style: Style) {
    this.#collection = collection;
    this.#splices = splices;
    this.#style = style;
    this.#text = collection.text;
    this.#column = at.column(this.#text, collection.contentStart);
  }

  /** Gives an entry a new value. The comment on its first line stays. */
  replace(entry: Entry, value: Value, anchor = ''): void {
    const text = this.#text;
    const { node, afterIndicator } = entry;
    const written = this.#afterIndicator(entry, value, anchor);
    const firstLineEnd = at.lineEnd(text, afterIndicator);
    const lastLineEnd = at.lineEnd(text, node.end);
    const isFlowNode = !node.isBlockCollection && !node.isBlockScalar;
    if (isFlowNode && node.start > firstLineEnd && /^ .+$/.test(written)) {
      // A value on a line of its own stays there, with the comments before and after it.
      this.#splices.replace(node.start, node.end, written.slice(1));
      return;
    }
    const isInline = node.contentStart <= firstLineEnd && !node.isBlockScalar;
    const comment = isInline
      ? text.slice(node.end, lastLineEnd)
      : (/(?<![ \t])[ \t]+#.*/.exec(text.slice(afterIndicator, firstLineEnd))?.[0] ??
        text.slice(node.end, isFlowNode ? lastLineEnd : node.end));

    const headEnd = at.lineEnd(written, 0);
    const padding =
      isInline && headEnd === written.length ? text.slice(afterIndicator, node.start) : '';
    const head = written.startsWith(' ')
      ? (padding || ' ') + written.slice(1, headEnd)
      : written.slice(0, headEnd);
    const gap = comment.startsWith('#') ? ' ' : '';
    const replacement = head + gap + comment + written.slice(headEnd);
    this.#splices.replace(afterIndicator, lastLineEnd, replacement, this.#openScalar(written));
  }

  #afterIndicator({ key, node }: Entry, value: Value, anchor: string): string {
    const quote = quoteOf(node);
    const properties = anchor && ` &${anchor}`;
    if (quote !== undefined && typeof value === 'string' && !suitsLiteralBlock(value)) {
      return `${properties} ${quoted(value, quote)}`;
    }
    const writer = this.#writer();
    if (key !== undefined) return properties + writer.afterColon(value, this.#column);
    // On the line of an item's first key, the anchor would be that key's.
    const gap = anchor && hasEntries(value) ? lineAt(this.#column + 1) : '';
    return properties + gap + writer.afterDash(value, this.#column);
  }

  /** Removes and adds entries. The plan keeps at least one. */
  restructure(plan: Plan): void {
    const kept = plan.filter(({ entry }) => entry !== undefined);
    if (kept.length < this.#collection.entries.length) {
      this.#removeAllBut(new Set(kept.map(({ entry }) => entry)));
    }
    const lineBreak = lineAt(this.#column);
    const { entries } = this.#collection;
    const first = entries.findIndex((entry) => entry === kept[0]?.entry);
    const start = entries[first] ? this.#startOf(entries[first], entries[first - 1]) : 0;
    let previous: Entry | undefined;
    let offset: number | undefined;
    for (const step of plan) {
      if (step.entry !== undefined) {
        [previous, offset] = [step.entry, undefined];
        continue;
      }
      const written = this.#entry(step);
      if (previous === undefined) this.#splices.insert(start, written + lineBreak);
      else {
        offset ??= this.#endWithInnerComments(previous);
        this.#splices.insert(offset, lineBreak + written, this.#openScalar(written));
      }
    }
  }

  #removeAllBut(kept: ReadonlySet<Entry | undefined>): void {
    const text = this.#text;
    const { entries, contentStart } = this.#collection;
    const sharesLine = !at.beginsLine(text, contentStart);
    let previous: Entry | undefined;
    let done = contentStart;
    for (const [index, entry] of entries.entries()) {
      if (kept.has(entry)) {
        previous = entry;
        continue;
      }
      const { node } = entry;
      const start = this.#startOf(entry, entries[index - 1]);
      if (previous !== undefined) {
        const exposed = this.#trailingScalar(previous.node);
        this.#splices.remove(at.previousLineEnd(text, start), at.lineEnd(text, node.end), exposed);
      } else if (sharesLine) {
        // What follows moves up behind the dash.
        const following = at.skipBlanks(text, at.nextLine(text, node.end));
        this.#splices.remove(done, following);
        done = following;
      } else this.#splices.remove(at.lineStart(text, start), at.nextLine(text, node.end));
    }
  }

  #entry({ key, value, text, movedFrom }: Added): string {
    if (key !== undefined) return this.#writer().pair(key, value, this.#column);
    const written = text?.();
    if (written !== undefined) return asListItem(written, this.#column);
    return `-${this.#writer().afterDash(value, this.#column, movedFrom?.node)}`;
  }

  /** Where an entry begins, which for a list's item is at the comments directly above it. */
  #startOf(entry: Entry, previous: Entry | undefined): number {
    if (entry.key !== undefined) return entry.start;
    const start = startWithComments(entry, previous?.node.end ?? 0);
    return at.beginsLine(this.#text, start) ? start : entry.start;
  }

  /** Quotes, where they are needed, are those of the first entry that has any. */
  #writer(): BlockWriter {
    const model = this.#collection.entries.slice(0, 16).find(({ node }) => quoteOf(node));
    return new BlockWriter(this.#style, model && quoteOf(model.node));
  }

  /** The end of an entry's last line, or of the comments indented under it. */
  #endWithInnerComments({ node }: Entry): number {
    const text = this.#text;
    let end = at.lineEnd(text, node.end);
    for (;;) {
      const line = at.nextLine(text, end);
      const content = at.skipBlanks(text, line);
      if (text[content] !== '#' || content - line <= this.#column) return end;
      end = at.lineEnd(text, content);
    }
  }

  #openScalar(written: string): OpenBlockScalar | undefined {
    if (!BLOCK_SCALAR_HEADER.test(written)) return undefined;
    return { column: this.#column, keepsBlankLines: KEEPING_HEADER.test(written) };
  }

  #trailingScalar(node: SyntaxNode): OpenBlockScalar | undefined {
    const last = node.isBlockCollection ? node.entries.at(-1) : undefined;
    if (last !== undefined) return this.#trailingScalar(last.node);
    const header = this.#text.slice(node.contentStart, at.lineEnd(this.#text, node.contentStart));
    return node.isBlockScalar ? this.#openScalar(header) : undefined;
  }
}
