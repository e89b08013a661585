import {
  child,
  getIn,
  isMap,
  mapOf,
  textsOf,
  toJson,
  withSortedKeys,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';

const JSON_TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean'] as const;

export type SchemaType = (typeof JSON_TYPES)[number] | 'int-or-string' | 'quantity' | 'any';

/** The keywords that combine a list of schemas. */
export const COMBINATORS = ['allOf', 'anyOf', 'oneOf'] as const;

/** How server-side apply merges a list: as a whole, by value, or by `listMapKeys`. */
export type ListType = 'atomic' | 'set' | 'map';

/** Turns a node inside a schema into a schema, following references if there can be any. */
export type SchemaReader = (node: ValueMap) => Schema;

/**
 * The structure of a built-in or custom kind, or of one field. Inner schemas are read on first
 * use. A keyword of the wrong type counts as absent, since a CRD may be faulty.
 */
export class Schema {
  /** The OpenAPI keywords as written, for those that have no field here. */
  readonly keywords: ValueMap;
  /** Only fields of built-in kinds are `quantity`: the server normalises no others. */
  readonly type: SchemaType;
  readonly format: string | undefined;
  /** For a built-in type, the name of its OpenAPI definition. */
  readonly definition: string | undefined;
  readonly #read: SchemaReader;
  #fields: Map<string, Schema> | undefined;
  #properties: ReadonlyMap<string, Schema> | undefined;
  #listMapKeys: readonly string[] | undefined;
  #defaulted: readonly string[] | undefined;
  #items: Schema | undefined;
  #additionalProperties: Schema | undefined;

  constructor(
    keywords: ValueMap,
    read: SchemaReader = (node) => new Schema(node),
    definition?: string,
  ) {
    this.keywords = keywords;
    this.type = typeOf(keywords);
    this.format = typeof keywords.format === 'string' ? keywords.format : undefined;
    this.definition = definition;
    this.#read = read;
  }

  /** The named fields of an object. Empty for a map or any other type. */
  get properties(): ReadonlyMap<string, Schema> {
    if (this.#properties !== undefined) return this.#properties;
    const properties = new Map<string, Schema>();
    for (const name in mapOf(this.keywords.properties)) {
      const schema = this.field(name);
      if (schema !== undefined) properties.set(name, schema);
    }
    return (this.#properties = properties);
  }

  /** The schema of a named field, or else of a map's values. It reads no other field's. */
  field(name: string): Schema | undefined {
    const known = this.#fields?.get(name);
    if (known !== undefined) return known;
    const { properties } = this.keywords;
    const node = properties === undefined ? undefined : child(properties, name);
    if (node === undefined) return this.additionalProperties;
    const schema = this.#inner(node);
    (this.#fields ??= new Map()).set(name, schema);
    return schema;
  }

  /** The schema of a map's values. */
  get additionalProperties(): Schema | undefined {
    if (this.#additionalProperties !== undefined) return this.#additionalProperties;
    const node = this.keywords.additionalProperties;
    return (this.#additionalProperties =
      isMap(node) || node === true ? this.#inner(node) : undefined);
  }

  get items(): Schema | undefined {
    return (this.#items ??= isMap(this.keywords.items)
      ? this.#read(this.keywords.items)
      : undefined);
  }

  /** For built-in kinds the server has many more defaults than their schemas state. */
  get default(): Value | undefined {
    return this.keywords.default ?? undefined;
  }

  /** The names of the fields that have a default. */
  get defaulted(): readonly string[] {
    const { properties } = this.keywords;
    return (this.#defaulted ??= Object.keys(mapOf(properties)).filter(
      (name) => (getIn(properties, [name, 'default']) ?? null) !== null,
    ));
  }

  get required(): readonly string[] {
    return textsOf(this.keywords.required);
  }

  get isNullable(): boolean {
    return this.keywords.nullable === true;
  }

  /** For a field of a built-in kind: whether the server returns its zero value when it is unset. */
  get isAlwaysPresent(): boolean {
    return this.keywords.always === true;
  }

  get isQuantity(): boolean {
    return this.type === 'quantity';
  }

  /** Whether an object or map is owned and replaced as a whole. */
  get isAtomicMap(): boolean {
    return this.keywords['x-kubernetes-map-type'] === 'atomic';
  }

  get preservesUnknownFields(): boolean {
    return this.keywords['x-kubernetes-preserve-unknown-fields'] === true;
  }

  get isEmbeddedResource(): boolean {
    return this.keywords['x-kubernetes-embedded-resource'] === true;
  }

  get listType(): ListType {
    const declared = this.keywords['x-kubernetes-list-type'];
    return declared === 'set' || declared === 'map' ? declared : 'atomic';
  }

  /** The fields that identify an item of a `map` list. */
  get listMapKeys(): readonly string[] {
    return (this.#listMapKeys ??= textsOf(this.keywords['x-kubernetes-list-map-keys']));
  }

  /** An item's value for each of `listMapKeys`, or else that field's default, if it has one. */
  keyOf(item: Value): ValueMap {
    const entries = this.listMapKeys.flatMap((key) => {
      const value = child(item, key) ?? this.items?.properties.get(key)?.default;
      return value === undefined ? [] : [[key, value] as const];
    });
    return Object.fromEntries(entries);
  }

  /** What tells an item of a `map` or `set` list from the others. */
  identityOf(item: Value): string {
    if (this.listType !== 'map') return spell(item);
    const part = (key: string): string =>
      spell(child(item, key) ?? this.items?.field(key)?.default);
    return this.listMapKeys.map(part).join();
  }

  /** One step down: a field, a map's value or a list's item. Undefined if nothing is declared. */
  child(step: string | number): Schema | undefined {
    return typeof step === 'number' ? this.items : this.field(step);
  }

  at(path: Path): Schema | undefined {
    return path.reduce<Schema | undefined>((schema, step) => schema?.child(step), this);
  }

  #inner(node: Value): Schema {
    return this.#read(isMap(node) ? node : {});
  }
}

function spell(value: Value = null): string {
  return typeof value === 'string' ? JSON.stringify(value) : toJson(withSortedKeys(value));
}

function typeOf(keywords: ValueMap): SchemaType {
  if (keywords['x-kubernetes-int-or-string'] === true) return 'int-or-string';
  if (keywords.type === 'quantity') return 'quantity';
  return JSON_TYPES[(JSON_TYPES as readonly unknown[]).indexOf(keywords.type)] ?? 'any';
}
