// The keywords that each node of a CRD's schema may and must have. That depends on where the node
// is.
import { COMBINATORS, knownFormat, must } from '../../kube/index.ts';
import {
  child,
  isList,
  isMap,
  listOf,
  mapOf,
  textOf,
  textsOf,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { isNameFormat } from '../custom/newer-formats.ts';
import {
  alike,
  fields,
  forbidden,
  isFilled,
  isSet,
  list,
  oneOf,
  optional,
  required,
  show,
  since,
  text,
  type Relation,
  type Rule,
} from '../rules/vocabulary/index.ts';

const INT_OR_STRING = 'x-kubernetes-int-or-string';
const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const EMBEDDED = 'x-kubernetes-embedded-resource';
const LIST_TYPE = 'x-kubernetes-list-type';
const MAP_KEYS = 'x-kubernetes-list-map-keys';
const MAP_TYPE = 'x-kubernetes-map-type';
const VALIDATIONS = 'x-kubernetes-validations';

const hasEntries = (value: Value | undefined): boolean => Object.keys(mapOf(value)).length > 0;
/** Whether the server counts a keyword as set. It ignores most empty values. */
function isSignificant(node: ValueMap, keyword: string): boolean {
  const value = node[keyword];
  if (keyword === 'example' || keyword === 'externalDocs') return false;
  if (keyword === 'default' || keyword === 'not') return isSet(value);
  if (keyword === 'items') return isMap(value);
  return isMap(value) ? hasEntries(value) : isFilled(value) || value === 0;
}

const keywordsOf = (node: ValueMap): string[] =>
  Object.keys(node).filter((keyword) => isSignificant(node, keyword));

/** Whether it is `[{type: integer}, {type: string}]`, the only `anyOf` that may name types. */
export function isIntOrString(anyOf: Value | undefined): boolean {
  const branches = listOf(anyOf).map(mapOf);
  return (
    branches.map(({ type }) => textOf(type)).join() === 'integer,string' &&
    branches.every((branch) => keywordsOf(branch).length === 1)
  );
}

const unsupported = forbidden('in a CRD');
const unsupportedMap: Rule = (value, at) => {
  if (hasEntries(value)) unsupported(value, at);
};

const EVERYWHERE = {
  ...alike(['$ref', 'additionalItems', 'dependencies'], unsupported),
  ...alike(['id', '$schema'], optional(unsupported)),
  ...alike(['patternProperties', 'definitions'], unsupportedMap),
  uniqueItems: optional(forbidden(`to true; use ${LIST_TYPE}: set`)),
  items: (value, at) => {
    if (isList(value) && value.length > 0) {
      at.fail('invalid', 'items must be one schema, not a list');
    }
  },
  additionalProperties: (value, at) => {
    if (!isMap(value) && typeof value !== 'boolean') {
      at.fail('invalid', 'additionalProperties must be a schema, true or false');
    }
  },
  [PRESERVE]: (value, at) => {
    if (value === false) at.fail('invalid', `${PRESERVE} must be true or left out`);
  },
} satisfies Record<string, Rule>;

const oneLine = text(
  must('not be blank', /\S/),
  must('be on one line', (line) => !/[\r\n]/.test(line.trim())),
);

const validation = fields(
  {
    rule: required(text(must('not be blank', /\S/))),
    message: optional(oneLine),
    reason: oneOf(
      'FieldValueInvalid',
      'FieldValueForbidden',
      'FieldValueRequired',
      'FieldValueDuplicate',
    ),
  },
  ({ rule, message }, at) => {
    if (/[\r\n]/.test(textOf(rule).trim()) && !message) {
      at.fail('required', 'a rule of several lines needs a message', 'message');
    }
  },
);

const typeFits: Relation = (node, at) => {
  const needs = (type: string, keyword: string): void => {
    if (node.type !== type) at.fail('invalid', `${keyword} needs type: ${type}`, keyword);
  };
  if (isSet(node[LIST_TYPE])) needs('array', LIST_TYPE);
  if (isSet(node[MAP_TYPE])) needs('object', MAP_TYPE);
  if (node[EMBEDDED] === true) needs('object', EMBEDDED);
  else if (!node.type && node[INT_OR_STRING] !== true && node[PRESERVE] !== true) {
    at.fail('required', `type is required, unless ${INT_OR_STRING} or ${PRESERVE} is true`, 'type');
  }
  if (node.type === 'array' && !isMap(node.items) && listOf(node.items).length === 0) {
    at.fail('required', 'an array needs items, with the schema of an item', 'items');
  }
};

const noContradictions: Relation = (node, at) => {
  const clash = (keyword: string, other: string): void =>
    at.fail('forbidden', `${keyword} may not be set together with ${other}`, keyword);
  const { additionalProperties, properties } = node;
  if (isSet(additionalProperties) && additionalProperties !== true && hasEntries(properties)) {
    clash('additionalProperties', 'properties');
  }
  if (node[INT_OR_STRING] === true && node[PRESERVE] === true) clash(PRESERVE, INT_OR_STRING);
  if (node[EMBEDDED] !== true) return;
  if (node[INT_OR_STRING] === true) clash(EMBEDDED, INT_OR_STRING);
  if (isSet(additionalProperties)) clash('additionalProperties', EMBEDDED);
  if (node[PRESERVE] !== true && !hasEntries(properties)) {
    at.fail('required', `an embedded resource needs properties or ${PRESERVE}`, 'properties');
  }
};

const listItemsFit: Relation = (node, at) => {
  const { [LIST_TYPE]: listType, items } = node;
  if (listType !== 'map' && isFilled(node[MAP_KEYS])) {
    at.fail('invalid', `${MAP_KEYS} needs ${LIST_TYPE}: map`, MAP_KEYS);
  }
  if (!isMap(items) || (listType !== 'set' && listType !== 'map')) return;
  if (items.nullable === true) {
    at.fail('forbidden', `the items of a ${listType} may not be nullable`, 'items', 'nullable');
  }
  if (listType === 'map') return mapKeysFit(node, at);
  const isAtomic =
    items.type === 'object'
      ? items[MAP_TYPE] === 'atomic'
      : (items[LIST_TYPE] ?? 'atomic') === 'atomic';
  if (!isAtomic) {
    at.fail('invalid', 'the items of a set must be scalars, or atomic lists or maps', 'items');
  }
};

const mapKeysFit: Relation = (node, at) => {
  const items = mapOf(node.items);
  const keys = listOf(node[MAP_KEYS]).map(textOf);
  if (keys.length === 0) at.fail('required', `${LIST_TYPE}: map needs ${MAP_KEYS}`, MAP_KEYS);
  if (items.type !== 'object') {
    return at.fail('invalid', `the items of a list of type map need type: object`, 'items', 'type');
  }
  keys.forEach((key, index) => {
    const property = child(items.properties, key);
    const { type, nullable, default: fallback } = mapOf(property);
    const report = (problem: string): void =>
      at.fail('invalid', `the key ${show(key)} ${problem}`, MAP_KEYS, index);
    if (property === undefined) report('is no property of the items');
    else if (keys.indexOf(key) < index) report('is listed twice');
    else if (type === 'object' || type === 'array') report('must be a scalar');
    else if (nullable === true) report('may not be nullable');
    else if (!isSet(fallback) && !textsOf(items.required).includes(key)) {
      report('must be required or have a default');
    }
  });
};

function isKnownFormat(type: string, format: string, minor: number): boolean {
  if (minor < 36 && type !== 'string') return true;
  if (type === 'integer') return format === 'int32' || format === 'int64';
  if (type === 'number') return format === 'float' || format === 'double';
  const isText = type === 'string' || type === '';
  return isText && (knownFormat(format) !== undefined || (minor >= 35 && isNameFormat(format)));
}

const formatIsKnown: Relation = ({ type, format }, at) => {
  if (!isFilled(format) || isKnownFormat(textOf(type), textOf(format), at.minor)) return;
  at.warn(
    'doubtful',
    `the server does not know the format ${show(format)} for this type, and ignores it`,
    'format',
  );
};

const setIsOfScalars: Relation = (node, at) => {
  const type = child(node.items, 'type');
  if (node[LIST_TYPE] !== 'set' || (type !== 'object' && type !== 'array')) return;
  at.warn('doubtful', 'server-side apply and CEL support only sets of scalars', LIST_TYPE);
};

/** The root, a property, or the schema of items or of a map's values. */
export const structuralNode = fields(
  {
    ...EVERYWHERE,
    type: optional(oneOf('object', 'array', 'string', 'integer', 'number', 'boolean')),
    [LIST_TYPE]: oneOf('atomic', 'set', 'map'),
    [MAP_TYPE]: oneOf('atomic', 'granular'),
    [VALIDATIONS]: list(validation),
  },
  typeFits,
  noContradictions,
  listItemsFit,
  since(34, formatIsKnown),
  since(37, setIsOfScalars),
);

const structuralOnly = forbidden('inside allOf, anyOf, oneOf or not; set it outside');

/**
 * A node inside `allOf`, `anyOf`, `oneOf` or `not`, which may constrain values but not declare any.
 */
export const combinatorNode = fields({
  ...EVERYWHERE,
  ...alike(
    [
      'type',
      'title',
      'description',
      'nullable',
      'additionalProperties',
      EMBEDDED,
      INT_OR_STRING,
      MAP_KEYS,
      VALIDATIONS,
    ],
    optional(structuralOnly),
  ),
  ...alike(['default', PRESERVE, LIST_TYPE, MAP_TYPE], structuralOnly),
  properties: fields({ metadata: structuralOnly }),
});

const typed = (type: string): Rule => fields({ type: required(oneOf(type)) });

/** The root or an embedded resource. */
export const resourceNode = fields({
  properties: fields({
    apiVersion: typed('string'),
    kind: typed('string'),
    metadata: typed('object'),
  }),
});

const onlyNames: Rule = (metadata, at) => {
  const node = mapOf(metadata);
  const extra = [
    ...keywordsOf(node)
      .filter((key) => !['type', 'properties', 'default'].includes(key))
      .map((key) => [key]),
    ...Object.keys(mapOf(node.properties))
      .filter((key) => key !== 'name' && key !== 'generateName')
      .map((key) => ['properties', key]),
  ];
  for (const steps of extra) {
    at.fail(
      'forbidden',
      'the schema of metadata may only restrict name and generateName',
      ...steps,
    );
  }
};

export const rootNode = fields({
  type: optional(oneOf('object')),
  nullable: optional(forbidden('at the root')),
  additionalProperties: forbidden('at the root'),
  properties: fields({ metadata: onlyNames }),
});

const notWithStatus = forbidden('at the root when there is a status subresource');

export const rootNodeWithStatus = fields({
  ...alike([...COMBINATORS, 'enum', EMBEDDED, INT_OR_STRING], optional(notWithStatus)),
  ...alike(['not', 'default', 'minProperties', 'maxProperties', MAP_TYPE], notWithStatus),
});
