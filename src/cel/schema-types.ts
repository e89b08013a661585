import { parseDate, parseLooseDuration, parseTime } from '../go/index.ts';
import { Schema } from '../kube/index.ts';
import { isList, isMap, numberOf, textsOf, type Value } from '../value/index.ts';
import { RESERVED } from './reserved-words.ts';
import { DYN, STRING, typeOf, type CelType, type Field, type FieldTable } from './types.ts';
import { Boxed, UnorderedList, type CelValue } from './values.ts';

/** The largest request that the server takes, which bounds whatever a schema leaves unbounded. */
const MAX_REQUEST_BYTES = 3 * 1024 * 1024;

const ESCAPES = new Map([
  ['__', '__underscores__'],
  ['.', '__dot__'],
  ['-', '__dash__'],
  ['/', '__slash__'],
]);

/** For each format, the type in CEL and the fewest bytes of JSON that a value takes. */
const STRING_FORMATS = new Map<string | undefined, readonly [string, number]>([
  ['byte', ['bytes', 2]],
  ['duration', ['duration', 3]],
  ['date', ['timestamp', 12]],
  ['date-time', ['timestamp', 21]],
]);

const TEXT = { type: 'string' };
/** What a rule sees of a resource's type and metadata, whatever the schema says. */
const META_PROPERTIES = new Schema({
  properties: {
    apiVersion: TEXT,
    kind: TEXT,
    metadata: { type: 'object', properties: { name: TEXT, generateName: TEXT } },
  },
}).properties;

interface SchemaType extends CelType {
  /** The fewest bytes of JSON that a value takes. */
  readonly minBytes: number;
}

const types = new WeakMap<Schema, SchemaType | undefined>();

/** The type of `self` in a rule. Undefined where the schema gives none, and CEL sees nothing. */
export function typeOfSchema(
  schema: Schema,
  isResource = schema.isEmbeddedResource,
): SchemaType | undefined {
  if (!types.has(schema)) {
    // The placeholder stops the recursion if the `$ref`s of an OpenAPI document form a cycle.
    types.set(schema, undefined).set(schema, buildType(schema, isResource));
  }
  return types.get(schema);
}

/** A resource's type as 1.37 and later see it: its names are no longer than a DNS subdomain. */
export function withBoundedNames(resource: CelType): CelType {
  const edit = (owner: CelType, names: string[], change: (type: CelType) => CelType): CelType => {
    const { fields } = owner;
    if (fields === undefined) return owner;
    const changed = new Map<string, Field>();
    for (const name of names) {
      const field = fields.get(name);
      if (field) changed.set(name, { ...field, type: change(field.type) });
    }
    const get = (name: string): Field | undefined => changed.get(name) ?? fields.get(name);
    return { ...owner, fields: { get, keys: () => fields.keys() } };
  };
  return edit(resource, ['metadata'], (metadata) =>
    edit(metadata, ['name', 'generateName'], (name) => ({
      ...name,
      maxSize: Math.min(name.maxSize ?? 0, 253 * 4),
    })),
  );
}

/** How many values of a type fit in one request. */
export function mostOccurrences({ minBytes }: SchemaType, overhead = 1): number {
  return Math.floor((MAX_REQUEST_BYTES - 2) / (minBytes + overhead));
}

function limitOf(schema: Schema, keyword: string): number | undefined {
  const limit = numberOf(schema.keywords[keyword]);
  return limit === undefined ? undefined : Math.max(0, limit);
}

function buildType(schema: Schema, isResource: boolean): SchemaType | undefined {
  switch (schema.type) {
    case 'boolean':
      return { ...typeOf('bool'), minBytes: 4 };
    case 'integer':
      return { ...typeOf('int'), minBytes: 1 };
    case 'number':
      return { ...typeOf('double'), minBytes: 1 };
    case 'int-or-string':
      return { ...DYN, minBytes: 1, maxSize: maxBytesOf(schema) };
    case 'string': {
      const [name, minBytes] = STRING_FORMATS.get(schema.format) ?? ['string', 2];
      const maxSize = { string: maxBytesOf(schema), bytes: limitOf(schema, 'maxLength') }[name];
      return { ...typeOf(name), minBytes, maxSize };
    }
    case 'array': {
      const item = schema.items && typeOfSchema(schema.items);
      return (
        item && {
          ...typeOf('list', item),
          minBytes: 2,
          maxSize: limitOf(schema, 'maxItems') ?? mostOccurrences(item),
        }
      );
    }
    case 'object': {
      if (!isMap(schema.keywords.additionalProperties)) return buildObjectType(schema, isResource);
      const value = schema.additionalProperties && typeOfSchema(schema.additionalProperties);
      return (
        value && {
          ...typeOf('map', STRING, value),
          minBytes: 2,
          maxSize: limitOf(schema, 'maxProperties') ?? mostOccurrences(value, 6),
        }
      );
    }
    default:
      return undefined;
  }
}

