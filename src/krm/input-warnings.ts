import { duplicateKeys } from '../yaml/index.ts';
import type { Resource } from './resource.ts';
import { warning, type Result } from './result.ts';

const DUPLICATE_KEY = 'duplicate-key';

export function duplicateKeyWarnings(resource: Resource): Result[] {
  const { source } = resource.origin;
  const message = 'this key appears more than once and the last one wins; remove the others';
  const paths = source === undefined ? [] : duplicateKeys(source.document, source.path);
  return paths.map((path) => warning(DUPLICATE_KEY, message, resource, path));
}

/** Warnings of duplicate keys, for the items that a function has not already warned of. */
export function inputWarnings(items: readonly Resource[], results: readonly Result[]): Result[] {
  const told = new Set(
    results.filter(({ code }) => code === DUPLICATE_KEY).map(({ resource }) => resource?.origin),
  );
  return items
    .filter((item) => mayHaveDuplicateKeys(item) && !told.has(item.origin))
    .flatMap(duplicateKeyWarnings);
}

function mayHaveDuplicateKeys({ origin }: Resource): boolean {
  return (
    origin.source !== undefined && origin.source.document.outline.mapsWithDuplicates.length > 0
  );
}
