import fc from 'fast-check';

export const SEED = Number(process.env.PREAPPLY_SEED ?? 1);

/** Up to `count` of the items, the same ones for the same seed. */
export function sample<T>(items: readonly T[], count: number): readonly T[] {
  if (count >= items.length) return items;
  const keys = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: items.length });
  return items
    .map((item, index) => ({ item, key: keys[index] ?? 0 }))
    .sort((a, b) => a.key - b.key)
    .slice(0, count)
    .map(({ item }) => item);
}
