import { join } from 'node:path';
import type { Resource, Result } from '../krm/index.ts';
import { isWithin, render } from '../render/index.ts';
import { InputError, listAt } from '../value/index.ts';
import type { Output, Recipe } from './build.ts';
import type { Builders } from './builders.ts';
import { buildFailed, notBuilt } from './codes.ts';
import { readManifests } from './files/manifests.ts';
import { isForOtherTool } from './files/other-tools.ts';

export function hasPipeline({ repository }: Builders, kptfile: string): boolean {
  const pipeline = repository.parsed(kptfile).resources[0]?.get(['pipeline']);
  return listAt(pipeline, 'mutators').length + listAt(pipeline, 'validators').length > 0;
}

/** Renders a package and its subpackages in memory. `claimed` are the files of other builders. */
export function kptRecipe(
  builders: Builders,
  folder: string,
  claimed: ReadonlySet<string>,
): Recipe {
  const { repository, settings } = builders;
  const files = repository.files.filter((file) => isWithin(file, folder) && !claimed.has(file));
  const kptfile = { file: repository.shown(join(folder, 'Kptfile')) };

  /** kpt renders in place, so the files as they are were probably rendered, and are worth checking. */
  const asWritten = (why: Result): Output => {
    const inputs = files.map((file) => ({ file: repository.shown(file) }));
    const { resources, results } = readManifests(inputs, settings.variables);
    return { resources, results: [why, ...results], mayBeIncomplete: true };
  };

  async function run(): Promise<Output> {
    const { allowExec = false, buildTimeout: timeoutSeconds } = settings;
    const options = { inProcessOnly: !allowExec, allowExec, timeoutSeconds };
    try {
      const { resources, passed, steps } = await render(repository.shown(folder), options);
      const errors = steps
        .flatMap(({ results }) => results)
        .filter(({ severity }) => severity === 'error');
      const failure = buildFailed(
        'a step of its pipeline fails; "preapply render" shows how',
        kptfile,
      );
      const own = resources.filter((resource) => {
        const file = join(folder, resource.origin.location?.path ?? '');
        return !claimed.has(file) && !isForOtherTool(resource);
      });
      return {
        resources: own.map((resource) => inFolder(resource, repository.shown(folder))),
        results: passed ? [] : errors.length > 0 ? errors : [failure],
      };
    } catch (problem) {
      if (!(problem instanceof InputError)) throw problem;
      const place = problem.place.file === undefined ? kptfile : problem.place;
      return asWritten(
        notBuilt(`${problem.reason}; its files were checked as they are written`, place),
      );
    }
  }
  return { name: repository.nameOf(folder), folder, inputs: new Set(files), run };
}

/** A rendered resource knows its file by the path within its package. */
function inFolder(resource: Resource, folder: string): Resource {
  const { location } = resource.origin;
  return location ? resource.movedTo({ ...location, path: join(folder, location.path) }) : resource;
}
