import { child, getIn, isMap, type Value, type ValueMap } from '../../value/index.ts';
import { Schema } from './schema.ts';

const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };

/** Go types that decode themselves, in ways that their OpenAPI definitions do not show. */
export const SELF_DECODING: ReadonlyMap<string, ValueMap> = new Map<string, ValueMap>([
  ['api.resource.Quantity', { type: 'quantity' }],
  ['util.intstr.IntOrString', { 'x-kubernetes-int-or-string': true }],
  ['meta.v1.MicroTime', { type: 'string', format: 'micro-time' }],
  ['meta.v1.FieldsV1', ANYTHING],
  ['pkg.runtime.RawExtension', ANYTHING],
]);

/** `io.k8s.api.core.v1.Pod` and its reference both give `core.v1.Pod`. */
export function shortName(name: string): string {
  return name.split(/[./]/).slice(-3).join('.');
}

/** The name of the definition that a node refers to, directly or in OpenAPI 3.0's `allOf` form. */
export function referenceOf(node: ValueMap): string | undefined {
  const reference = child(node, '$ref') ?? getIn(node, ['allOf', 0, '$ref']);
  return typeof reference === 'string'
    ? reference.slice(reference.lastIndexOf('/') + 1)
    : undefined;
}

/** Named schemas that refer to each other, perhaps in cycles. */
export class Definitions {
  readonly #lookUp: (name: string) => Value | undefined;
  readonly #schemas = new Map<ValueMap, Schema>();

  constructor(lookUp: (name: string) => Value | undefined) {
    this.#lookUp = lookUp;
  }

  get(name: string): Schema {
    return this.#read(this.#keywordsOf(name), name);
  }

  #keywordsOf(name: string): ValueMap {
    const keywords = SELF_DECODING.get(shortName(name)) ?? this.#lookUp(name);
    return isMap(keywords) ? keywords : ANYTHING;
  }

  #resolved({ $ref: _reference, allOf: _wrapper, ...own }: ValueMap, name: string): ValueMap {
    return { ...this.#keywordsOf(name), ...own };
  }

  #read(node: ValueMap, ownName?: string): Schema {
    let schema = this.#schemas.get(node);
    if (schema === undefined) {
      const name = referenceOf(node);
      const keywords = name === undefined ? node : this.#resolved(node, name);
      schema = new Schema(keywords, (inner) => this.#read(inner), name ?? ownName);
      this.#schemas.set(node, schema);
    }
    return schema;
  }
}
