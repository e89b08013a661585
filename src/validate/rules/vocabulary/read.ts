// The server decodes a missing or null field as its type's zero value.
import { isList, type Value } from '../../../value/index.ts';

const MAX_SHOWN = 80;

/** Whether a field has a value at all. Use it for a Go pointer, where even zero counts as set. */
export function isSet(value?: Value): value is NonNullable<Value> {
  return value !== undefined && value !== null;
}

/**
 * Whether a field has more than "", 0, false or []. Unless it is a pointer, Go takes those for
 * unset.
 */
export function isFilled(value?: Value): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** A value for a message: a scalar as in JSON, cut short if it is long. */
export function show(value?: Value): string {
  if (typeof value === 'object' && value !== null) return isList(value) ? 'the list' : 'the map';
  if (typeof value !== 'string') return String(value ?? '""');
  return JSON.stringify(value.length > MAX_SHOWN ? `${value.slice(0, MAX_SHOWN)}…` : value);
}
