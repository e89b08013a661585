import { warning, type Resource, type Result } from '../../krm/index.ts';
import { isSecret, managedEntries } from '../../kube/index.ts';
import { isList, textAt, type Path, type Value } from '../../value/index.ts';

const REPLICAS = ['spec', 'replicas'];

/** What will go wrong in a server-side apply of `manifest`, which no takeover can fix. */
export function applyHazards(manifest: Resource, live: Resource): Result[] {
  const results: Result[] = [];
  const scaler = managedEntries(live.value).find(({ subresource }) => subresource === 'scale');
  const replicas = manifest.get(REPLICAS) ?? undefined;
  if (scaler !== undefined && replicas !== undefined && replicas !== live.get(REPLICAS)) {
    const message = `${scaler.manager} has scaled it to ${live.text(REPLICAS)}, so this count conflicts; drop it from the manifest, or apply with --force-conflicts`;
    results.push(warning('scaled-elsewhere', message, manifest, REPLICAS));
  }
  if (isSecret(manifest) && Object.keys(manifest.map(['stringData'])).length > 0) {
    const message =
      'server-side apply never removes a key that is dropped from stringData; use data';
    results.push(warning('string-data', message, manifest, ['stringData']));
  }
  for (const { name, path } of repeatedVariables(manifest.get(['spec']), ['spec'])) {
    const message = `${name} is set twice, which server-side apply refuses; remove one`;
    results.push(warning('duplicate-env', message, manifest, path));
  }
  return results;
}

function repeatedVariables(value: Value | undefined, path: Path): { name: string; path: Path }[] {
  if (typeof value !== 'object' || value === null) return [];
  if (!isList(value) || path.at(-1) !== 'env') {
    const children = isList(value) ? [...value.entries()] : Object.entries(value);
    return children.flatMap(([step, inner]) => repeatedVariables(inner, [...path, step]));
  }
  const seen = new Set<string>();
  return value.flatMap((variable, index) => {
    const name = textAt(variable, 'name');
    const isRepeated = name !== '' && seen.has(name);
    seen.add(name);
    return isRepeated ? [{ name, path: [...path, index] }] : [];
  });
}
