import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { warning, type Resource, type Result } from '../../krm/index.ts';
import { isCrd } from '../../kube/index.ts';
import { snapshotAmong } from '../../plan/index.ts';
import { commonFolder, isFolder, isWithin } from '../../render/index.ts';
import { equal, groupBy, InputError, type Value } from '../../value/index.ts';
import type { Build } from '../build.ts';
import { gitTopOf } from '../files/find-files.ts';
import { Repository } from '../files/repository.ts';
import { TemporaryFolder } from '../files/temporary-folder.ts';
import { findBuilds } from '../find-builds.ts';
import type { BuildSettings } from '../settings.ts';
import { checkOut } from './revision.ts';

/** What `--against` names: the state that each build would be applied over. */
export interface PreviousState {
  readonly objectsFor: (build: Build) => readonly Resource[];
  /** Where a snapshot's cluster puts a manifest that names no namespace. */
  readonly namespace?: string;
  /** The CRDs that a snapshot's cluster has. */
  readonly definitions?: readonly Value[];
  readonly notices: readonly Result[];
}

/** Builds, and the absolute folder that their paths are compared from. */
interface Side {
  readonly builds: readonly Build[];
  readonly root: string;
}

/** `against` is a file, a folder or a git revision. `builds` are those of `paths` as they are now. */
export async function readPreviousState(
  against: string,
  paths: readonly string[],
  builds: readonly Build[],
  settings: BuildSettings,
): Promise<PreviousState> {
  const absolute = paths.filter((path) => path !== '-').map((path) => resolve(path));
  if (!existsSync(against)) {
    const top = gitTopOf(absolute[0] ?? '.');
    if (top === undefined) {
      throw new InputError(
        `--against ${against} is no path, and the input is not in a git repository`,
      );
    }
    if (absolute.length === 0) {
      throw new InputError('for standard input, give --against a file or a folder');
    }
    return paired({ builds, root: top }, await atRevision(against, top, absolute, settings));
  }

  const earlier = await findBuilds({ paths: [against] }, settings);
  const resources = earlier.builds.flatMap((build) => build.resources);
  const unreadable = earlier.builds
    .flatMap(({ results }) => results)
    .find(({ code }) => code === 'bad-input');
  if (unreadable) throw new InputError(unreadable.message, unreadable.place);
  const snapshot = snapshotAmong(resources, undefined);
  if (snapshot) {
    const objects = [...snapshot.objects.values()];
    return {
      objectsFor: () => objects,
      namespace: snapshot.namespace,
      definitions: snapshot.definitions,
      notices: [],
    };
  }
  const root = commonFolder(absolute.map((path) => (isFolder(path) ? path : dirname(path))));
  return paired(
    { builds, root: root ?? resolve() },
    { builds: earlier.builds, root: resolve(against) },
  );
}

async function atRevision(
  revision: string,
  top: string,
  paths: readonly string[],
  settings: BuildSettings,
): Promise<Side> {
  const checkout = new TemporaryFolder();
  const root = checkout.path;
  try {
    checkOut(top, revision, root, new Repository(top, []).remotes);
    const then = paths
      .filter((path) => isWithin(path, top))
      .map((path) => join(root, relative(top, path)));
    const isExcluded = (path: string): boolean =>
      settings.isExcluded?.(top + path.slice(root.length)) ?? false;
    const { builds } = await findBuilds(
      { paths: then.filter((path) => existsSync(path)) },
      { ...settings, isExcluded },
    );
    return { builds, root };
  } finally {
    await checkout.remove();
  }
}

/**
 * Each build is compared with the earlier build of the same folder. An object that is not there may
 * have moved, so it is looked for among those that have left their builds.
 */
function paired(now: Side, then: Side): PreviousState {
  const current = groupBy(now.builds, (build) => keyOf(build, now.root));
  const earlier = groupBy(then.builds, (build) => keyOf(build, then.root));
  const objectsIn = (builds: readonly Build[] = []): Resource[] =>
    builds.flatMap(({ resources }) => resources);
  const departed = [...earlier].flatMap(([key, builds]) => {
    const remaining = new Set(objectsIn(current.get(key)).map(identityOf));
    return objectsIn(builds).filter((object) => !remaining.has(identityOf(object)));
  });
  const moved = byIdentity(departed);
  // Whether a fault is new depends on the earlier schema too, whichever build had it.
  const earlierCrds = byIdentity(objectsIn(then.builds).filter(({ value }) => isCrd(value)));
  const crds = [...earlierCrds.values()].filter((crd) => crd !== undefined);

  const objectsFor = (build: Build): Resource[] => {
    const own = byIdentity(objectsIn(earlier.get(keyOf(build, now.root))));
    const wanted = new Set([...build.resources.map(identityOf), ...own.keys()]);
    const objects = [...wanted].flatMap(
      (identity) => (own.has(identity) ? own : moved).get(identity) ?? [],
    );
    return [...new Set([...objects, ...crds])];
  };
  const notices = [...earlier].flatMap(([key, [{ name, resources, results }]]) => {
    const cause = results.find(({ code }) => code === 'not-built' || code === 'build-failed');
    if (!cause || resources.length > 0 || objectsIn(current.get(key)).length === 0) return [];
    return warning(
      'no-previous-state',
      `${name} could not be built as it was, so its objects were judged as new`,
    );
  });
  return { objectsFor, notices };
}

function keyOf({ folder, cluster, variant }: Build, root: string): string {
  return JSON.stringify([
    folder && relative(root, folder),
    cluster && relative(root, cluster),
    variant,
  ]);
}

const identityOf = ({ group, kind, namespace, name }: Resource): string =>
  `${group}/${kind}/${namespace || 'default'}/${name}`;

/** Where definitions of one object disagree, which was applied is not known, and none is given. */
function byIdentity(objects: readonly Resource[]): Map<string, Resource | undefined> {
  const entries = [...groupBy(objects, identityOf)].map(([identity, [first, ...others]]) => {
    const isCertain = others.every(({ value }) => equal(value, first.value));
    return [identity, isCertain ? first.with(['sops'], undefined) : undefined] as const;
  });
  return new Map(entries);
}
