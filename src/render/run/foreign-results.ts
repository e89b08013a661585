import { formatRef, type Resource, type Result, type Severity } from '../../krm/index.ts';
import { Redactor } from '../../report/index.ts';
import { isList, isMap, textAt, type Path, type Value } from '../../value/index.ts';

/** kpt shows any other severity, or none, as information. */
const SEVERITIES = new Map<string, Severity>([
  ['error', 'error'],
  ['warning', 'warning'],
  ['warn', 'warning'],
]);

/** Another program's `results`, without the values of the Secrets among `items`. */
export function readForeignResults(
  results: Value | undefined,
  items: readonly Resource[],
): Result[] {
  const parsed = parseResults(results, items);
  const redactor = new Redactor(parsed.length === 0 ? [] : items);
  return parsed.map((result) => redactor.result(result));
}

/** Another program's `results`, each tied to the item that it names so that its line is known. */
export function parseResults(results: Value | undefined, items: readonly Resource[]): Result[] {
  // The first version of the specification wrapped them in `items`.
  const list = isMap(results) ? results.items : results;
  if (!isList(list) || list.length === 0) return [];
  const byIdentity = new Map(items.map((item) => [String(item), item]));
  return list.filter(isMap).map((given) => {
    const part = (name: string): string => textAt(given, 'resourceRef', name);
    const identity = formatRef({
      kind: part('kind'),
      namespace: part('namespace'),
      name: part('name'),
    });
    const resource = byIdentity.get(identity);
    const file = textAt(given, 'file', 'path');
    return {
      severity: SEVERITIES.get(textAt(given, 'severity')) ?? 'info',
      code: textAt(given, 'tags', 'code') || 'function-result',
      message: (resource || !identity ? '' : `${identity}: `) + textAt(given, 'message'),
      resource,
      field: parsePath(textAt(given, 'field', 'path')),
      place: resource || file === '' ? undefined : { file },
      verbatim: { message: '', ...given },
    };
  });
}

function parsePath(path: string): Path {
  return [...path.matchAll(/\[([^[\]]*)\]|[^.[]+/g)].map(([whole, bracketed]) =>
    bracketed !== undefined && /^\d+$/.test(bracketed) ? Number(bracketed) : (bracketed ?? whole),
  );
}
