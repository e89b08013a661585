import { dirname } from 'node:path';
import type { EntryPoint, Layout } from './entry-points.ts';
import { isFluxKustomization } from './gitops/sync.ts';
import { withoutParents, type WrittenSync } from './gitops/written-syncs.ts';
import type { Job, Scheduler } from './scheduler.ts';

/**
 * Runs the builds in three stages:
 * 1. The syncs that no other deploys, each followed down to its children, which it may have patched.
 *    With them go the kustomizations, charts and packages that no sync names.
 * 2. The syncs that the first stage never reached. These are called leftovers.
 * 3. The folders that some sync names, but that none could build.
 */
export async function buildInOrder(
  scheduler: Scheduler,
  layout: Layout,
  all: readonly WrittenSync[],
): Promise<void> {
  // One that is part of a kustomization and has no path is probably a patch.
  const syncs = all.filter(({ sync, origin }) => sync.path !== '' || !layout.mayBeLeftover(origin));
  const namedBySyncs = new Set(syncs.flatMap(({ inputs }) => [...inputs]));
  const hasFlux = syncs.some(({ sync }) => isFluxKustomization(sync.owner));
  const standalone = ({ recipes }: EntryPoint): Job[] =>
    recipes.map((recipe) => {
      const isUndeployed = hasFlux && !syncs.some(({ origin }) => recipe.inputs.has(origin));
      return {
        recipe: isUndeployed ? { ...recipe, mayBeIncomplete: true } : recipe,
        cluster: recipe.folder,
      };
    });
  const follow = (one: WrittenSync, isLeftover: boolean): Job[] => {
    const cluster = (one.inputs.has(one.origin) ? one.folder : undefined) ?? dirname(one.origin);
    return scheduler.jobsFor(one, { cluster, isLeftover, isAsWritten: true });
  };

  const roots = withoutParents(syncs).flatMap((one) => {
    if (one.inputs.has(one.origin)) return follow(one, false);
    return layout.claimed.has(one.origin) ? [] : follow(one, layout.mayBeLeftover(one.origin));
  });
  const independent = layout.entryPoints.filter(({ file }) => !namedBySyncs.has(file));
  await scheduler.run([...roots, ...independent.flatMap(standalone)]);

  for (let rest = syncs; rest.length > 0;) {
    const read = scheduler.inputs();
    const built = new Set(scheduler.done.map(({ build }) => build.folder));
    rest = rest.filter(
      ({ folder, inputs }) => !built.has(folder) && [...inputs].some((file) => !read.has(file)),
    );
    const topmost = withoutParents(rest);
    const next = new Set(topmost.length > 0 ? topmost : rest);
    await scheduler.run([...next].flatMap((one) => follow(one, true)));
    rest = rest.filter((one) => !next.has(one));
  }
  const read = scheduler.inputs();
  const unreached = layout.entryPoints.filter(
    ({ file }) => namedBySyncs.has(file) && !read.has(file),
  );
  await scheduler.run(unreached.flatMap(standalone).map((job) => ({ ...job, isLeftover: true })));
}
