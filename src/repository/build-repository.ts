import { dirname } from 'node:path';
import { groupBy } from '../value/index.ts';
import { buildInOrder } from './build-order.ts';
import type { Build } from './build.ts';
import { Builders } from './builders.ts';
import { layoutOf, type Layout } from './entry-points.ts';
import { readManifests } from './files/manifests.ts';
import type { Repository } from './files/repository.ts';
import { Locator } from './gitops/locator.ts';
import { filesOfIncomplete, writtenSyncs, type WrittenSync } from './gitops/written-syncs.ts';
import { Scheduler } from './scheduler.ts';
import type { BuildSettings } from './settings.ts';
import { withUndeployedMarked } from './undeployed.ts';

export interface Built {
  readonly builds: Build[];
  /** How many documents are plainly not for Kubernetes. */
  readonly others: number;
}

/**
 * Builds all that a repository deploys. What Flux or Argo CD deploys is built as they would build
 * it, and not by itself too. The files that no build reads come last, as they are written.
 */
export async function buildRepository(
  repository: Repository,
  settings: BuildSettings,
): Promise<Built> {
  const builders = new Builders(repository, settings);
  try {
    const locator = new Locator(repository);
    const scheduler = new Scheduler(builders, locator);
    const syncs = writtenSyncs(builders, locator);
    const layout = withLeftoverChildren(layoutOf(builders), syncs);
    const sourcesOfVariables = syncs.length > 0 ? repository.find('ConfigMap', 'Secret') : [];
    for (const { file, resource } of sourcesOfVariables) {
      if (!layout.claimed.has(file)) scheduler.remember(dirname(file), [resource]);
    }
    await buildInOrder(scheduler, layout, syncs);
    const read = scheduler.inputs();
    const unread = repository.files.filter((file) => !layout.claimed.has(file) && !read.has(file));
    const { builds, others } = asWritten(builders, layout, unread);
    const all = [...withoutSuperseded(scheduler), ...scheduler.unbuilt, ...builds];
    return { builds: withUndeployedMarked(all, scheduler, repository), others };
  } finally {
    await builders.close();
  }
}

/**
 * Some repositories leave required fields out of their Flux Kustomizations, for a parent to patch in.
 * There, one that lacks them and that nothing names is a leftover child, and not a root.
 */
function withLeftoverChildren(layout: Layout, syncs: readonly WrittenSync[]): Layout {
  const children = filesOfIncomplete(syncs);
  if (!children.some((file) => layout.claimed.has(file))) return layout;
  return {
    ...layout,
    mayBeLeftover: (file) => layout.mayBeLeftover(file) || children.includes(file),
  };
}

/**
 * Drops a folder's build by itself if a sync turned out to deploy that folder, and a chart's build
 * that failed for want of values if another one, with values, succeeded.
 */
function withoutSuperseded(scheduler: Scheduler): Build[] {
  const { done } = scheduler;
  const deployed = scheduler.inputs(({ sync }) => sync !== undefined);
  const rendered = new Set(
    done.flatMap(({ build }) => (build.resources.length > 0 ? build.folder : [])),
  );
  return done.flatMap(({ job: { sync, recipe }, build }) => {
    if (sync !== undefined) return build;
    const isDeployed = [...recipe.inputs].every((file) => deployed.has(file));
    const lacksValues =
      recipe.hasDefaultValues &&
      rendered.has(recipe.folder) &&
      build.results.some(({ code }) => code === 'not-built');
    return isDeployed || lacksValues ? [] : build;
  });
}

/** Files that nothing ties together may be alternatives, so each folder is a build of its own. */
function asWritten(
  { repository, settings }: Builders,
  layout: Layout,
  files: readonly string[],
): Built {
  let others = 0;
  const groups = groupBy(files, (file) => (layout.mayBeLeftover(file) ? file : dirname(file)));
  const builds = [...groups.values()].map((group): Build => {
    const inputs = group.map((file) => ({ file: repository.shown(file) }));
    const { others: count, ...output } = readManifests(inputs, settings.variables);
    others += count;
    const folder = dirname(group[0]);
    return {
      ...output,
      folder,
      placeholders: 'warning',
      mayBeIncomplete: layout.mayBeLeftover(group[0]),
    };
  });
  return { builds, others };
}
