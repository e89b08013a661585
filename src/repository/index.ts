export type { CheckedBuild } from './build.ts';
export type { CheckSettings } from './check/check-build.ts';
export { checkBuilds } from './check/check-builds.ts';
export { reportOf, withoutExcluded } from './check/findings.ts';
export { REPOSITORY_CODES } from './codes.ts';
export { foldersUpTo, topOf, type PathFilter } from './files/find-files.ts';
export { findBuilds, type Deployed } from './find-builds.ts';
export type { BuildSettings } from './settings.ts';

// Few runs need these, so they are loaded on first use.
export const loadPatternFilter = (): Promise<typeof import('./files/pattern-filter.ts')> =>
  import('./files/pattern-filter.ts');
export const loadPreviousState = (): Promise<typeof import('./previous/previous-state.ts')> =>
  import('./previous/previous-state.ts');
export const loadSchemaSources = (): Promise<typeof import('./schemas/schema-sources.ts')> =>
  import('./schemas/schema-sources.ts');
