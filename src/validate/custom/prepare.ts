import type { Schema } from '../../kube/index.ts';
import { child, isList, isMap, setIn, type Path, type Value } from '../../value/index.ts';
import { forEachChild } from '../children.ts';
import { decode, reportUnknownField } from '../decode.ts';
import type { Findings } from '../findings.ts';

/** Every resource has these, whatever its schema says. */
export const META_FIELDS = ['apiVersion', 'kind', 'metadata'];

/** Reports the fields that the server would prune, which strict validation refuses. */
export function checkFields(
  findings: Findings,
  objectMeta: Schema,
  root: Value,
  rootSchema: Schema,
  at: Path,
  isResource: boolean,
): void {
  const path = [...at];
  const visit = (
    value: Value,
    schema: Schema | undefined,
    preserves: boolean,
    hasMeta = schema?.isEmbeddedResource,
  ): void => {
    if (typeof value !== 'object' || value === null) return;
    const keepsUnknown = preserves || schema?.preservesUnknownFields === true;
    if (schema === undefined && keepsUnknown) return;
    forEachChild(value, path, (item, step) => {
      const inner = schema?.child(step);
      if (typeof step === 'number') visit(item, inner, keepsUnknown);
      else if (hasMeta === true && META_FIELDS.includes(step)) {
        if (step === 'metadata') decode(findings, item, objectMeta, { at: path });
      } else if (inner !== undefined) {
        if (typeof item === 'object') visit(item, inner, false);
      } else if (!keepsUnknown && schema?.keywords.additionalProperties !== false) {
        reportUnknownField(findings, schema, path);
      }
    });
  };
  visit(root, rootSchema, false, isResource);
}

/** A stored value as the server reads it: without the fields that its schema no longer has. */
export function pruned(value: Value, schema: Schema | undefined, isResource = false): Value {
  if (isList(value)) return value.map((item) => pruned(item, schema?.items));
  if (schema === undefined || !isMap(value)) return value;
  const hasMeta = isResource || schema.isEmbeddedResource;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    if (hasMeta && META_FIELDS.includes(key)) return [[key, item]];
    const inner = schema.child(key);
    return inner !== undefined || schema.preservesUnknownFields ? [[key, pruned(item, inner)]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * A value as validation sees it. A create drops the nulls that are not allowed, and an apply keeps
 * them.
 */
export function withDefaults(value: Value, schema: Schema | undefined, keepsNulls = false): Value {
  if (schema === undefined) return value;
  if (value === null) {
    return schema.isNullable || schema.default === undefined
      ? null
      : withDefaults(schema.default, schema);
  }
  if (isList(value)) {
    const items = value.map((item) => withDefaults(item, schema.items, keepsNulls));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isMap(value)) return value;
  // Most maps need no change, and are not copied.
  let result = value;
  for (const key in value) {
    const item = value[key] ?? null;
    const inner = typeof item === 'object' ? schema.field(key) : undefined;
    if (inner === undefined) continue;
    const completed = withDefaults(item, inner, keepsNulls);
    if (completed === null && !keepsNulls && !inner.isNullable) {
      result = setIn(result, [key], undefined);
    } else if (completed !== item) result = { ...result, [key]: completed };
  }
  for (const key of schema.defaulted) {
    const inner = schema.field(key);
    if (child(value, key) !== undefined) continue;
    result = { ...result, [key]: withDefaults(inner?.default ?? null, inner) };
  }
  return result;
}
