import type { Builders } from '../builders.ts';
import type { FoundSync, Locator } from './locator.ts';
import { isFluxKustomization } from './sync.ts';
import { syncsOf } from './syncs-of.ts';

/** A sync as its file has it, and the files that its build would read. */
export interface WrittenSync extends FoundSync {
  readonly folder?: string;
  readonly inputs: ReadonlySet<string>;
}

/** The syncs in a repository's files that point into it. */
export function writtenSyncs(builders: Builders, locator: Locator): WrittenSync[] {
  const found = builders.repository
    .find('Kustomization', 'Application', 'HelmRelease')
    .flatMap(({ file, resource }) => syncsOf(resource).map((sync) => ({ sync, origin: file })));
  locator.consider(found);
  return found
    .filter(({ sync }) => locator.isLocal(sync))
    .map((one) => {
      const target = locator.targetOf(one);
      const recipe = target && one.sync.recipe(builders, target.folder, target.top);
      const inputs = recipe && 'inputs' in recipe ? recipe.inputs : new Set<string>();
      return { ...one, folder: target?.folder, inputs };
    });
}

/** The syncs that no other deploys. Two that deploy each other's files, or their own, are both roots. */
export function withoutParents(syncs: readonly WrittenSync[]): WrittenSync[] {
  return syncs.filter(
    (one) =>
      !syncs.some(
        (other) =>
          other.inputs.has(one.origin) &&
          !(one.inputs.has(one.origin) && one.inputs.has(other.origin)),
      ),
  );
}

/** The files of Flux Kustomizations that lack a required field, which a parent may patch in. */
export function filesOfIncomplete(syncs: readonly WrittenSync[]): string[] {
  return syncs.flatMap(({ sync: { owner }, origin }) => {
    const lacks = (key: string): boolean => owner.get(['spec', key]) === undefined;
    return isFluxKustomization(owner) && (lacks('interval') || lacks('prune')) ? origin : [];
  });
}
