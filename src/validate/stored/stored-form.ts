// A built-in object as the server keeps it: decoded into Go types, defaulted, and encoded again.
import type { Release, Schema } from '../../kube/index.ts';
import { isList, isMap, mapOf, type Value, type ValueMap } from '../../value/index.ts';
import { keepsField } from '../rules/vocabulary/index.ts';
import type { Defaults } from './defaulter.ts';
import { FIELD_GATES, isOmitted } from './omitted-fields.ts';
import { OTHER_DEFAULTS } from './other-defaults.ts';
import { POD_DEFAULTS } from './pod-defaults.ts';
import { canonicalQuantity } from './quantities.ts';
import { WORKLOAD_DEFAULTS } from './workload-defaults.ts';

const DEFAULTS: Defaults = { ...POD_DEFAULTS, ...WORKLOAD_DEFAULTS, ...OTHER_DEFAULTS };
const ZERO_VALUES: ValueMap = { string: '', integer: 0, boolean: false, object: {} };

/** What the server does to every value of one Go type. */
interface GoType {
  readonly name: string;
  readonly defaults: Defaults[string] | undefined;
  /** The feature gates of its fields, by the fields' names. */
  readonly gates: ReadonlyMap<string, string> | undefined;
  /** The fields that are stored even when unset, with their zero values. */
  readonly zeros: ValueMap;
  /** Those of them that are structs, which defaults may already see. */
  readonly structs: ValueMap;
}

const goTypes = new WeakMap<Schema, GoType>();

function goTypeOf(schema: Schema): GoType {
  const known = goTypes.get(schema);
  if (known !== undefined) return known;
  const name = schema.definition?.slice(schema.definition.lastIndexOf('.') + 1) ?? '';
  const [zeros, structs]: [Record<string, Value>, Record<string, Value>] = [{}, {}];
  for (const [key, field] of schema.properties) {
    const zero = field.isAlwaysPresent ? ZERO_VALUES[field.type] : undefined;
    if (zero !== undefined) zeros[key] = zero;
    if (isMap(zero)) structs[key] = zero;
  }
  const defaults = Object.hasOwn(DEFAULTS, name) ? DEFAULTS[name] : undefined;
  const type = { name, defaults, gates: FIELD_GATES.get(name), zeros, structs };
  goTypes.set(schema, type);
  return type;
}

/** The value must fit its schema. A second pass changes nothing. */
export function storedForm(object: ValueMap, schema: Schema, release: Release): ValueMap {
  const { name, defaults, gates, zeros, structs } = goTypeOf(schema);
  const { properties } = schema;
  const map: Record<string, Value> = { ...structs };
  for (const key in object) {
    const field = properties.get(key);
    const value = object[key] ?? null;
    if (field === undefined || isOmitted(name, key, value, field)) continue;
    const gate = gates?.get(key);
    if (gate === undefined || keepsField(release, gate, key)) map[key] = value;
  }

  let defaulted: ValueMap = map;
  if (typeof defaults === 'function') defaulted = defaults(map, release);
  else for (const key in defaults) map[key] ??= defaults[key] ?? null;
  const stored: Record<string, Value> = { ...zeros };
  for (const key in defaulted) {
    const field = properties.get(key);
    // A defaulter removes a field by setting it to null.
    const value = defaulted[key] ?? null;
    if (field !== undefined && value !== null) stored[key] = storedValue(value, field, release);
  }
  return stored;
}

function storedValue(value: Value, schema: Schema | undefined, release: Release): Value {
  if (schema === undefined) return value;
  if (schema.isQuantity) return canonicalQuantity(value);
  if (typeof value !== 'object') return value;
  if (schema.properties.size > 0) return storedForm(mapOf(value), schema, release);
  if (value === null) return ZERO_VALUES[schema.type] ?? null;
  if (isList(value)) {
    // `filter` closes the gaps that dropped items leave.
    return value.filter(() => true).map((item) => storedValue(item, schema.items, release));
  }
  // The spread makes even "__proto__" an ordinary key.
  const stored: Record<string, Value> = { ...value };
  for (const key in value) {
    stored[key] = storedValue(value[key] ?? null, schema.field(key), release);
  }
  return stored;
}
