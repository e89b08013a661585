import { equal, isMap } from '../value/index.ts';
import type { FunctionOutput } from './function.ts';
import type { Resource } from './resource.ts';
import { warning } from './result.ts';
import { ancestryOf } from './successors.ts';

/** Whether SOPS encrypted it. Its checksum covers every value in the file, encrypted or not. */
export function isEncrypted({ value }: Resource): boolean {
  return isMap(value.sops);
}

/**
 * A function's output with each encrypted item of `input` put back as it was, and a warning for each
 * that the function had changed, moved, copied or dropped. SOPS could not decrypt it otherwise.
 */
export function keepEncrypted(input: readonly Resource[], output: FunctionOutput): FunctionOutput {
  const originals = input.filter(isEncrypted);
  if (originals.length === 0) return output;
  const bySource = new Map(originals.map((item) => [ancestryOf(item), item]));
  // Another program may return an item with nothing but its name to know it by.
  const byName = new Map(originals.map((item) => [String(item), item]));
  const knownSources = new Set(input.map(ancestryOf));
  const returned = new Set<Resource>();
  const touched = new Set<Resource>();

  const items = output.items.flatMap((item) => {
    const source = ancestryOf(item);
    const original = knownSources.has(source) ? bySource.get(source) : byName.get(String(item));
    if (original === undefined) return item;
    if (returned.has(original) || !isUnchanged(item, original)) touched.add(original);
    if (returned.has(original)) return [];
    returned.add(original);
    return original;
  });
  const dropped = originals.filter((original) => !returned.has(original));
  const message =
    'was left as it is, because SOPS could not decrypt it after a change; make the change with "sops edit", or exclude it from this step';
  const warnings = [...touched, ...dropped].map((item) => warning('encrypted', message, item));
  return { items: [...items, ...dropped], results: [...output.results, ...warnings] };
}

function isUnchanged(item: Resource, original: Resource): boolean {
  return (
    equal(item.value, original.value) &&
    item.origin.location?.path === original.origin.location?.path
  );
}
