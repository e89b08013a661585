import type { Builders, Finished } from '../builders.ts';
import { helmEnvironment } from '../helm/environment.ts';

/** `kustomize`, or else `kubectl`, which has one built in. */
export function findKustomize(builders: Builders): string | undefined {
  return builders.find('kustomize') ?? builders.find('kubectl');
}

/** Builds a folder that a survey has cleared. `program` is from `findKustomize`. */
export function runKustomize(
  builders: Builders,
  program: string,
  folder: string,
  { usesHelm = false } = {},
): Promise<Finished> {
  const isKubectl = program !== builders.find('kustomize');
  const allowsPlugins = builders.settings.allowExec && !isKubectl;
  const args = [
    isKubectl ? 'kustomize' : 'build',
    folder,
    // As Flux builds. The survey has kept the build inside the repository.
    '--load-restrictor=LoadRestrictionsNone',
    ...(usesHelm ? ['--enable-helm'] : []),
    ...(allowsPlugins ? ['--enable-alpha-plugins', '--enable-exec'] : []),
  ];
  return builders.run(program, args, usesHelm ? helmEnvironment(builders) : {});
}
