import type { Resource } from '../krm/resource.ts';
import type { Result } from '../krm/result.ts';
import { child, getIn, isList, isMap, type Path, type Value } from '../yaml/value.ts';

/** Another program's `results`, each tied to the item that it names so that its line is known. */
export function readForeignResults(
  results: Value | undefined,
  items: readonly Resource[],
): Result[] {
  // The first version of the specification wrapped them in `items`.
  const list = isMap(results) ? results.items : results;
  if (!isList(list)) return [];
  const byIdentity = new Map(items.map((item) => [String(item), item]));
  return list.filter(isMap).map((verbatim) => {
    const text = (...path: Path): string => {
      const value = getIn(verbatim, path);
      return typeof value === 'string' ? value : '';
    };
    const parts = ['kind', 'namespace', 'name'].map((field) => text('resourceRef', field));
    const identity = parts.filter((part) => part !== '').join('/');
    const resource = byIdentity.get(identity);
    const severity = child(verbatim, 'severity');
    return {
      severity:
        severity === 'error'
          ? severity
          : severity === 'warning' || severity === 'warn'
            ? 'warning'
            : 'info',
      code: text('tags', 'code') || 'function-result',
      message: resource || !identity ? text('message') : `${identity}: ${text('message')}`,
      resource,
      field: parsePath(text('field', 'path')),
      place: resource ? undefined : { file: text('file', 'path') || undefined },
      verbatim,
    };
  });
}

function parsePath(path: string): Path {
  return [...path.matchAll(/\[([^[\]]*)\]|[^.[]+/g)].map(([whole, bracketed]) =>
    bracketed !== undefined && /^\d+$/.test(bracketed) ? Number(bracketed) : (bracketed ?? whole),
  );
}
