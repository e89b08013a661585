import { COMBINATORS, Schema } from '../../kube/index.ts';
import { getIn, isMap, listOf, mapOf, textAt, textsOf } from '../../value/index.ts';
import type { Value, ValueMap } from '../../value/index.ts';

const REWRITTEN = new Set(['type', 'properties', 'additionalProperties', '__proto__']);
const ENVELOPE = new Set(['apiVersion', 'kind', 'metadata']);
const JUNCTORS = new Set([...COMBINATORS, 'not']);
const MAX_REFERENCES = 20;

/**
 * A catalog's JSON Schema as the schema of a CRD. Most were made from one, by a script that closes
 * nested objects with `additionalProperties: false`, leaves the top open, and keeps defaults, list
 * types and CEL rules. Where one says more than a CRD can, that part is not checked.
 */
export function schemaFromCatalog(root: ValueMap): Schema {
  const schemas = new Map<ValueMap, Schema>();
  const read = (written: ValueMap): Schema => {
    const node = resolved(written, root);
    const schema = schemas.get(node) ?? new Schema(asInCrd(node, written === root), read);
    schemas.set(node, schema);
    return schema;
  };
  return read(root);
}

/** A reference to another file, or in a circle, allows anything. */
function resolved(written: ValueMap, root: ValueMap): ValueMap {
  let node = written;
  for (let steps = 0; typeof node.$ref === 'string'; steps++) {
    if (!node.$ref.startsWith('#/') || steps === MAX_REFERENCES) return {};
    node = mapOf(getIn(root, node.$ref.split('/').slice(1)));
  }
  return node;
}

function asInCrd(node: ValueMap, isTop: boolean): ValueMap {
  const { type: written, properties, additionalProperties, patternProperties, items } = node;
  const crd: Record<string, Value> = {};
  for (const [key, value] of Object.entries(node)) {
    if (!REWRITTEN.has(key) && (!JUNCTORS.has(key) || isStructural(value))) crd[key] = value;
  }

  const types = typeof written === 'string' ? [written] : textsOf(written);
  const [type, otherType] = types.filter((one) => one !== 'null');
  const onlyType = otherType === undefined ? type : undefined;
  if (onlyType !== undefined) crd.type = onlyType;
  if (types.includes('null')) crd.nullable = true;
  const alternatives = listOf(node.oneOf).map((branch) => textAt(branch, 'type'));
  if (alternatives.sort().join() === 'integer,string') crd['x-kubernetes-int-or-string'] = true;

  const fields = fieldsIn(mapOf(properties));
  const names = Object.keys(fields);
  if (names.length > 0) crd.properties = fields;
  const isClosed = isTop
    ? additionalProperties !== true && names.some((name) => !ENVELOPE.has(name))
    : additionalProperties === false && patternProperties === undefined;
  const isContainer = type === 'array' ? !isMap(items) : (onlyType ?? 'object') === 'object';
  if (isMap(additionalProperties) && patternProperties === undefined) {
    crd.additionalProperties = additionalProperties;
  } else if (isContainer && !isClosed) crd['x-kubernetes-preserve-unknown-fields'] = true;
  return crd;
}

/** The script takes a field called "properties" for a schema, and adds a false keyword beside it. */
function fieldsIn(properties: ValueMap): ValueMap {
  if (Object.values(properties).every(isMap)) return properties;
  const entries = Object.entries(properties).filter(([, inner]) => inner !== false);
  return Object.fromEntries(entries.map(([name, inner]) => [name, mapOf(inner)]));
}

/** Whether the branches of `oneOf` or its like only constrain values, as those of a CRD must. */
function isStructural(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return Object.entries(value).every(
    ([key, inner]) =>
      !(['$ref', 'type', 'const'].includes(key) && !isMap(inner)) && isStructural(inner),
  );
}
