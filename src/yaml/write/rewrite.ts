import {
  equal,
  InputError,
  isList,
  isMap,
  type Path,
  type Value,
  type ValueList,
} from '../../value/index.ts';
import { anchorsOf, blockEntryOf, type Anchor } from '../read/anchors.ts';
import { commentsOf, NO_COMMENTS, type Comments } from '../read/comments.ts';
import { YamlDocument } from '../read/document.ts';
import type { Entry } from '../read/entry.ts';
import type { SyntaxNode } from '../read/syntax.ts';
import { BlockEditor } from './block-editor.ts';
import { followEdit } from './comment-tree.ts';
import { BlockWriter, flowNode, type FlowLayout } from './emit.ts';
import { FlowEditor, layoutOf } from './flow-editor.ts';
import { planList, planMap, type Added, type Kept, type Lineage, type Plan } from './plan.ts';
import { SharedEdits, type NodeEdit } from './shared-edits.ts';
import { Splices } from './splices.ts';
import { styleOf, type Style } from './style.ts';
import * as at from '../text.ts';
import { asDocument, canReindent } from './transplant.ts';
import { retouch, type Retouch } from './retouch.ts';

export interface RewriteHints {
  /** For lists in the new value: where each item came from, if the caller knows that for sure. */
  readonly lineages?: ReadonlyMap<ValueList, Lineage>;
  /** Comments and spellings that the values alone do not give. The paths are in the new value. */
  readonly retouches?: readonly Retouch[];
  /** What to write for an alias whose anchor has changed, given the value that it had. */
  readonly expandAlias?: (value: Value) => Value;
}

/**
 * The document's text, changed just enough to read as `value`. Everything that keeps its value
 * keeps its bytes, and what is new follows the style around it.
 */
export function rewrite(document: YamlDocument, value: Value, hints: RewriteHints = {}): string {
  const { retouches = [] } = hints;
  if (equal(document.value, value)) return retouch(document.text, retouches);
  const anchors = anchorsOf(document);
  const separate = new Rewriter(document, anchors, hints, SharedEdits.NONE);
  let text = separate.to(value);
  const shared = new SharedEdits(anchors, separate.edits);
  if (!shared.isEmpty) {
    const draft = new YamlDocument(new Rewriter(document, anchors, hints, shared).to(value));
    // A map that merges several anchors may not read as planned, which one more pass puts right.
    text = new Rewriter(draft, anchorsOf(draft), {}, SharedEdits.NONE).to(value);
  }
  return retouch(retouch(text, separate.movedComments), retouches);
}

/** A block list's item as a document of its own. Undefined if its text cannot stand alone. */
export function standalone(item: Entry): YamlDocument | undefined {
  if (!canReindent(item.node)) return undefined;
  try {
    return new YamlDocument(asDocument(item));
  } catch (problem) {
    if (problem instanceof InputError) return undefined;
    throw problem;
  }
}

/** Where a node stands. */
interface Site {
  /** In the new value. */
  readonly path: Path;
  /** The offset after the node's key or dash. */
  readonly limit: number;
  readonly outerFlow?: FlowLayout;
}

class Rewriter {
  /** The comments of the lists in which items have moved, to be put right afterwards. */
  readonly movedComments: Retouch[] = [];
  /** Each node that changes. They are noted only in a document with anchors. */
  readonly edits: NodeEdit[] = [];
  readonly #document: YamlDocument;
  readonly #anchors: readonly Anchor[];
  readonly #shared: SharedEdits;
  readonly #hints: RewriteHints;
  readonly #style: Style;
  readonly #splices: Splices;
  /** Where the content of each collection that is edited in place begins. */
  readonly #edited = new Set<number>();

  constructor(
    document: YamlDocument,
    anchors: readonly Anchor[],
    hints: RewriteHints,
    shared: SharedEdits,
  ) {
    this.#anchors = anchors;
    this.#shared = shared;
    this.#document = document;
    this.#hints = hints;
    this.#style = styleOf(document.text);
    this.#splices = new Splices(document.text, this.#style.newline);
  }

