import { posix } from 'node:path';
import {
  hostFact,
  Resource,
  withHostFacts,
  withoutHostAnnotations,
} from '../../../src/krm/index.ts';
import type { ValueMap } from '../../../src/value/index.ts';

/** An item's file, from the top of the run in process, and from its own package under kpt. */
export function pathOf(item: Resource): string {
  return item.origin.location?.path ?? '';
}

/** A path that is written relative to an item's file, in the terms of `pathOf`. */
export function pathBeside(item: Resource, relative: string): string {
  return posix.join(posix.dirname(pathOf(item)), relative);
}

export function isSamePackage(item: Resource, other: Resource): boolean {
  return hostFact(item.value, 'packagePath') === hostFact(other.value, 'packagePath');
}

/**
 * A generated resource in a file beside its generator. If one of `earlier` has its name and that
 * file, it takes that one's place, so that only what differs is rewritten.
 */
export function generated(
  value: ValueMap,
  generator: Resource,
  file: string,
  earlier: readonly Resource[],
): Resource {
  const packagePath = hostFact(generator.value, 'packagePath');
  const location = { path: pathBeside(generator, file) };
  const fresh = new Resource(packagePath ? withHostFacts(value, { packagePath }) : value, {
    location,
  });
  const previous = earlier.find(
    (item) =>
      pathOf(item) === location.path &&
      String(item) === String(fresh) &&
      isSamePackage(item, generator),
  );
  return previous ? withContent(previous, value) : fresh;
}

/** The item with another value, but with the annotations by which a host knows it. */
export function withContent(item: Resource, value: ValueMap): Resource {
  return item.withValue(withoutHostAnnotations(value, item.value));
}

/** The items with `fresh` in place of `earlier`. One that was made from an earlier one stays put. */
export function replacing(
  items: readonly Resource[],
  earlier: readonly Resource[],
  fresh: readonly Resource[],
): Resource[] {
  const successors = new Map(fresh.map((item) => [item.origin, item]));
  const origins = new Set(earlier.map(({ origin }) => origin));
  return [
    ...items.flatMap((item) =>
      origins.has(item.origin) ? (successors.get(item.origin) ?? []) : item,
    ),
    ...fresh.filter(({ origin }) => !origins.has(origin)),
  ];
}
