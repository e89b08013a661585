import { Shape, type Outline } from './outline.ts';
import { lineEnd, nextLine, skipTrivia, trimBack } from './text.ts';
import { isList, type Path, type Value } from './value.ts';

export type NodeKind = 'map' | 'list' | 'scalar' | 'alias' | 'empty';

/** A map's pair or a list's item. */
export interface Entry {
  /** Where it begins: at its key, its `?` or its dash. */
  readonly start: number;
  readonly key?: SyntaxNode;
  /** The offset just after the colon or dash; in a flow list, the same as `start`. */
  readonly afterIndicator: number;
  /** The value. A key that stands alone, as in `{a, b}`, is its own. */
  readonly node: SyntaxNode;
}

const PROPERTY_OR_ALIAS = /!<[^>]*>|[!&*][^\s,[\]{}]*/y;

function tokenEnd(text: string, offset: number): number {
  PROPERTY_OR_ALIAS.lastIndex = offset;
  return PROPERTY_OR_ALIAS.test(text) ? PROPERTY_OR_ALIAS.lastIndex : offset;
}

/** A node of a parsed document, with its exact place in the text. Made on demand from the outline. */
export class SyntaxNode {
  readonly text: string;
  /** Its number in the outline. */
  readonly id: number;
  readonly value: Value;
  readonly kind: NodeKind;
  /** Where it begins, anchor and tag included. */
  readonly start: number;
  /** Where it begins after its anchor and tag. */
  readonly contentStart: number;
  readonly #outline: Outline;
  /** The outline's node that holds the children: `id`, unless that is a wrapper. */
  readonly #holder: number;
  #entries: readonly Entry[] | undefined;
  #isRegular: boolean | undefined;
  #byName: Map<string, Entry> | undefined;

