import { holdsScalar, isList, isMap, type Scalar, type Value } from '../../value/index.ts';
import { mergedPairs } from './aliases.ts';
import * as Char from './characters.ts';
import type { Cursor } from './cursor.ts';
import { MAX_EXPANDED_NESTING, MAX_NESTING } from './limits.ts';
import { Shape, type AnchorMark, type Outline, type Properties } from './outline.ts';
import { resolveTagged } from './properties.ts';
import { floatKeyName, isInteger } from './scalars/scalars.ts';

/** Past the indexes for which V8 keeps an array of fields. */
const HUGE_INDEX = 2 ** 30;

export type OpenMap = Record<string, Value>;

/** An unfinished map whose value does not tell what is written: see `Outline.isOneToOne`. */
interface WrittenMap {
  readonly depth: number;
  readonly outer: WrittenMap | undefined;
  /** Keys and values in turn. */
  readonly pairs: Value[];
  /** The keys that are written in the map itself, and not merged into it. */
  readonly names: Set<string>;
  hasDuplicates: boolean;
}

/**
 * Gives meaning to the nodes that the parser finds: keys, merges, anchors, aliases and tags. It
 * records each node in the outline and keeps the document within the limits.
 */
export class Composer {
  readonly #cursor: Cursor;
  readonly #outline: Outline;
  #depth = 0;
  /** The innermost such map. Nearly all maps are one to one, so there is seldom any. */
  #written: WrittenMap | undefined;
  #anchors: Map<string, AnchorMark> | undefined;
  /** The anchor that the latest alias means. */
  #aliased: AnchorMark | undefined;
  /** The latest `.inf` or `.nan`, which is no fault if it turns out to be a key or tagged as text. */
  #notFiniteAt = -1;

  constructor(cursor: Cursor, outline: Outline) {
    this.#cursor = cursor;
    this.#outline = outline;
  }

