import { MERGE_TAG } from './schema.ts';
import type { Value } from './value.ts';

/**
 * What a recorded node is. js-yaml reads a flow collection in block context twice over, first as a
 * possible key: the outer record is a `wrapper`. `bare` is an alias or an empty node.
 */
export const Shape = { scalar: 0, mergeKey: 1, bare: 2, map: 3, list: 4, wrapper: 5 } as const;
export type Shape = (typeof Shape)[keyof typeof Shape];

/** What js-yaml shows a listener. Its published types lack the tag and anchor. */
export interface ParserState {
  readonly position: number;
  readonly lineStart: number;
  readonly kind: string | null;
  readonly result: unknown;
  readonly tag?: string | null;
  readonly anchor?: string | null;
}

const OPEN = 0;
const CLOSE = 1;
const NEXT = 2;
const SHAPE = 3;
const FIELDS = 4;

/**
 * Where js-yaml found each node of a document, numbered in reading order from the root, 0.
 * It is flat numbers and not a tree because it is written for every node and read for very few.
 */
export class Outline {
  /** The anchors that nodes define, in the order in which the nodes end. */
  readonly anchors: { readonly node: number; readonly name: string }[] = [];
  #fields: Int32Array;
  readonly #values: Value[];
  #size = 0;
  /** The innermost node that is not finished. Until it is, its NEXT field holds its parent. */
  #current = 0;

  constructor(textLength: number) {
    // Manifests have a node for every nine characters or more, so this seldom grows.
    const capacity = 4 + (textLength >> 3);
    this.#fields = new Int32Array(FIELDS * capacity);
    this.#values = Array<Value>(capacity);
  }

  begin(position: number): void {
    const node = this.#size++;
    if (node * FIELDS === this.#fields.length) {
      const larger = new Int32Array(this.#fields.length * 2);
      larger.set(this.#fields);
      this.#fields = larger;
    }
    this.#fields[node * FIELDS + OPEN] = position;
    this.#fields[node * FIELDS + NEXT] = this.#current;
    this.#values[node] = null;
    this.#current = node;
  }

  /** Completes the node that began last, and gives its number. */
  finish(state: ParserState): number {
    const node = this.#current;
    this.#current = this.next(node);
    const value = state.result as Value;
    const values = this.#values;
    let shape: Shape;
    if (state.kind === 'mapping' || state.kind === 'sequence') {
      if (this.#size > node + 1 && values[node + 1] === value) shape = Shape.wrapper;
      else shape = state.kind === 'mapping' ? Shape.map : Shape.list;
    } else {
      if (state.kind !== 'scalar') shape = Shape.bare;
      else shape = state.tag === MERGE_TAG ? Shape.mergeKey : Shape.scalar;
      // What lies under a scalar is js-yaml's attempt to read it as a key.
      if (this.#size > node + 1) this.#forgetAfter(node);
    }
    if (state.anchor) this.anchors.push({ node, name: state.anchor });
    values[node] = value;
    this.#fields[node * FIELDS + CLOSE] = state.position;
    this.#fields[node * FIELDS + NEXT] = this.#size;
    this.#fields[node * FIELDS + SHAPE] = shape;
    return node;
  }

  #forgetAfter(node: number): void {
    this.#size = node + 1;
    while ((this.anchors.at(-1)?.node ?? 0) > node) this.anchors.pop();
  }

  /** A node number for an empty node that js-yaml does not report. */
  emptyAt(offset: number): number {
    return ~offset;
  }

  /** Where js-yaml began to look for the node: blanks and comments may come before its text. */
  open(node: number): number {
    return node < 0 ? ~node : (this.#fields[node * FIELDS + OPEN] ?? 0);
  }

  /** Where js-yaml stopped, which can be past the node's text. */
  close(node: number): number {
    return node < 0 ? ~node : (this.#fields[node * FIELDS + CLOSE] ?? 0);
  }

  /** The first node after this one and all that it contains. */
  next(node: number): number {
    return this.#fields[node * FIELDS + NEXT] ?? 0;
  }

  shape(node: number): Shape {
    return this.#fields[node * FIELDS + SHAPE] as Shape;
  }

  value(node: number): Value {
    return node < 0 ? null : (this.#values[node] ?? null);
  }
}
