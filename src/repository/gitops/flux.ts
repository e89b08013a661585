import { readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { Resource, Result } from '../../krm/index.ts';
import { isFile, isFolder } from '../../render/index.ts';
import {
  child,
  listOf,
  textAt,
  textsOf,
  toJson,
  type Path,
  type Value,
} from '../../value/index.ts';
import type { Recipe } from '../build.ts';
import type { Builders } from '../builders.ts';
import { notBuilt } from '../codes.ts';
import { foldersUpTo, type PathFilter } from '../files/find-files.ts';
import { patternFilter } from '../files/pattern-filter.ts';
import { readChart } from '../helm/chart.ts';
import { helmRecipe, valuesIn } from '../helm/recipe.ts';
import {
  kustomizationFileIn,
  readKustomization,
  type Kustomization,
} from '../kustomize/kustomization.ts';
import { kustomizeRecipe } from '../kustomize/recipe.ts';
import { editsFrom } from './edits.ts';
import type { Source, Sync } from './sync.ts';

/** What Flux leaves out of a source that has no rules of its own, as far as it could be YAML. */
const NEVER_IN_A_SOURCE =
  /^(\.git|\.github|\.circleci|node_modules|(\.travis|\.gitlab-ci|\.?appveyor|\.drone|cloudbuild|codeship-\w+|\.goreleaser|\.sops|\.flux)\.ya?ml)$/;

export function syncsOfKustomization(owner: Resource): Sync[] {
  const source = sourceAt(owner, ['spec', 'sourceRef']);
  if (source === undefined) return [];
  const recipe: Sync['recipe'] = (builders, folder, top) => {
    const spec = owner.map(['spec']);
    const components = textsOf(spec.components).filter(
      (path) => spec.ignoreMissingComponents !== true || isFolder(resolve(folder, path)),
    );
    const edits = editsFrom(owner, ['spec'], folder, {
      namespace: { from: 'targetNamespace' },
      namePrefix: {},
      nameSuffix: {},
      patches: {},
      patchesStrategicMerge: { value: asTexts(spec.patchesStrategicMerge) },
      images: {},
      components: { value: components },
    });
    const own = readKustomization(builders.repository, folder);
    return kustomizeRecipe(builders, own ?? generated(builders, folder, top, owner), edits);
  };
  const pathField = ['spec', 'path'];
  return [{ owner, source, path: textAt(owner.value, ...pathField), pathField, recipe }];
}

/** Only a release whose chart is a folder in a source is followed. */
export function syncsOfHelmRelease(owner: Resource): Sync[] {
  const at = ['spec', 'chart', 'spec'];
  const source = sourceAt(owner, [...at, 'sourceRef']);
  if (source === undefined || source.kind === 'HelmRepository') return [];
  const pathField = [...at, 'chart'];
  const recipe = (builders: Builders, folder: string, top: string): Recipe | Result => {
    const chart = readChart(builders.repository, folder);
    if (chart === undefined) return notBuilt('there is no chart here', owner.placeOf(pathField));
    const spec = owner.map(['spec']);
    const files = textsOf(owner.get([...at, 'valuesFiles'])).map((path) => join(top, path));
    const inline = {
      value: spec.values ?? {},
      placeOf: (field: Path) => owner.placeOf(['spec', 'values', ...field]),
    };
    const target = textAt(spec, 'targetNamespace');
    const release = {
      name: textAt(spec, 'releaseName') || (target ? `${target}-${owner.name}` : owner.name),
      namespace: target || owner.namespace,
      values: [...files.filter(isFile).map((file) => valuesIn(builders, file)), inline],
    };
    const mayBeIncomplete = spec.valuesFrom !== undefined || spec.postRenderers !== undefined;
    return { ...helmRecipe(builders, chart, release), mayBeIncomplete };
  };
  return [{ owner, source, path: textAt(owner.value, ...pathField), pathField, recipe }];
}

function sourceAt(owner: Resource, field: Path): Extract<Source, { kind: string }> | undefined {
  const [kind, name] = [textAt(owner.get(field), 'kind'), textAt(owner.get(field), 'name')];
  return name === '' ? undefined : { kind, name };
}

const asTexts = (patches: Value | undefined): string[] =>
  listOf(patches).flatMap((patch) => (child(patch, 'kind') ? toJson(patch) : []));

/** The kustomization that Flux makes for a folder with none: each YAML file, and each folder that has one. */
function generated(
  { repository }: Builders,
  folder: string,
  top: string,
  owner: Resource,
): Kustomization {
  const rulesIn = (at: string): PathFilter[] =>
    ['.sourceignore', '.gitignore'].flatMap((name) => repository.rules(join(at, name)));
  const list = (at: string, outer: PathFilter[]): string[] => {
    const rules = [...outer, ...rulesIn(at)];
    const isHidden = (path: string): boolean => rules.some((ignores) => ignores(path));
    return readdirSync(at, { withFileTypes: true }).flatMap((entry) => {
      const path = join(at, entry.name);
      if (NEVER_IN_A_SOURCE.test(entry.name)) return [];
      if (!entry.isDirectory()) return /\.ya?ml$/.test(path) && !isHidden(path) ? path : [];
      if (isHidden(path + sep)) return [];
      return kustomizationFileIn(repository, path) === undefined ? list(path, rules) : path;
    });
  };
  const ofSource = repository
    .find('GitRepository')
    .filter(({ resource }) => resource.name === textAt(owner.value, 'spec', 'sourceRef', 'name'))
    .map(({ resource }) => patternFilter(top, textAt(resource.value, 'spec', 'ignore')));
  const above = foldersUpTo(top, folder).slice(1);
  const resources = list(folder, [...ofSource, ...above.flatMap(rulesIn)])
    .sort()
    .map((path) => `./${relative(folder, path)}`);
  return { folder, value: { resources }, placeOf: () => owner.placeOf(['spec', 'path']) };
}
