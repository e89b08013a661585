import { posix } from 'node:path';
import { Resource, type Location } from '../krm/resource.ts';
import { InputError } from '../yaml/input-error.ts';

/** A location for `path`, which is relative to the package at `prefix` and must stay inside it. */
export function locate(prefix: string, { path, index }: Location, item: Resource): Location {
  const normal = posix.normalize(path.replace(/^\/+/, ''));
  if (/^\.\.?(\/|$)|\/$|[\\\p{Cc}]|(^|\/)\.git\//iu.test(normal)) {
    throw new InputError(
      `${String(item)} would be written to "${path}", which is no file in the package`,
    );
  }
  return { path: prefix + normal, index };
}

/** Gives each item that has no file the one that kpt would, in the package at `prefix`. */
export function placeNewItems(items: readonly Resource[], prefix: string): readonly Resource[] {
  if (items.every(({ origin }) => origin.location !== undefined)) return items;
  return items.map((item) => {
    if (item.origin.location !== undefined) return item;
    const path = posix.join(item.namespace, `${item.kind.toLowerCase()}_${item.name}.yaml`);
    return new Resource(item.value, { ...item.origin, location: locate(prefix, { path }, item) });
  });
}
