// Field specs are kustomize's way to say which fields of which kinds a function edits.
import { Settings, type Resource } from '../../../src/krm/index.ts';
import {
  child,
  formatPath,
  isList,
  isMap,
  type Path,
  type Value,
  type ValueMap,
} from '../../../src/value/index.ts';
import { resolvePlain } from '../../../src/yaml/index.ts';
import { badConfig } from './config.ts';
import { isOfType, type TypeSelector } from './identity.ts';
import { Failure } from '../stand-in.ts';

export interface FieldSpec extends TypeSelector {
  /** The keys that lead to the field. The way passes through every item of each list on it. */
  readonly keys: readonly string[];
  /** How many of the keys must be there already. The rest are created. */
  readonly required: number;
}

export const WRONG_SHAPE = {
  'wrong-shape':
    'A field that the function must edit, or pass through, holds another type of value.',
};

/** A spec for the field at `existing`, or at `created` below it. Both are keys joined by `/`. */
export function fieldSpec(type: TypeSelector, existing: string, created = ''): FieldSpec {
  const required = splitPath(existing, '/');
  return { ...type, keys: [...required, ...splitPath(created, '/')], required: required.length };
}

/** The parts of a path. A backslash before a separator makes that part of a key. */
export function splitPath(path: string, separator: '/' | '.'): string[] {
  if (path === '') return [];
  const parts = path.split(separator === '/' ? /(?<!\\)\// : /(?<!\\)\./);
  return parts.map((part) => part.replaceAll(`\\${separator}`, separator));
}

/** The specs that a config lists under `key`, or under its former name, `fieldSpecs`. */
export function readFieldSpecs(config: Resource, key: string): FieldSpec[] {
  const [given, second] = [key, 'fieldSpecs'].filter((name) => isList(config.get([name])));
  if (second !== undefined) {
    throw badConfig(`fieldSpecs is the former name of ${key}; give only ${key}`, config, second);
  }
  return new Settings(config, [given ?? key]).list().map(readFieldSpec);
}

function readFieldSpec(settings: Settings): FieldSpec {
  const [group, version, kind, path = '', create = ''] = [
    'group',
    'version',
    'kind',
    'path',
    'create',
  ].map((key) => settings.at(key).text());
  const parts = splitPath(path, '/');
  const keys = parts.map((part) => part.replace(/\[\]$/, ''));
  if (keys.length === 0 || keys.includes('')) {
    throw settings.at('path').refusal('expected keys joined by "/", such as spec/selector');
  }
  // `name[]` is a list, which is never created.
  const lastList = parts.findLastIndex((part) => part.endsWith('[]'));
  const required = resolvePlain(create) === true ? lastList + 1 : keys.length;
  return { group, version, kind, keys, required };
}

/** The fields of an item that the specs name: those that it has, and those to be created. */
export function fieldsOf(item: Resource, specs: readonly FieldSpec[]): Path[] {
  const fields: Path[] = [];
  const descend = (spec: FieldSpec, value: Value | undefined, path: Path, depth: number): void => {
    const key = spec.keys[depth];
    if (key === undefined) fields.push(path);
    else if (isList(value)) {
      for (const [index, element] of value.entries()) {
        if (element !== null) descend(spec, element, [...path, index], depth);
      }
    } else if (isMap(value) || value === undefined || value === null) {
      const next = child(value, key);
      const isAbsent = next === undefined || next === null;
      if (!isAbsent || depth >= spec.required) descend(spec, next, [...path, key], depth + 1);
    } else throw wrongShape(item, path, 'a map or a list');
  };
  for (const spec of specs) if (isOfType(item, spec)) descend(spec, item.value, [], 0);
  return fields;
}

/** The item with these entries added to the map at `path`, which is created if need be. */
export function withEntries(item: Resource, path: Path, entries: ValueMap): Resource {
  const existing = item.get(path) ?? {};
  if (!isMap(existing)) throw wrongShape(item, path, 'a map');
  return item.with(path, { ...existing, ...entries });
}

/** The scalar at `path` as it is written. A missing one is empty. */
export function scalarAt(item: Resource, path: Path): string {
  const written = item.asWritten(path) ?? '';
  if (typeof written !== 'string') throw wrongShape(item, path, 'a single value');
  return written;
}

export function wrongShape(item: Resource, path: Path, expected: string): Failure {
  return new Failure('wrong-shape', `${formatPath(path)} must be ${expected}`, item, path);
}
