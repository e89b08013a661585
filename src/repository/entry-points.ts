import { basename, dirname, relative } from 'node:path';
import { ancestorsOf } from '../render/index.ts';
import { addTo, textOf } from '../value/index.ts';
import type { Recipe } from './build.ts';
import type { Builders } from './builders.ts';
import type { Repository } from './files/repository.ts';
import { readChart } from './helm/chart.ts';
import { chartRecipes } from './helm/recipe.ts';
import { hasPipeline, kptRecipe } from './kpt.ts';
import { isComponent, KUSTOMIZATION_NAMES, readKustomization } from './kustomize/kustomization.ts';
import { kustomizeRecipe } from './kustomize/recipe.ts';

/** A kustomization, chart or kpt package that is no part of another. */
export interface EntryPoint {
  /** Its absolute `kustomization.yaml`, `Chart.yaml` or `Kptfile`. */
  readonly file: string;
  /** A chart has one for each set of values. */
  readonly recipes: readonly Recipe[];
}

export interface Layout {
  readonly entryPoints: readonly EntryPoint[];
  /** The files that belong to some kustomization, chart or package, and are no manifests of their own. */
  readonly claimed: ReadonlySet<string>;
  /** Whether a file that nothing names lies among kustomizations, and so may be a leftover patch. */
  readonly mayBeLeftover: (file: string) => boolean;
}

/** The overlays of a base may be in other repositories, and operator-sdk completes `config/manifests`. */
const INCOMPLETE_FOLDER =
  /(^|[\\/])_?(bases?|common|shared|templates?|config[\\/]manifests)([\\/]|$)/;

/** Sorts a repository's files by the builder that reads them. */
export function layoutOf(builders: Builders): Layout {
  const { repository } = builders;
  const named = (...names: string[]): string[] =>
    repository.files.filter((file) => names.includes(basename(file))).sort(byDepth);
  const claimed = new Set<string>();
  const claim = ({ inputs }: Pick<Recipe, 'inputs'>): void =>
    inputs.forEach((file) => claimed.add(file));

  const charts: EntryPoint[] = [];
  const templates = new Set<string>();
  for (const file of named('Chart.yaml')) {
    const chart = templates.has(file) ? undefined : readChart(repository, dirname(file));
    if (chart === undefined) continue;
    claim(chart);
    for (const input of chart.inputs) {
      if (/^(templates|charts)[\\/]/.test(relative(chart.folder, input))) templates.add(input);
    }
    if (!chart.isLibrary) charts.push({ file, recipes: chartRecipes(builders, chart) });
  }

  const folders = new Set(
    named(...KUSTOMIZATION_NAMES)
      .filter((file) => !templates.has(file))
      .map(dirname),
  );
  const usedBy = new Map<string, Recipe[]>();
  const kustomizations = [...folders].flatMap((folder) => {
    const kustomization = readKustomization(repository, folder);
    // Flux's own Kustomization is often saved under kustomize's file name.
    if (!kustomization?.file || textOf(kustomization.value.apiVersion).includes('fluxcd')) {
      return [];
    }
    const { file } = kustomization;
    const recipe = kustomizeRecipe(builders, kustomization);
    claim(recipe);
    for (const input of recipe.inputs) if (input !== file) addTo(usedBy, input, recipe);
    const mayBeIncomplete = INCOMPLETE_FOLDER.test(recipe.name);
    return isComponent(kustomization) ? [] : { file, recipes: [{ ...recipe, mayBeIncomplete }] };
  });
  // Of kustomizations that name each other in a circle, none would be left to show the fault.
  const isTopLevel = ({ file, recipes: [own] }: EntryPoint): boolean =>
    (usedBy.get(file) ?? []).every(({ inputs }) =>
      [...inputs].every((input) => own?.inputs.has(input)),
    );

  const packages: EntryPoint[] = [];
  for (const file of named('Kptfile')) {
    if (claimed.has(file) || !hasPipeline(builders, file)) continue;
    const recipe = kptRecipe(builders, dirname(file), new Set(claimed));
    claim(recipe);
    packages.push({ file, recipes: [recipe] });
  }

  const mayBeLeftover = leftoverTest(repository, folders, usedBy.keys());
  const entryPoints = [...kustomizations, ...charts].filter(isTopLevel).concat(packages);
  return { entryPoints, claimed, mayBeLeftover };
}

/** `folders` are those with a kustomization, and `named` the files that kustomizations name. */
function leftoverTest(
  repository: Repository,
  folders: ReadonlySet<string>,
  named: Iterable<string>,
): (file: string) => boolean {
  const { top } = repository;
  // Some repositories keep bases and patches in folders without a kustomization, side by side.
  const stores = new Set([...named].map(dirname).filter((at) => !folders.has(at) && at !== top));
  const aroundStores = new Set([...stores].map(dirname).filter((at) => at !== top));
  return (file) => {
    const folder = dirname(file);
    return (
      ancestorsOf(folder).some((at, steps) => folders.has(at) && (steps <= 1 || at !== top)) ||
      stores.has(folder) ||
      aroundStores.has(dirname(folder)) ||
      (folders.size > 0 && /patch|overlay/i.test(repository.nameOf(file)))
    );
  };
}

function byDepth(a: string, b: string): number {
  return ancestorsOf(a).length - ancestorsOf(b).length;
}
