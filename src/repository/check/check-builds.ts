import type { CheckedBuild } from '../build.ts';
import type { Deployed } from '../find-builds.ts';
import { checkBuild, type CheckSettings } from './check-build.ts';
import { withStrictness } from './strictness.ts';

/** The verdict on each build. The results that are about no build come last, as an empty one. */
export async function checkBuilds(
  deployed: Deployed,
  settings: CheckSettings,
): Promise<CheckedBuild[]> {
  const [first, second] = deployed.builds;
  settings.onProgress?.('checking resources');
  // A folder of plain manifests is one build, and never loads the code for several.
  const { checked, notices } =
    first && !second && !settings.schemas?.hasCatalogs
      ? { checked: [await checkBuild(first, settings)], notices: [] }
      : await (await import('./across-builds.ts')).checkAcrossBuilds(deployed, settings);
  const rest = {
    resources: [],
    results: [...(settings.notices ?? []), ...(settings.previous?.notices ?? []), ...notices],
  };
  return [...checked, { build: rest, ...rest }].map(({ build, resources, results }) => ({
    build,
    resources,
    results: withStrictness(results, resources, settings),
  }));
}
