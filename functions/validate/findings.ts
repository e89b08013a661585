import type { Resource } from '../../src/krm/resource.ts';
import { error, info, type Result } from '../../src/krm/result.ts';
import { isList, isMap, type Path, type Value } from '../../src/yaml/value.ts';
import { isSkip, type Code } from './codes.ts';

const LONGEST_SHOWN = 80;

/** A scalar as JSON, cut short if it is long; a list or map by its type. */
export function show(value: Value | undefined): string {
  if (isList(value)) return 'a list';
  if (isMap(value)) return 'a map';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value);
}

/** Collects what is wrong with one resource. */
export class Findings {
  readonly resource: Resource;
  readonly results: Result[] = [];

  constructor(resource: Resource) {
    this.resource = resource;
  }

  /** Adds an error or, for a `skipped-` code, a note. The path is copied. */
  add(code: Code, message: string, field: Path): void {
    this.results.push((isSkip(code) ? info : error)(code, message, this.resource, [...field]));
  }

  /** The value at `field` for a message, unless that is inside a Secret, whole or embedded. */
  show(value: Value | undefined, field: Path): string {
    const isSecret = field.some(
      (_, depth) => this.resource.get([...field.slice(0, depth), 'kind']) === 'Secret',
    );
    return isSecret && typeof value !== 'object' ? 'the value' : show(value);
  }
}
