import { isList, isMap, type Value, type ValueList } from '../../value/index.ts';

/**
 * What a node is. A value is `omitted` where a key has no colon, as in `{a, b}`. A `pair` is a map
 * without braces in a flow list, as in `[a: 1]`.
 */
export const Shape = {
  scalar: 0,
  mergeKey: 1,
  alias: 2,
  empty: 3,
  omitted: 4,
  list: 5,
  map: 6,
  pair: 7,
} as const;
export type Shape = (typeof Shape)[keyof typeof Shape];

/** An `&name`, with the node that it marks and the aliases that mean it, in reading order. */
export interface AnchorMark {
  readonly name: string;
  node: number;
  /** Undefined while its node is being read. */
  value: Value | undefined;
  readonly aliases: number[];
}

/** A node's anchor and tag, and where the first of them begins. */
export interface Properties {
  readonly start: number;
  anchor?: AnchorMark;
  tag?: string;
}

const START = 0;
const END = 1;
/** The number of the node's first descendant, above the bits of its shape. */
const FIRST_AND_SHAPE = 2;
const FIELDS = 3;
const SHAPE_BITS = 3;

const SLAB_LENGTH = 16_384 * FIELDS;
/** Low for a manifest. Room that is never written to takes no memory. */
const CHARACTERS_PER_NODE = 8;
/** Outlines share a buffer, one after the other, because each new buffer costs a call to malloc. */
let unusedFields: Int32Array = new Int32Array(0);

/**
 * Where each node of a document lies. Nodes are numbered in the order in which they end, so a
 * collection comes right after its descendants and the root is last.
 *
 * It is flat numbers and not a tree because it is written for every node and read for very few.
 * For the same reason it keeps a node's value only where its parent's value does not tell it.
 */
export class Outline {
  /** The number of nodes. */
  size = 0;
  /** In reading order. */
  readonly anchors: AnchorMark[] = [];
  /** The maps that have a key twice, in order. The last such key wins. */
  readonly mapsWithDuplicates: number[] = [];
  /** The offset of each comment's `#`, in order. */
  comments: readonly number[] = [];
  #fields = unusedFields;
  #properties: Map<number, Properties> | undefined;
  #writtenPairs: Map<number, ValueList> | undefined;

  /** `textLength` tells roughly how many nodes will come, so that a large outline seldom grows. */
  constructor(textLength: number) {
    const expected = Math.floor(textLength / CHARACTERS_PER_NODE) * FIELDS;
    if (expected > SLAB_LENGTH) this.#fields = new Int32Array(expected);
  }

  /** Records a node whose descendants begin at number `first`. */
  add(shape: Shape, start: number, end: number, first: number): void {
    const at = this.size++ * FIELDS;
    if (at === this.#fields.length) this.#grow();
    const fields = this.#fields;
    fields[at + START] = start;
    fields[at + END] = end;
    fields[at + FIRST_AND_SHAPE] = (first << SHAPE_BITS) | shape;
  }

  #grow(): void {
    const larger = new Int32Array(Math.max(SLAB_LENGTH, this.#fields.length * 2));
    larger.set(this.#fields);
    this.#fields = larger;
  }

  /** Leaves the rest of the buffer to the next outline. Nothing may be added afterwards. */
  finish(): void {
    if (this.#fields.length > SLAB_LENGTH) return;
    unusedFields = this.#fields.subarray(this.size * FIELDS);
  }

  /** The node that was added last: in the end, the root. */
  get last(): number {
    return this.size - 1;
  }

  /** Where a node begins, after its anchor and tag. */
  start(node: number): number {
    return this.#fields[node * FIELDS + START] ?? 0;
  }

  /** The offset just after a node's last character. */
  end(node: number): number {
    return this.#fields[node * FIELDS + END] ?? 0;
  }

  /** The lowest number among a node and its descendants. */
  first(node: number): number {
    return (this.#fields[node * FIELDS + FIRST_AND_SHAPE] ?? 0) >> SHAPE_BITS;
  }

  shape(node: number): Shape {
    return ((this.#fields[node * FIELDS + FIRST_AND_SHAPE] ?? 0) % (1 << SHAPE_BITS)) as Shape;
  }

  markAsMergeKey(node: number): void {
    this.#fields[node * FIELDS + FIRST_AND_SHAPE] = (node << SHAPE_BITS) | Shape.mergeKey;
  }

  properties(node: number): Properties | undefined {
    return this.#properties?.get(node);
  }

  setProperties(node: number, properties: Properties): void {
    (this.#properties ??= new Map()).set(node, properties);
  }

  /** A list's items, or a map's keys and values in turn. */
  children(collection: number): number[] {
    const children = [];
    const first = this.first(collection);
    for (let node = collection - 1; node >= first; node = this.first(node) - 1) children.push(node);
    return children.reverse();
  }

  /** The value of each of a collection's children, given its own. A key's value is its name. */
  childValues(collection: number, value: Value): ValueList {
    if (!isMap(value)) return isList(value) ? value : [];
    const written = this.#writtenPairs?.get(collection);
    if (written !== undefined) return written;
    const values: Value[] = [];
    for (const key in value) values.push(key, value[key] ?? null);
    return values;
  }

  /** Keeps the keys and values of a map that is not one to one, in turn and as they are written. */
  setWrittenPairs(map: number, pairs: ValueList): void {
    (this.#writtenPairs ??= new Map()).set(map, pairs);
  }

  /**
   * Whether a collection's children are just its value's items, or its keys and values in order.
   * Merges and duplicate keys make it false, as do keys that JavaScript sorts first, such as `80`.
   */
  isOneToOne(collection: number): boolean {
    return this.#writtenPairs?.has(collection) !== true;
  }

  /** Whether there is an alias in a node, at any depth. */
  mayHoldAlias(node: number): boolean {
    for (let inner = this.first(node); inner <= node; inner++) {
      if (this.shape(inner) === Shape.alias) return true;
    }
    return false;
  }
}