  constructor(text: string, outline: Outline, id: number, value: Value) {
    this.text = text;
    this.id = id;
    this.value = value;
    this.#outline = outline;
    this.#holder = outline.shape(id) === Shape.wrapper ? id + 1 : id;
    const shape = outline.shape(this.#holder);
    const open = outline.open(id);
    // js-yaml adds a final line break where there is none.
    const close = Math.min(outline.close(id), text.length);
    // Properties on the line of a block map's first key belong to that key.
    const hasChildren = shape === Shape.map && outline.next(this.#holder) > this.#holder + 1;
    const limit = hasChildren ? outline.open(this.#holder + 1) : close;

    const first = skipTrivia(text, open);
    let content = first;
    let propertiesEnd = open;
    while (content < limit && (text[content] === '&' || text[content] === '!')) {
      propertiesEnd = tokenEnd(text, content);
      content = skipTrivia(text, propertiesEnd);
    }
    if (shape === Shape.map) this.kind = 'map';
    else if (shape === Shape.list) this.kind = 'list';
    else if (content >= close) this.kind = 'empty';
    else this.kind = shape === Shape.bare ? 'alias' : 'scalar';
    this.contentStart = this.kind === 'empty' ? propertiesEnd : content;
    this.start = Math.min(first, this.contentStart);
  }

  /** The first character of its content, which tells quoted, block and flow styles apart. */
  get indicator(): string {
    return this.kind === 'empty' ? '' : this.text.charAt(this.contentStart);
  }

  get isFlowCollection(): boolean {
    return this.indicator === '{' || this.indicator === '[';
  }

  get isBlockCollection(): boolean {
    return (this.kind === 'map' || this.kind === 'list') && !this.isFlowCollection;
  }

  get isBlockScalar(): boolean {
    return this.indicator === '|' || this.indicator === '>';
  }

  get isMergeKey(): boolean {
    return this.#outline.shape(this.id) === Shape.mergeKey;
  }

  /** Its text without anchor and tag. */
  get source(): string {
    return this.text.slice(this.contentStart, this.end);
  }

  /** The offset just after its last character. */
  get end(): number {
    if (this.kind === 'empty') return this.contentStart;
    if (this.kind === 'alias') return tokenEnd(this.text, this.contentStart);
    if (this.isBlockScalar) return this.#blockScalarEnd();
    if (!this.isBlockCollection) return trimBack(this.text, this.#outline.close(this.#holder));
    return this.entries.at(-1)?.node.end ?? this.contentStart;
  }

  /** Blank lines at the end are part of a block scalar only if they are part of its value. */
  #blockScalarEnd(): number {
    const { text, contentStart } = this;
    const close = Math.min(this.#outline.close(this.id), text.length);
    const header = text.slice(contentStart, contentStart + 3);
    const last = lineEnd(text, trimBack(text, close));
    const endsInBlanks = typeof this.value === 'string' && /(^|\n)[ \t]+\n*$/.test(this.value);
    if (!/^[|>]\d?\+/.test(header) && !endsInBlanks) return last;
    let end = last;
    while (lineEnd(text, nextLine(text, end)) < close) end = lineEnd(text, nextLine(text, end));
    return end;
  }

  /** A collection's entries in source order, duplicates and merge keys included. */
  get entries(): readonly Entry[] {
    return (this.#entries ??= this.kind === 'map' ? this.#pairs() : this.#items());
  }

  /** False where an entry's value has no text to edit, as in `{a, b}`, `[a: 1]` or `[!tag ]`. */
  get isRegular(): boolean {
    const { value, isFlowCollection } = this;
    if (!isFlowCollection && this.#outline.isOneToOne(this.#holder)) return true;
    return (this.#isRegular ??= this.entries.every(({ key, node }, index) => {
      if (isFlowCollection && node.kind === 'empty' && node.start < node.contentStart) return false;
      return isList(value) ? node.value === value[index] : key !== node;
    }));
  }

  /** The entry whose text gives the value at `step`. A key that comes from a merge has none. */
  entry(step: string | number): Entry | undefined {
    if (typeof step === 'number') {
      return this.kind === 'list' && this.isRegular ? this.entries[step] : undefined;
    }
    if (this.#byName === undefined) {
      this.#byName = new Map();
      for (const entry of this.entries) {
        if (entry.key?.isMergeKey === false) this.#byName.set(entry.key.keyName, entry);
      }
    }
    return this.#byName.get(step);
  }

  /** The entries along `path`, for as far as it is written out in this node. */
  trail(path: Path): Entry[] {
    const trail: Entry[] = [];
    for (const step of path) {
      const entry = (trail.at(-1)?.node ?? this).entry(step);
      if (entry === undefined) break;
      trail.push(entry);
    }
    return trail;
  }

  /** The node at `path`, if it is written out there and not reached through an alias or merge. */
  at(path: Path): SyntaxNode | undefined {
    const trail = this.trail(path);
    return trail.length === path.length ? (trail.at(-1)?.node ?? this) : undefined;
  }

  /** The name that this node gives a field when it is a key. */
  get keyName(): string {
    const { value } = this;
    return typeof value === 'object' ? '' : String(value);
  }

  #children(): SyntaxNode[] {
    const children = [];
    let id = this.#holder + 1;
    for (const value of this.#outline.childValues(this.#holder, this.value)) {
      children.push(this.#node(id, value));
      id = this.#outline.next(id);
    }
    return children;
  }

  #pairs(): Entry[] {
    const { text } = this;
    const children = this.#children();
    const pairs: Entry[] = [];
    let start = this.isFlowCollection ? skipTrivia(text, this.contentStart + 1) : this.contentStart;
    for (let index = 0; index < children.length; index++) {
      const key = children[index];
      // At `...` js-yaml looks for one more key and finds nothing.
      if (key === undefined || (key.kind === 'empty' && text.startsWith('...', start))) break;
      const colon = skipTrivia(text, key.end);
      const node = (text[colon] === ':' ? children[++index] : undefined) ?? key;
      pairs.push({ start, key, afterIndicator: node === key ? key.end : colon + 1, node });
      start = skipTrivia(text, this.#outline.close(node.id));
      if (text[start] === ',') start = skipTrivia(text, start + 1);
    }
    return pairs;
  }

  #items(): Entry[] {
    const { text, value } = this;
    if (this.kind !== 'list' || !isList(value)) return [];
    const children = this.#children();
    if (this.isFlowCollection) {
      return children.map((node) => ({ start: node.start, afterIndicator: node.start, node }));
    }
    let dash = this.contentStart;
    let upcoming = 0;
    return value.map(() => {
      const start = dash;
      const candidate = children[upcoming];
      const isGiven = candidate && this.#outline.open(candidate.id) === skipTrivia(text, dash + 1);
      // js-yaml reports no node after a lone dash.
      const node = isGiven ? candidate : this.#node(this.#outline.emptyAt(dash + 1), null);
      if (isGiven) upcoming++;
      dash = skipTrivia(text, this.#outline.close(node.id));
      return { start, afterIndicator: start + 1, node };
    });
  }

  #node(id: number, value: Value): SyntaxNode {
    return new SyntaxNode(this.text, this.#outline, id, value);
  }
}
