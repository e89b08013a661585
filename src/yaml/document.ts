import { load, YAMLException } from 'js-yaml';
import { checkAliases, mergedPairs } from './aliases.ts';
import { InputError, type Place } from './input-error.ts';
import { Outline, Shape } from './outline.ts';
import { KUBERNETES_SCHEMA } from './schema.ts';
import { explainSyntaxError, TEMPLATE_ADVICE } from './syntax-errors.ts';
import { SyntaxNode } from './syntax.ts';
import { LineIndex } from './text.ts';
import type { Path, Value } from './value.ts';

export const MAX_NESTING = 200;

/** Where a document's text came from. `firstLine` is a function because it is seldom needed. */
export interface Provenance {
  readonly file?: string;
  readonly firstLine?: () => number;
}

/** One YAML or JSON document, read as kubectl reads it, together with its source text. */
export class YamlDocument {
  readonly text: string;
  /** Null when the document is empty or holds only comments. */
  readonly value: Value;
  /** Whether some map has a key twice. The last one wins. */
  readonly hasDuplicateKeys: boolean = false;
  readonly #provenance: Provenance;
  #outline: Outline;
  #root: SyntaxNode | undefined;
  #lines: LineIndex | undefined;

  /** Throws an `InputError` for what kubectl refuses. `text` holds no `---` line and no BOM. */
  constructor(text: string, provenance: Provenance = {}) {
    this.text = text;
    this.#provenance = provenance;
    this.#outline = new Outline(text.length);
    let value = this.#load({ allowDuplicates: false });
    if (value === undefined) {
      this.hasDuplicateKeys = true;
      this.#outline = new Outline(text.length);
      value = this.#load({ allowDuplicates: true });
    }
    this.value = value ?? null;
    if (this.#outline.anchors.length > 0) {
      checkAliases(this.value, (reason) => this.#refusal(reason, this.root.start));
    }
  }

  get root(): SyntaxNode {
    // A root is kept only for lists of resources, whose many items are each looked up through it.
    if (this.text.length < 4096) return this.node(0);
    return (this.#root ??= this.node(0));
  }

  get outline(): Outline {
    return this.#outline;
  }

  node(id: number): SyntaxNode {
    return new SyntaxNode(this.text, this.#outline, id);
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

  /** Undefined when a duplicate key is met and not allowed. */
  #load({ allowDuplicates }: { allowDuplicates: boolean }): Value | undefined {
    const outline = this.#outline;
    const options = {
      schema: KUBERNETES_SCHEMA,
      json: allowDuplicates,
      // js-yaml counts a scalar in a list as two levels.
      maxDepth: MAX_NESTING + 2,
      maxTotalMergeKeys: Math.max(this.text.length, 100_000),
    };
    try {
      const value = load(this.text, {
        ...options,
        listener: (event, state) => {
          const node = outline.record(event, state);
          if (node !== undefined) this.#review(node);
        },
      });
      return (value ?? null) as Value;
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      if (error.reason === 'duplicated mapping key') return undefined;
      const { reason, offset } = explainSyntaxError(error, this.text);
      throw this.#refusal(reason, offset);
    }
  }

  /** Applies the rules on which go-yaml and js-yaml differ to a node that has just been read. */
  #review(id: number): void {
    const outline = this.#outline;
    const value = outline.value(id);
    if (typeof value === 'number' && !Number.isFinite(value)) {
      const reason = 'JSON has no infinity or NaN; quote the value if it is text';
      throw this.#refusal(reason, this.node(id).start);
    }
    if (outline.shape(id) !== Shape.map) return;
    const end = outline.next(id);
    for (let key = id + 1; key < end; key = outline.next(Math.min(outline.next(key), end - 1))) {
      if (outline.shape(key) !== Shape.scalar || outline.value(key) === null) {
        return this.#reviewKeys(this.node(id));
      }
    }
  }

  #reviewKeys(map: SyntaxNode): void {
    // In go-yaml a merge overrides the keys above it and in js-yaml it does not, so assign again.
    const assign = (name: string, value: Value): unknown =>
      Object.defineProperty(map.value, name, { value });
    for (const { key, node } of map.entries) {
      if (key === undefined) continue;
      if (typeof key.value === 'object') {
        const isTemplate = this.text.startsWith('{{', key.start - 1);
        const reason = 'a key must be a string, number or boolean; quote it if it is text';
        throw this.#refusal(isTemplate ? TEMPLATE_ADVICE : reason, key.start);
      }
      if (!key.isMergeKey) assign(key.keyName, node === key ? null : node.value);
      else for (const [name, value] of mergedPairs(node.value)) assign(name, value);
    }
  }

  #refusal(reason: string, offset: number): InputError {
    return new InputError(reason, this.placeAt(offset));
  }
}