function maxBytesOf(schema: Schema): number {
  const maxLength = limitOf(schema, 'maxLength');
  if (maxLength !== undefined) return maxLength * 4;
  const choices = textsOf(schema.keywords.enum);
  return choices.length > 0
    ? choices.reduce((most, { length }) => Math.max(most, length), 0)
    : MAX_REQUEST_BYTES - 2;
}

const META_PATHS = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'generateName']];

function buildObjectType(schema: Schema, isResource: boolean): SchemaType {
  const lacksMeta = isResource && META_PATHS.some((path) => schema.at(path)?.type !== 'string');
  const properties = lacksMeta
    ? new Map([...schema.properties, ...META_PROPERTIES])
    : schema.properties;
  let minBytes = 2;
  for (const property of new Set(schema.required)) {
    const inner = properties.get(property);
    const type = inner && inner.default === undefined && typeOfSchema(inner);
    if (type) minBytes += property.length + type.minBytes + 4;
  }
  return { ...typeOf('object'), fields: fieldsOf(properties), minBytes };
}

/** Rules read a small part of a large schema, so a field's type is built when one asks for it. */
function fieldsOf(properties: ReadonlyMap<string, Schema>): FieldTable {
  let byName: Map<string, string> | undefined;
  const names = (): Map<string, string> => {
    if (byName !== undefined) return byName;
    byName = new Map();
    for (const property of properties.keys()) {
      if (RESERVED.has(property)) byName.set(`__${property}__`, property);
      byName.set(
        property.replace(/__|[-./]/g, (text) => ESCAPES.get(text) ?? text),
        property,
      );
    }
    return byName;
  };
  const get = (name: string): Field | undefined => {
    const property = names().get(name);
    const inner = property === undefined ? undefined : properties.get(property);
    const type = inner && typeOfSchema(inner);
    return type && { property: property ?? name, type };
  };
  return { get, keys: () => [...names().keys()].filter(get) };
}

/** A resource's value as a rule sees it. The null fields of a typed object count as absent. */
export function toCelValue(value: Value, schema: Schema | undefined): CelValue {
  if (isList(value)) {
    const items = value.map((item) => toCelValue(item, schema?.items));
    return schema === undefined || schema.listType === 'atomic' ? items : UnorderedList.from(items);
  }
  if (isMap(value)) {
    const map = new Map<string, CelValue>();
    for (const key in value) {
      const item = value[key] ?? null;
      if (item !== null || schema === undefined || schema.additionalProperties !== undefined) {
        map.set(key, toCelValue(item, schema?.field(key)));
      }
    }
    return map;
  }
  if (typeof value === 'string') {
    return schema?.type === 'string' ? fromText(value, schema.format) : value;
  }
  if (typeof value === 'boolean' || value === null) return value;
  return schema?.type === 'number' || !Number.isInteger(Number(value))
    ? Number(value)
    : BigInt(value);
}

function fromText(text: string, format: string | undefined): CelValue {
  if (format === undefined) return text;
  // A value that the schema lets through but Go cannot read stays text, and fails where it is used.
  const box = (type: string, nanoseconds: bigint | undefined): CelValue =>
    nanoseconds === undefined ? text : new Boxed(type, nanoseconds);
  switch (format) {
    case 'byte':
      return Buffer.from(text, 'base64');
    case 'duration':
      return box('duration', parseLooseDuration(text));
    case 'date':
      return box('timestamp', parseDate(text));
    case 'date-time':
      return box('timestamp', parseTime(text.toUpperCase()));
    default:
      return text;
  }
}
