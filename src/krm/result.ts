import {
  formatPath,
  type InputError,
  type Path,
  type Place,
  type Value,
  type ValueMap,
} from '../value/index.ts';
import type { Resource } from './resource.ts';

export type Severity = 'error' | 'warning' | 'info';

/** Something that a function found or did. */
export interface Result {
  readonly severity: Severity;
  /** A stable name in kebab case for this kind of result, such as `invalid-ttl`. */
  readonly code: string;
  /** Names the offending value and says what to do. Never holds a Secret's value. */
  readonly message: string;
  readonly resource?: Resource;
  readonly field?: Path;
  /** What the field should hold instead. */
  readonly proposedValue?: Value;
  /** Only for a result with no resource, whose file and line would otherwise be used. */
  readonly place?: Place;
  /** For a result from another program: the result as that program wrote it. */
  readonly verbatim?: ValueMap;
}

/** A result as the KRM functions specification writes it. The code and line travel as tags. */
export type KrmResult = {
  message: string;
  severity: Severity;
  resourceRef?: { apiVersion: string; kind: string; name: string; namespace?: string };
  field?: { path: string; proposedValue?: Value };
  file?: { path: string; index?: number };
  tags?: Record<string, string>;
};

const builder =
  (severity: Severity) =>
  (code: string, message: string, resource?: Resource, field?: Path): Result => ({
    severity,
    code,
    message,
    resource,
    field,
  });

export const error = builder('error');
export const warning = builder('warning');
export const info = builder('info');

/** A refusal of some input as a result, with the file and line that it names. */
export function errorFrom(code: string, { reason, place }: InputError): Result {
  return { ...error(code, reason), place };
}

export function hasErrors(results: readonly Result[]): boolean {
  return results.some(({ severity }) => severity === 'error');
}

export function placeOf(result: Result): Place {
  return result.place ?? result.resource?.placeOf(result.field) ?? {};
}

export function toKrmResult(result: Result): KrmResult {
  const { message, severity, code, resource, field, proposedValue } = result;
  const { file, line } = placeOf(result);
  const krm: KrmResult = { message, severity };
  if (resource !== undefined) {
    const { apiVersion, kind, name, namespace } = resource;
    krm.resourceRef = { apiVersion, kind, name, ...(namespace !== '' && { namespace }) };
  }
  if (field !== undefined && field.length > 0) {
    krm.field = { path: formatPath(field), ...(proposedValue !== undefined && { proposedValue }) };
  }
  const { path = file, index } = resource?.origin.location ?? {};
  if (path !== undefined) krm.file = { path, ...(index !== undefined && { index }) };
  krm.tags = { code, ...(line !== undefined && { line: String(line) }) };
  return krm;
}
