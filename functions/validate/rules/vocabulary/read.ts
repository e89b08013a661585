// The server decodes a missing or null field as its type's zero value, and so do these readers.
import {
  isList,
  isMap,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../../../src/yaml/value.ts';

const NO_FIELDS: ValueMap = {};
const NO_ITEMS: ValueList = [];
const MAX_SHOWN = 80;

export const mapOf = (value?: Value): ValueMap => (isMap(value) ? value : NO_FIELDS);
export const listOf = (value?: Value): ValueList => (isList(value) ? value : NO_ITEMS);
export const mapsOf = (value?: Value): ValueMap[] => listOf(value).filter(isMap);
export const textOf = (value?: Value): string => (typeof value === 'string' ? value : '');

/** Undefined unless it is a number, since zero and unset often differ. */
export function numberOf(value?: Value): number | undefined {
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
}

/** Whether a field has a value at all. This decides for fields that are pointers in Go. */
export function isSet(value?: Value): value is NonNullable<Value> {
  return value !== undefined && value !== null;
}

/** Whether a field has more than "", 0, false or [], which other fields cannot tell from unset. */
export function isFilled(value?: Value): boolean {
  return isList(value) ? value.length > 0 : Boolean(value);
}

/** A value for a message: a scalar as in JSON, cut short if it is long. */
export function show(value?: Value): string {
  if (typeof value === 'object' && value !== null) return isList(value) ? 'the list' : 'the map';
  if (typeof value !== 'string') return String(value ?? '""');
  return JSON.stringify(value.length > MAX_SHOWN ? `${value.slice(0, MAX_SHOWN)}…` : value);
}
