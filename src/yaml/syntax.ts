import { Shape, type Outline } from './outline.ts';
import { column, lineEnd, lineStart, nextLine, skipBlanks, skipTrivia, trimBack } from './text.ts';
import { isList, type Path, type Value } from './value.ts';

export type NodeKind = 'map' | 'list' | 'scalar' | 'alias' | 'empty';

/** A map's pair or a list's item. */
export interface Entry {
  /** Where it begins: at its key, its `?` or its dash. */
  readonly start: number;
  readonly key?: SyntaxNode;
  /** The offset just after the colon or dash; in a flow list, the same as `start`. */
  readonly afterIndicator: number;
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
  readonly kind: NodeKind;
  /** Where it begins, anchor and tag included. */
  readonly start: number;
  /** Where it begins after its anchor and tag. */
  readonly contentStart: number;
  readonly #outline: Outline;
  /** The outline's node that holds the children: `id`, unless that is a wrapper. */
  readonly #holder: number;
  #entries: readonly Entry[] | undefined;
  #isRegular = true;

  constructor(text: string, outline: Outline, id: number) {
    this.text = text;
    this.id = id;
    this.#outline = outline;
    this.#holder = outline.shape(id) === Shape.wrapper ? id + 1 : id;
    const shape = outline.shape(this.#holder);
    const [open, close] = [outline.open(id), outline.close(id)];
    // Properties on the line of a block map's first key belong to that key.
    const hasChildren = shape === Shape.map && outline.next(this.#holder) > this.#holder + 1;
    const limit = hasChildren ? outline.open(this.#holder + 1) : close;

    const first = skipTrivia(text, open);
    let [content, propertiesEnd] = [first, open];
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

  get value(): Value {
    return this.#outline.value(this.id);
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

  /** False where entries lack a node of their own, as in `{a, b}`, `[a: 1]` or after a lone dash. */
  get isRegular(): boolean {
    return this.entries.length >= 0 && this.#isRegular;
  }

  /** The entry whose text gives the value at `step`. A key that comes from a merge has none. */
  entry(step: string | number): Entry | undefined {
    if (typeof step === 'number') {
      return this.kind === 'list' && this.isRegular ? this.entries[step] : undefined;
    }
    return this.entries.findLast(({ key }) => key?.keyName === step && !key.isMergeKey);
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
    const end = this.#outline.next(this.#holder);
    for (let id = this.#holder + 1; id < end; id = this.#outline.next(id)) {
      children.push(new SyntaxNode(this.text, this.#outline, id));
    }
    return children;
  }

  #pairs(): Entry[] {
    const { text } = this;
    const children = this.#children();
    const pairs: Entry[] = [];
    for (let index = 0; index < children.length; index++) {
      const [key, node] = [children[index], children[index + 1]];
      // At `...` js-yaml looks for one more key and finds nothing.
      if (key === undefined || (key.kind === 'empty' && node === undefined)) break;
      const colon = skipTrivia(text, key.end);
      if (node === undefined || text[colon] !== ':') {
        this.#isRegular = false;
        pairs.push({ start: key.start, key, afterIndicator: key.end, node: key });
        continue;
      }
      const before = trimBack(text, key.start) - 1;
      const isExplicit = text[before] === '?' && before >= lineStart(text, key.start);
      pairs.push({ start: isExplicit ? before : key.start, key, afterIndicator: colon + 1, node });
      index++;
    }
    return pairs;
  }

  #items(): Entry[] {
    const { text, value } = this;
    if (this.kind !== 'list' || !isList(value)) return [];
    const children = this.#children();
    this.#isRegular = children.length === value.length;
    if (this.isFlowCollection) {
      return children.map((node) => ({ start: node.start, afterIndicator: node.start, node }));
    }
    const dashColumn = column(text, this.contentStart);
    return children.map((node) => {
      // The dash is on the item's first line or, when comments follow it, on one above.
      let line = lineStart(text, node.start);
      const isDashLine = (): boolean =>
        line <= this.contentStart ||
        (text[line + dashColumn] === '-' && skipBlanks(text, line) === line + dashColumn);
      while (!isDashLine()) line = lineStart(text, line - 1);
      return { start: line + dashColumn, afterIndicator: line + dashColumn + 1, node };
    });
  }
}