  to(value: Value): string {
    const { root } = this.#document;
    if (!this.#editInPlace(root, value, { path: [], limit: 0 })) this.#replaceRoot(root, value);
    if (this.#anchors.length > 0) this.#protectAliases(root);
    return this.#splices.apply();
  }

  /** Edits a map or list entry by entry. False if no entry can stay, so the caller must replace it. */
  #editInPlace(node: SyntaxNode, value: Value, { path, limit, outerFlow }: Site): boolean {
    if (this.#anchors.length > 0) this.edits.push({ node, target: value });
    const plan = this.#plan(node, value);
    if (plan === undefined || plan.every(({ entry }) => entry === undefined)) return false;
    const movedBefore = this.movedComments.length;
    this.#edited.add(node.contentStart);
    const flow = node.isFlowCollection ? new FlowEditor(node, this.#splices, outerFlow) : undefined;
    const editor = flow ?? new BlockEditor(node, this.#splices, this.#style);
    let keptCount = 0;
    plan.forEach(({ entry, value: target }, index) => {
      if (entry === undefined) return;
      keptCount++;
      if (equal(entry.node.value, target) || this.#shared.isAlias(entry.node)) return;
      const inner = entry.node.copy();
      const site = {
        path: path.concat(entry.key?.keyName ?? index),
        limit: entry.afterIndicator,
        outerFlow: flow?.layout,
      };
      if (!this.#editInPlace(inner, target, site)) {
        editor.replace(entry, target, this.#shared.anchorOn(inner));
      }
    });
    if (keptCount < Math.max(plan.length, node.entries.length)) {
      editor.restructure(plan.map(withOwnText));
    }
    const hasMoves = isList(value) && plan.some((step) => 'movedFrom' in step);
    const comments = hasMoves ? commentsOf(node, limit) : NO_COMMENTS;
    if (comments !== NO_COMMENTS) {
      // This list's comments include those of any list inside it.
      this.movedComments.length = movedBefore;
      this.movedComments.push({ path, comments: commentsAfter(plan, node, comments) });
    }
    return true;
  }

  #plan(node: SyntaxNode, value: Value): Plan | undefined {
    if (node.kind === 'map' && isMap(value) && node.isRegular) {
      return planMap(node, this.#shared.ownChanges(node, value));
    }
    if (node.kind !== 'list' || !isList(value) || !node.isRegular) return undefined;
    return planList(node, value, this.#hints.lineages?.get(value));
  }

  #replaceRoot(root: SyntaxNode, value: Value): void {
    const { text, start, end } = root;
    if (root.isFlowCollection) {
      const { lines, ...layout } = layoutOf(root);
      // An empty root shows no style, and JSON suits a YAML file too.
      const json = layout.json || root.entries.length === 0;
      const outermost = { ...layout, json, lines: lines && { ...lines, margin: '' } };
      this.#splices.replace(start, end, flowNode(value, outermost));
      return;
    }
    const written = new BlockWriter(this.#style).node(value, 0);
    const open = { column: 0, keepsBlankLines: true };
    this.#splices.replace(at.lineStart(text, start), at.lineEnd(text, end), written, open);
  }

  /** An anchor whose value is edited or removed moves, with the old value, to its first alias. */
  #protectAliases(root: SyntaxNode): void {
    const isRemoved = this.#splices.removals();
    for (const { name, node, aliases } of this.#anchors) {
      if (this.#shared.anchorOn(node) !== undefined) continue;
      const mark = node.text.indexOf(`&${name}`, node.start);
      const firstAlias = aliases.find(({ start }) => !isRemoved(start));
      if (firstAlias === undefined) continue;
      if (!isRemoved(mark)) {
        if (!this.#edited.has(node.contentStart)) continue;
        this.#removeMark(mark, mark + 1 + name.length);
      }
      const value = this.#hints.expandAlias?.(node.value) ?? node.value;
      const site = blockEntryOf(root, firstAlias);
      if (site !== undefined) {
        const editor = new BlockEditor(site.collection, this.#splices, this.#style);
        editor.replace(site.entry, value, name);
      } else {
        const written = flowNode(value, { json: false, space: ' ' });
        this.#splices.replace(firstAlias.start, firstAlias.end, `&${name} ${written}`);
      }
    }
  }

  #removeMark(start: number, end: number): void {
    const { text } = this.#document;
    if (at.endsLine(text, end)) this.#splices.remove(at.skipBlanksBack(text, start), end);
    else this.#splices.remove(start, at.skipBlanks(text, end));
  }
}

/** A moved item takes its text along, unless that would put an anchor in the wrong order. */
function withOwnText(step: Kept | Added): Kept | Added {
  if (step.entry !== undefined || step.movedFrom === undefined) return step;
  const own = standalone(step.movedFrom);
  return own && !/(^|[\s,[{])&\S/.test(own.text)
    ? { ...step, text: () => rewrite(own, step.value) }
    : step;
}

/** The comments of a list once each item is where the plan puts it. */
function commentsAfter(plan: Plan, list: SyntaxNode, { within }: Comments): Comments {
  const byEntry = new Map(list.entries.map((entry, index) => [entry, within?.get(index)]));
  const moved = plan.flatMap((step, index) => {
    const entry = step.entry ?? step.movedFrom;
    const comments = entry && byEntry.get(entry);
    return comments ? [[index, followEdit(comments, entry.node.value, step.value)] as const] : [];
  });
  return { within: new Map(moved) };
}
