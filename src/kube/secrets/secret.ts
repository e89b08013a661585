import type { Resource } from '../../krm/index.ts';
import { child, isMap, type Value, type ValueMap } from '../../value/index.ts';
import type { ObjectRef } from '../metadata/object-ref.ts';
import { REDACTED } from './conceal.ts';

export function isSecret({ apiVersion, kind }: Pick<ObjectRef, 'apiVersion' | 'kind'>): boolean {
  return kind === 'Secret' && apiVersion === 'v1';
}

/** A Secret as the server stores it: `stringData` is write-only, and wins over `data`. */
export function withoutStringData(secret: ValueMap): ValueMap {
  const { stringData, ...rest } = secret;
  const data = rest.data ?? {};
  if (stringData === null) return rest;
  if (!isMap(stringData) || !isMap(data)) return secret;
  const pairs = Object.entries(stringData);
  // A value that is no string is left for the server to refuse: in `data`, 1234 passes as base64.
  if (pairs.some(([, text]) => text !== null && typeof text !== 'string')) return secret;
  const encoded = pairs.map(([key, text]): [string, Value] => [
    key,
    typeof text === 'string' ? Buffer.from(text).toString('base64') : null,
  ]);
  return { ...rest, data: { ...data, ...Object.fromEntries(encoded) } };
}

/**
 * A live Secret without its values, for a snapshot. kubectl, kapp and others copy values into
 * annotations, so an annotation is kept only if it is ours or `manifest` gives it the same value.
 */
export function redacted(secret: Resource, manifest: ValueMap | undefined): Resource {
  const known = child(child(manifest, 'metadata'), 'annotations');
  const redact = (object: Resource, path: string[], isSafe: (key: string) => boolean): Resource => {
    const entries = Object.entries(object.map(path));
    const shown = entries.map(([key, value]) => [key, isSafe(key) ? value : REDACTED] as const);
    return entries.length === 0 ? object : object.with(path, Object.fromEntries(shown));
  };
  return redact(
    redact(secret, ['data'], () => false),
    ['metadata', 'annotations'],
    (key) => key.startsWith('preapply.dev/') || child(known, key) === secret.annotation(key),
  );
}
