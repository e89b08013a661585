import type { Value } from '../../value/index.ts';
import type { Entry } from '../read/entry.ts';
import type { SyntaxNode } from '../read/syntax.ts';
import { flowNode, flowPair, type FlowLayout } from './emit.ts';
import type { Added, Plan } from './plan.ts';
import { quoted } from './spelling.ts';
import type { Splices } from './splices.ts';
import * as at from '../text.ts';

/** The layout of a flow collection's entries. What they do not show comes from the one around it. */
export function layoutOf(collection: SyntaxNode, outer?: FlowLayout): FlowLayout {
  const { text, entries, contentStart } = collection;
  const first = entries[0];
  const last = entries.at(-1);
  const json = outer?.json === true || (first?.key ?? first?.node)?.indicator === '"';
  const isPacked = first?.key ? first.node.start === first.afterIndicator : outer?.space === '';
  const space = json && isPacked ? '' : ' ';
  if (last === undefined || !at.beginsLine(text, last.start)) return { json, space };
  const margin = at.indentation(text, last.start);
  const step = margin.slice(at.indentation(text, contentStart).length) || '  ';
  return { json, space, lines: { margin, step } };
}

/** Edits the entries of one flow map or list, which is also what JSON is. */
export class FlowEditor {
  readonly layout: FlowLayout;
  readonly #collection: SyntaxNode;
  readonly #splices: Splices;
  readonly #text: string;

  constructor(collection: SyntaxNode, splices: Splices, outer?: FlowLayout) {
    this.layout = layoutOf(collection, outer);
    this.#collection = collection;
    this.#splices = splices;
    this.#text = collection.text;
  }

  replace({ node }: Entry, value: Value, anchor = ''): void {
    const { indicator } = node;
    const keepsQuotes = typeof value === 'string' && (indicator === '"' || indicator === "'");
    const content = keepsQuotes ? quoted(value, indicator) : flowNode(value, this.layout);
    const written = anchor === '' ? content : `&${anchor} ${content}`;
    this.#splices.replace(node.start, node.end, written);
  }

  /** Removes and adds entries. The plan keeps at least one. */
  restructure(plan: Plan): void {
    const { entries } = this.#collection;
    const kept = new Set(plan.map(({ entry }) => entry));
    let pending: string[] = [];
    let last: Entry | undefined;
    for (const step of plan) {
      if (step.entry === undefined) {
        pending.push(this.#entry(step));
        continue;
      }
      last = step.entry;
      for (const written of pending) this.#splices.insert(last.start, written + this.#separator);
      pending = [];
    }
    if (last === undefined) return;
    this.#endWith(last, pending);
    for (const entry of entries) {
      if (!kept.has(entry)) this.#remove(entry, entry.start > last.start);
    }
  }

  get #separator(): string {
    const { lines, space } = this.layout;
    return lines === undefined ? `,${space}` : `,\n${lines.margin}`;
  }

  #entry({ key, value }: Added): string {
    return key === undefined ? flowNode(value, this.layout) : flowPair(key, value, this.layout);
  }

  #commaAfter({ node }: Entry): number | undefined {
    const offset = at.skipTrivia(this.#text, node.end);
    return this.#text[offset] === ',' ? offset : undefined;
  }

  /** Appends entries to the last one kept. A comma ends the collection only if one did before. */
  #endWith(last: Entry, appended: readonly string[]): void {
    const text = this.#text;
    const { lines } = this.layout;
    const { end } = last.node;
    const comma = this.#commaAfter(last);
    const finalComma = this.#commaAfter(this.#collection.entries.at(-1) ?? last) ? ',' : '';
    const afterComma = comma === undefined ? end : comma + 1;
    const list = appended.join(this.#separator);

    if (appended.length > 0 && lines !== undefined && at.endsLine(text, afterComma)) {
      // On new lines, so that a comment stays with its entry.
      if (comma === undefined) this.#splices.insert(end, ',');
      this.#splices.insert(at.lineEnd(text, afterComma), `\n${lines.margin}${list}${finalComma}`);
      return;
    }
    if (appended.length > 0) this.#splices.insert(end, this.#separator + list);
    if (comma !== undefined && finalComma === '') this.#splices.remove(comma, comma + 1);
  }

  /** An entry goes with its comma, and with its lines if it has them to itself. */
  #remove(entry: Entry, isTrailing: boolean): void {
    const text = this.#text;
    const { start } = entry;
    const comma = this.#commaAfter(entry);
    const end = comma === undefined ? entry.node.end : comma + 1;
    const beginsLine = at.beginsLine(text, start);
    if (beginsLine && at.endsLine(text, end)) {
      this.#splices.remove(at.previousLineEnd(text, start), at.lineEnd(text, end));
    } else if (!isTrailing) this.#splices.remove(start, at.skipBlanks(text, end));
    else this.#splices.remove(beginsLine ? start : at.skipBlanksBack(text, start), end);
  }
}
