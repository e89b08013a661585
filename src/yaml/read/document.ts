import { countBelow, type Path, type Place, type Value } from '../../value/index.ts';
import { Cursor, UNICODE_BREAKS } from './cursor.ts';
import { Budget } from './limits.ts';
import { Outline, Shape } from './outline.ts';
import { Parser } from './parser.ts';
import { likelyCause, YamlError, type Refuse, type YamlErrorCode } from './syntax-errors.ts';
import { SyntaxNode } from './syntax.ts';
import { isBreak, LineIndex, skipBlanks } from '../text.ts';

/** Where a document's text came from. */
export interface Provenance {
  readonly file?: string;
  /** A function, because it is seldom needed. */
  readonly firstLine?: () => number;
  /** What kubectl does with the `---` line before it, if any. After one, JSON is read as YAML. */
  readonly separator?: 'dropped' | 'passed on';
  /** Whether it is one of several objects in a row, which only JSON allows. */
  readonly mustBeJson?: boolean;
}

/** One YAML or JSON document, read as kubectl reads it, together with its source text. */
export class YamlDocument {
  readonly text: string;
  /** Null when the document is empty or holds only comments. */
  readonly value: Value;
  readonly outline: Outline;
  readonly #provenance: Provenance;
  #root: SyntaxNode | undefined;
  #lines: LineIndex | undefined;

  /** Throws a `YamlError` for what kubectl refuses. `text` holds no `---` line and no BOM. */
  constructor(text: string, provenance: Provenance = {}, budget = new Budget()) {
    this.text = text;
    this.outline = new Outline(text.length);
    this.#provenance = provenance;
    const { separator, mustBeJson } = provenance;
    const refuse: Refuse = (code, offset) => this.#refuse(code, offset);
    const cursor = new Cursor(text, separator === undefined, budget, refuse);
    this.value = new Parser(cursor, this.outline).document(separator === 'passed on');
    if (mustBeJson && !cursor.isJson) refuse('json-stream', 0);
    this.outline.comments = cursor.comments;
    if (cursor.hasUnicodeBreaks) this.#refuseHiddenLines();
  }

  /**
   * go-yaml begins a new line after U+2028 and its like, and editors and diffs do not. Outside a
   * scalar, what follows would be a field that no reviewer sees as one.
   */
  #refuseHiddenLines(): void {
    const { text, outline } = this;
    for (const { index: offset } of text.matchAll(UNICODE_BREAKS)) {
      const next = skipBlanks(text, offset + 1);
      if (next === text.length || isBreak(text[next])) continue;
      const node = countBelow(outline.size, (id) => outline.end(id) <= offset);
      const isScalar = node < outline.size && outline.shape(node) === Shape.scalar;
      if (!isScalar || offset < outline.start(node)) this.#refuse('hidden-line-break', offset);
    }
  }

  get file(): string | undefined {
    return this.#provenance.file;
  }

  get root(): SyntaxNode {
    // A root is kept only for lists of resources, whose many items are each looked up through it.
    if (this.text.length < 4096) return this.node(this.outline.last, this.value);
    return (this.#root ??= this.node(this.outline.last, this.value));
  }

  node(id: number, value: Value): SyntaxNode {
    return new SyntaxNode(this.text, this.outline, id, value);
  }

  /** The file and line of the value at `path` or, if that is not written out, of its nearest parent. */
  placeOf(path: Path): Place {
    const { root } = this;
    return this.placeAt(root.trail(path).at(-1)?.start ?? root.start);
  }

  placeAt(offset: number): Place {
    this.#lines ??= new LineIndex(this.text);
    const { file, firstLine } = this.#provenance;
    return { file, line: (firstLine?.() ?? 1) - 1 + this.#lines.lineAt(offset) };
  }

  #refuse(code: YamlErrorCode, offset: number): never {
    const { text, outline } = this;
    const cause = likelyCause(code, Math.min(offset, text.length - 1), text, outline);
    throw new YamlError(cause.code, this.placeAt(cause.offset));
  }
}