  /** Records a node that ends with the token just passed. Its descendants begin at `first`. */
  #record(shape: Shape, start: number, first: number): void {
    const cursor = this.#cursor;
    if (--cursor.budget.nodes < 0) cursor.refuse('node-limit', start);
    this.#outline.add(shape, start, cursor.previousEnd, first);
  }

  scalar(value: Scalar, start: number): Scalar {
    if (isNotFinite(value)) this.#notFiniteAt = start;
    this.#record(Shape.scalar, start, this.#outline.size);
    return value;
  }

  /** Records a node that has no text, after the token just passed. */
  nothing(shape: typeof Shape.empty | typeof Shape.omitted): null {
    this.#record(shape, this.#cursor.previousEnd, this.#outline.size);
    return null;
  }

  openCollection(): void {
    if (++this.#depth > MAX_NESTING) this.#cursor.refuse('nesting-limit', this.#cursor.offset);
  }

  closeCollection(shape: Shape, start: number, first: number): void {
    this.#record(shape, start, first);
    if (this.#written?.depth === this.#depth) this.#keepWritten(this.#written);
    this.#depth--;
  }

  #keepWritten({ outer, pairs, hasDuplicates }: WrittenMap): void {
    const outline = this.#outline;
    outline.setWrittenPairs(outline.last, pairs);
    if (hasDuplicates) outline.mapsWithDuplicates.push(outline.last);
    this.#written = outer;
  }

  /** The name of the field whose key was just read, as Kubernetes converts it for JSON. */
  keyName(key: Value): string {
    if (typeof key === 'string') return key;
    if (typeof key === 'boolean') return String(key);
    const outline = this.#outline;
    const { text, refuse } = this.#cursor;
    const { last } = outline;
    if (typeof key === 'object') return refuse('key-type', outline.start(last));
    const node = (outline.shape(last) === Shape.alias ? this.#aliased?.node : undefined) ?? last;
    const tag = outline.properties(node)?.tag;
    const source = text.slice(outline.start(node), outline.end(node));
    const isFloat = tag === undefined ? !isInteger(source) : tag === '!!float';
    if (isFloat) return floatKeyName(Number(key));
    return key < 2n ** 63n ? String(key) : refuse('key-type', outline.start(last));
  }

  /** Adds the pair that was just read to the innermost open map. */
  setPair(map: OpenMap, name: string, value: Value): void {
    // A number or a merge key begins with a character that sorts before the letters. A name that the
    // map already answers to is a duplicate, or one that JavaScript gives every object.
    const isOrdinary = name.charCodeAt(0) > Char.LESS && map[name] === undefined;
    if (isOrdinary && this.#written?.depth !== this.#depth) map[name] = value;
    else this.#setUnusualPair(map, name, value);
  }

  #setUnusualPair(map: OpenMap, name: string, value: Value): void {
    const isMerge = name === '<<' && this.#takeMergeKey();
    const endsOneToOne = isMerge || isIndex(name) || Object.hasOwn(map, name);
    if (endsOneToOne || this.#written?.depth === this.#depth) {
      const written = this.#writtenFormOf(map);
      written.pairs.push(name, value);
      written.hasDuplicates ||= !isMerge && written.names.has(name);
      if (!isMerge) written.names.add(name);
    }
    // In go-yaml, unlike YAML 1.1, a merge overrides the keys above it.
    if (isMerge) for (const [merged, item] of this.#pairsToMerge(value)) define(map, merged, item);
    else define(map, name, value);
  }

  /** Until now the map was one to one, so its value tells what was written. */
  #writtenFormOf(map: OpenMap): WrittenMap {
    if (this.#written?.depth === this.#depth) return this.#written;
    return (this.#written = {
      depth: this.#depth,
      outer: this.#written,
      pairs: Object.entries(map).flat(),
      names: new Set(Object.keys(map)),
      hasDuplicates: false,
    });
  }

  /** Whether the latest pair's key, which is `<<`, merges. In quotes or as `!!str` it does not. */
  #takeMergeKey(): boolean {
    const outline = this.#outline;
    const key = outline.first(outline.last) - 1;
    const tag = outline.properties(key)?.tag;
    const isPlain = this.#cursor.bytes[outline.start(key)] === Char.LESS;
    const isMerge = tag === undefined ? isPlain : tag === '!!merge' || tag === '!';
    if (isMerge) outline.markAsMergeKey(key);
    return isMerge;
  }

  #pairsToMerge(value: Value): Map<string, Value> {
    const outline = this.#outline;
    const isWrittenList = isList(value) && outline.shape(outline.last) === Shape.list;
    if (isWrittenList ? value.every(isMap) : isMap(value)) return mergedPairs(value);
    return this.#cursor.refuse('merge-value', outline.start(outline.last));
  }

  /** From here on the name means the upcoming node, even inside that node. */
  openAnchor(name: string): AnchorMark {
    const anchor: AnchorMark = { name, node: -1, value: undefined, aliases: [] };
    (this.#anchors ??= new Map()).set(name, anchor);
    this.#outline.anchors.push(anchor);
    return anchor;
  }

  alias(name: string, start: number): Value {
    const { refuse, budget } = this.#cursor;
    const anchor = this.#anchors?.get(name);
    if (anchor === undefined) return refuse('unknown-anchor', start);
    if (anchor.value === undefined) return refuse('circular-alias', start);
    const height = budget.spendOnAlias(anchor.value);
    if (budget.aliasNodes < 0) refuse('alias-node-limit', start);
    if (budget.aliasCharacters < 0) refuse('alias-text-limit', start);
    if (this.#depth + height > MAX_EXPANDED_NESTING) refuse('alias-nesting-limit', start);
    this.#record(Shape.alias, start, this.#outline.size);
    anchor.aliases.push(this.#outline.last);
    this.#aliased = anchor;
    return anchor.value;
  }

  /** Gives the node that was just read its anchor and tag, and returns its value under that tag. */
  applyProperties(properties: Properties, value: Value): Value {
    const outline = this.#outline;
    const { text, refuse } = this.#cursor;
    const node = outline.last;
    const shape = outline.shape(node);
    // A scalar may have one property on a line above, and has then been given the other already.
    const known = outline.properties(node);
    const isRepeated = (known?.anchor && properties.anchor) ?? (known?.tag && properties.tag);
    if (isRepeated || shape === Shape.alias) refuse('extra-property', properties.start);
    const all = { ...known, ...properties };
    outline.setProperties(node, all);

    if (properties.tag !== undefined && (shape === Shape.scalar || shape === Shape.empty)) {
      const written =
        typeof value === 'string' ? value : text.slice(outline.start(node), outline.end(node));
      const tagged = resolveTagged(properties.tag, written);
      value = tagged === undefined ? refuse('tag', properties.start) : tagged;
      if (isNotFinite(value)) this.#notFiniteAt = properties.start;
    }
    if (all.anchor !== undefined) Object.assign(all.anchor, { node, value });
    return value;
  }

  /** Completes the document whose root has this value. */
  finish(root: Value): Value {
    if (this.#notFiniteAt >= 0 && holdsScalar(root, isNotFinite)) {
      this.#cursor.refuse('not-finite', this.#notFiniteAt);
    }
    this.#outline.finish();
    return root;
  }
}

function isNotFinite(value: Value): boolean {
  return typeof value === 'number' && !Number.isFinite(value);
}

/** Sets a field whose name may mean something to JavaScript. */
function define(map: OpenMap, name: string, value: Value): void {
  if (name === '__proto__') {
    Object.defineProperty(map, name, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
    return;
  }
  // For a field called "443" V8 makes room for every lower number, unless it has seen a huge one.
  if (isIndex(name) && !(HUGE_INDEX in map)) {
    map[HUGE_INDEX] = null;
    delete map[HUGE_INDEX];
  }
  map[name] = value;
}

/** Whether JavaScript may take a field's name for an array's index, and so list that field first. */
function isIndex(name: string): boolean {
  return /^\d+$/.test(name);
}
