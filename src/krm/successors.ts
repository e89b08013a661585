import { groupBy } from '../value/index.ts';
import type { Resource } from './resource.ts';

/** What a resource shares with every edited version of it, even one that moved to another file. */
export function ancestryOf({ origin }: Resource): object {
  return origin.source ?? origin;
}

/**
 * For each input item, the output item that takes its place. An input that has none was deleted.
 * Where several outputs were made from one input, it is the first that keeps its name, or else the
 * first of all. The other outputs are new.
 */
export function successorsOf(
  input: readonly Resource[],
  output: readonly Resource[],
): Map<Resource, Resource> {
  const descendants = groupBy(output, ancestryOf);
  const successors = new Map<Resource, Resource>();
  for (const item of input) {
    const candidates: Resource[] = descendants.get(ancestryOf(item)) ?? [];
    const sameName =
      candidates.length > 1 ? candidates.findIndex((one) => String(one) === String(item)) : 0;
    const [successor] = candidates.splice(Math.max(sameName, 0), 1);
    if (successor !== undefined) successors.set(item, successor);
  }
  return successors;
}

/** Whether each output item takes the place of the input item at its position, as after most steps. */
export function keepsPlaces(input: readonly Resource[], output: readonly Resource[]): boolean {
  return (
    input.length === output.length &&
    output.every((item, index) => item.origin === input[index]?.origin)
  );
}
