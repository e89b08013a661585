import type { Resource } from '../krm/index.ts';
import { addTo, equal, toJson } from '../value/index.ts';
import type { Build, Output, Recipe } from './build.ts';
import { placed, type Builders } from './builders.ts';
import { notBuilt } from './codes.ts';
import { unlessRefused } from './files/read-if-possible.ts';
import { withVariables } from './gitops/envsubst.ts';
import type { FoundSync, Locator } from './gitops/locator.ts';
import { postBuild, type FindObjects } from './gitops/post-build.ts';
import { isFluxKustomization, type Sync } from './gitops/sync.ts';
import { syncsOf } from './gitops/syncs-of.ts';
import { RecipeRunner } from './recipe-runner.ts';

/** A recipe to run, and on whose behalf. */
export interface Job {
  readonly recipe: Recipe;
  readonly cluster: string;
  readonly sync?: Sync;
  /** Whether its sync was taken from its file, and not from a build that may have patched it. */
  readonly isAsWritten?: boolean;
  /** Whether no root leads to its sync. A parent that we cannot see may then give it more settings. */
  readonly isLeftover?: boolean;
}

export type Ancestry = Pick<Job, 'cluster' | 'isAsWritten' | 'isLeftover'>;

/** A sync that deploys an ever-changing copy of itself is given up after this many generations. */
const MAX_GENERATIONS = 12;

/** Runs builds, and then those of the syncs that they yield, generation by generation. */
export class Scheduler {
  readonly done: { readonly job: Job; readonly build: Build }[] = [];
  /** About syncs that have no build. */
  readonly unbuilt: Build[] = [];
  readonly #builders: Builders;
  readonly #locator: Locator;
  readonly #runner: RecipeRunner;
  readonly #followed = new Set<string>();
  readonly #clustersWithSyncs = new Set<string>();
  /** ConfigMaps and Secrets by kind and name, as sources of variables. */
  readonly #objects = new Map<string, { cluster: string; resource: Resource }[]>();

  constructor(builders: Builders, locator: Locator) {
    this.#builders = builders;
    this.#locator = locator;
    this.#runner = new RecipeRunner(builders);
  }

  /** Nothing if the sync points elsewhere, has been followed, or cannot be built. */
  jobsFor(found: FoundSync, ancestry: Ancestry): Job[] {
    const { sync } = found;
    const { owner, path, pathField } = sync;
    const key = toJson([ancestry.cluster, String(owner), pathField, owner.value.spec ?? null]);
    if (!this.#locator.isLocal(sync) || this.#followed.has(key)) return [];
    this.#followed.add(key);
    this.#clustersWithSyncs.add(ancestry.cluster);
    const target = this.#locator.targetOf(found);
    if (target && this.#builders.repository.isExcluded(`${target.folder}/`)) return [];
    const remedy = path.includes('${') ? '--var fills in its variables' : 'correct the path';
    const recipe = target
      ? sync.recipe(this.#builders, target.folder, target.top)
      : notBuilt(
          `there is no folder ${path} in this repository; ${remedy}`,
          owner.placeOf(pathField),
        );
    if ('run' in recipe) {
      return [{ ...ancestry, sync, recipe: { ...recipe, variant: `for ${String(owner)}` } }];
    }
    if (target || !ancestry.isLeftover) {
      this.unbuilt.push({ name: String(owner), resources: [], results: [recipe] });
    }
    return [];
  }

  /** The files that the jobs so far have read, or would have had they been built. */
  inputs(counts: (job: Job) => boolean = () => true): Set<string> {
    return new Set(this.done.flatMap(({ job }) => (counts(job) ? [...job.recipe.inputs] : [])));
  }

  /** Makes ConfigMaps and Secrets known as sources of variables. */
  remember(cluster: string, resources: readonly Resource[]): void {
    for (const resource of resources) {
      if (resource.is('', 'ConfigMap') || resource.is('', 'Secret')) {
        addTo(this.#objects, `${resource.kind}/${resource.name}`, { cluster, resource });
      }
    }
  }

  async run(first: readonly Job[]): Promise<void> {
    let jobs = first;
    for (let generation = 0; jobs.length > 0 && generation < MAX_GENERATIONS; generation++) {
      const outputOf = await this.#runner.run(jobs.map(({ recipe }) => recipe));
      // One build's variables may come from another, so all are known before any is substituted.
      for (const { cluster, recipe } of jobs) this.remember(cluster, outputOf(recipe).resources);
      jobs = jobs.flatMap((job) => this.#finish(job, outputOf(job.recipe)));
    }
  }

  /** Records a build, and gives the jobs that follow from it. */
  #finish(job: Job, output: Output): Job[] {
    const { recipe, sync, cluster, isLeftover = false } = job;
    const { name, variant, folder, hasDefaultValues } = recipe;
    const isFlux = sync !== undefined && isFluxKustomization(sync.owner);
    const build: Build = {
      name,
      variant,
      folder,
      cluster,
      isSynced: sync !== undefined,
      isForced: isFlux && sync.owner.get(['spec', 'force']) === true,
      namespace: recipe.namespace ?? sync?.namespace,
      hasDefaultValues,
      placeholders: isLeftover ? 'unjudged' : 'warning',
      ...output,
      mayBeIncomplete: isLeftover || recipe.mayBeIncomplete === true || output.mayBeIncomplete,
      ...(isFlux &&
        postBuild(this.#builders, sync.owner, output, this.#finder(cluster), !isLeftover)),
    };
    const resources = build.resources.map((resource) => this.#withGivenVariables(resource));
    const found = resources.flatMap(syncsOf).map((inner) => ({ sync: inner, origin: folder }));
    this.#locator.consider(found);

    // A root deploys itself, often with patches. If so, the patched copy is the one that counts.
    const own = job.isAsWritten ? found.find((one) => isSameObject(one.sync, sync)) : undefined;
    const isPatched = own && !equal(own.sync.owner.value.spec, sync?.owner.value.spec);
    const successors = isPatched ? this.jobsFor(own, { cluster, isLeftover }) : [];
    if (successors.some((next) => next.recipe.folder === folder)) return successors;

    this.done.push({ job, build: { ...build, resources } });
    return [...successors, ...found.flatMap((one) => this.jobsFor(one, { cluster, isLeftover }))];
  }

  /** Looks among the cluster's own objects, and then among those that no Flux or Argo CD root deploys. */
  #finder(cluster: string): FindObjects {
    return (kind, name) => {
      const all = this.#objects.get(`${kind}/${name}`) ?? [];
      const own = all.filter((one) => one.cluster === cluster);
      const shared = all.filter((one) => !this.#clustersWithSyncs.has(one.cluster));
      return (own.length > 0 ? own : shared).map(({ resource }) => resource);
    };
  }

  #withGivenVariables(resource: Resource): Resource {
    const { source, placeOf } = resource.origin;
    // Files that were read as they are have had their variables filled in already.
    const written = (placeOf && source?.document.text) ?? '';
    const text = withVariables(written, this.#builders.settings.variables);
    const [filled] =
      text === written ? [] : (unlessRefused(() => this.#builders.parse(text)) ?? []);
    return filled ? placed(filled, (field) => resource.placeOf(field)) : resource;
  }
}

function isSameObject({ owner }: Sync, other: Sync | undefined): boolean {
  return owner.kind === other?.owner.kind && owner.name === other.owner.name;
}
