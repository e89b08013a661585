import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { Release } from '../../kube/index.ts';
import { isFolder } from '../../render/index.ts';
import {
  foldersUpTo,
  loadPatternFilter,
  loadSchemaSources,
  REPOSITORY_CODES,
  topOf,
  type BuildSettings,
  type CheckSettings,
  type PathFilter,
} from '../../repository/index.ts';
import { CODES, RULE_CODES } from '../../validate/index.ts';
import { didYouMean, InputError } from '../../value/index.ts';

const SETTINGS_FILE = '.preapply.yaml';
const DEFAULT_BUILD_SECONDS = 120;
const MAX_BUILD_SECONDS = 86_400;

/** What both the flags and `.preapply.yaml` can say. */
export interface Choices {
  readonly against?: string;
  readonly kubernetesVersion?: string;
  readonly featureGates?: readonly string[];
  readonly runtimeConfig?: readonly string[];
  readonly schemas?: readonly string[];
  readonly exclude?: readonly string[];
  readonly skip?: readonly string[];
  readonly var?: Readonly<Record<string, string>>;
  readonly strict?: boolean;
  readonly quiet?: boolean;
  readonly buildTimeout?: string;
}

export interface Permissions {
  readonly allowNetwork?: boolean;
  readonly allowExec?: boolean;
}

export interface RunSettings {
  readonly build: BuildSettings;
  readonly check: CheckSettings;
  readonly quiet: boolean;
  readonly against?: string;
}

/** The flags over the repository's own settings. Lists add up, and otherwise a flag wins. */
export async function settingsFor(
  paths: readonly string[],
  flags: Choices & Permissions,
): Promise<RunSettings> {
  const { allowNetwork = false, allowExec } = flags;
  const file = settingsFileFor(paths[0] ?? '.');
  const { choices: saved = {}, notices = [] } =
    file === undefined
      ? {}
      : (await import('./settings-file.ts')).readSettingsFile(file, allowNetwork);
  const {
    kubernetesVersion,
    strict,
    quiet = false,
    buildTimeout,
    against,
  } = { ...saved, ...flags };

  const both = (key: 'schemas' | 'skip' | 'featureGates' | 'runtimeConfig'): string[] => [
    ...(saved[key] ?? []),
    ...(flags[key] ?? []),
  ];
  const cluster = {
    kubernetesVersion,
    featureGates: both('featureGates').join(),
    runtimeConfig: both('runtimeConfig').join(),
  };
  // Refuses a mistyped version or switch now, and not after all the builds.
  const { minor } = new Release(cluster);

  const locations = both('schemas');
  const schemas =
    locations.length > 0
      ? await (await loadSchemaSources()).SchemaSources.read(locations)
      : undefined;
  const isExcluded = await exclusions([
    [dirname(file ?? '.'), saved.exclude ?? []],
    ...['.', ...paths.filter(isFolder)].map((from) => [from, flags.exclude ?? []] as const),
  ]);
  const variables = new Map(Object.entries({ ...saved.var, ...flags.var }));
  const skip = kindsAndCodes(both('skip'));
  return {
    build: {
      minor,
      isExcluded,
      variables,
      allowNetwork,
      allowExec,
      buildTimeout: seconds(buildTimeout),
    },
    check: { ...cluster, schemas, skip, strict, notices },
    quiet,
    against,
  };
}

/** The nearest `.preapply.yaml` at or above a path, within its repository. */
function settingsFileFor(path: string): string | undefined {
  const folder = resolve(isFolder(path) ? path : dirname(path));
  const file = foldersUpTo(topOf(folder), folder)
    .map((above) => join(above, SETTINGS_FILE))
    .find((candidate) => existsSync(candidate));
  return file && relative('.', file);
}

async function exclusions(
  groups: readonly (readonly [from: string, patterns: readonly string[]])[],
): Promise<PathFilter | undefined> {
  if (groups.every(([, patterns]) => patterns.length === 0)) return undefined;
  const { patternFilter } = await loadPatternFilter();
  // A shell completes a path with "./", which .gitignore would never match.
  const filters = groups.map(([from, patterns]) =>
    patternFilter(
      from,
      patterns.map((pattern) => pattern.replace(/^\.\//, '/')),
    ),
  );
  return (path) => filters.some((excludes) => excludes(path));
}

/** A kind has a capital letter and a code has none, so a mistyped code can be refused. */
function kindsAndCodes(given: readonly string[]): string[] {
  const names = given.flatMap((list) => list.split(',')).map((name) => name.trim());
  const codes = Object.keys({ ...CODES, ...RULE_CODES, ...REPOSITORY_CODES });
  const unknown = names.find((name) => !/[A-Z]/.test(name) && !codes.includes(name));
  if (unknown === undefined) return names;
  const advice = didYouMean(unknown, codes) || '; a kind begins with a capital letter';
  throw new InputError(`cannot skip "${unknown}", which is no result code${advice}`);
}

function seconds(text: string | undefined): number {
  const number = Number(text ?? DEFAULT_BUILD_SECONDS);
  if (number > 0 && number <= MAX_BUILD_SECONDS) return number;
  throw new InputError(
    `the build timeout must be above 0 and at most ${MAX_BUILD_SECONDS} seconds, not "${text}"`,
  );
}
