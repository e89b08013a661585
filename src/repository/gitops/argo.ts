import { readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Resource, Result } from '../../krm/index.ts';
import { applyMergePatch, matcherOf } from '../../kube/index.ts';
import { isFile } from '../../render/index.ts';
import {
  child,
  getIn,
  listAt,
  mapOf,
  mapsOf,
  textAt,
  textsOf,
  type Path,
  type ValueMap,
} from '../../value/index.ts';
import { readDocuments, type YamlDocument } from '../../yaml/index.ts';
import type { Recipe } from '../build.ts';
import { placed, type Builders } from '../builders.ts';
import { buildFailed, notBuilt } from '../codes.ts';
import { unlessRefused } from '../files/read-if-possible.ts';
import { readManifests } from '../files/manifests.ts';
import type { Parsed, Repository } from '../files/repository.ts';
import { readChart, type Chart } from '../helm/chart.ts';
import { helmRecipe, valuesIn, type Values } from '../helm/recipe.ts';
import { isRemote, readKustomization } from '../kustomize/kustomization.ts';
import { placeInText } from '../kustomize/patches.ts';
import { kustomizeRecipe } from '../kustomize/recipe.ts';
import { editsFrom } from './edits.ts';
import type { Sync } from './sync.ts';

export function syncsOfApplication(owner: Resource): Sync[] {
  const sources = listAt(owner.value, 'spec', 'sources');
  const fields: Path[] =
    sources.length > 0
      ? sources.map((_, index) => ['spec', 'sources', index])
      : [['spec', 'source']];
  return fields.flatMap((at): Sync[] => {
    const source = owner.map(at);
    const [url, path] = [textAt(source, 'repoURL'), textAt(source, 'path')];
    if (url === '' || path === '' || source.chart !== undefined) return [];
    const recipe: Sync['recipe'] = (builders, folder, top) => {
      const files = overridesIn(builders.repository, folder, owner);
      const refusal = files.find((file) => file.refusal)?.refusal;
      if (refusal) return buildFailed(refusal.reason, refusal.place);
      const overridden = files
        .flatMap(({ documents }) => documents.slice(0, 1))
        .reduce((application, overrides) => withOverrides(application, at, overrides), owner);
      return recipeOf(builders, folder, top, overridden, at);
    };
    const namespace = textAt(owner.value, 'spec', 'destination', 'namespace');
    return [{ owner, source: { url }, path, namespace, pathField: [...at, 'path'], recipe }];
  });
}

/** The files that Argo CD merges into a source, in that order. Argo CD Image Updater writes them. */
function overridesIn(
  repository: Repository,
  folder: string,
  { name, namespace }: Resource,
): Parsed[] {
  return ['', `-${name}`, `-${namespace}_${name}`]
    .map((suffix) => join(folder, `.argocd-source${suffix}.yaml`))
    .filter((file) => repository.isFile(file) && !repository.leadsOutside(file, folder))
    .map((file) => repository.parsed(file));
}

function withOverrides(owner: Resource, at: Path, overrides: YamlDocument): Resource {
  const merged = owner.with(at, applyMergePatch(owner.get(at), mapOf(overrides.value)));
  return placed(merged, (field) => {
    const inSource = field.slice(at.length);
    const isOverridden = inSource.length > 0 && getIn(overrides.value, inSource) !== undefined;
    return isOverridden ? overrides.placeOf(inSource) : owner.placeOf(field);
  });
}

function recipeOf(
  builders: Builders,
  folder: string,
  top: string,
  owner: Resource,
  at: Path,
): Recipe | Result {
  const source = owner.map(at);
  if (source.plugin !== undefined) {
    return notBuilt('only Argo CD can run its plugins', owner.placeOf([...at, 'plugin']));
  }
  const chart = readChart(builders.repository, folder);
  const kustomization = readKustomization(builders.repository, folder);
  if (chart && source.kustomize === undefined && source.directory === undefined) {
    return releaseOf(builders, chart, top, owner, [...at, 'helm']);
  }
  if (kustomization === undefined) {
    return directoryOf(builders, folder, owner.map([...at, 'directory']));
  }
  const images = textsOf(owner.get([...at, 'kustomize', 'images'])).map(imageOf);
  const replicas = mapsOf(owner.get([...at, 'kustomize', 'replicas']));
  const edits = editsFrom(owner, [...at, 'kustomize'], folder, {
    namespace: {},
    namePrefix: {},
    nameSuffix: {},
    patches: {},
    components: {},
    commonLabels: {},
    commonAnnotations: {},
    images: { value: images },
    replicas: { value: replicas.map((one) => ({ ...one, count: Number(one.count) || 0 })) },
  });
  return kustomizeRecipe(builders, kustomization, edits);
}

/** Reads `[OLD=]NAME[:TAG][@DIGEST]`, as `kustomize edit set image` does. */
function imageOf(text: string): ValueMap {
  const [, old, newName = '', newTag, digest] =
    /^(?:([^=]*)=)?([^@]*?)(?::([^:/@]*))?(?:@(.*))?$/s.exec(text) ?? [];
  return { name: old ?? newName, newName, ...(newTag && { newTag }), ...(digest && { digest }) };
}

function releaseOf(
  builders: Builders,
  chart: Chart,
  top: string,
  owner: Resource,
  at: Path,
): Recipe | Result {
  const helm = owner.map(at);
  const values: Values[] = [];
  for (const [index, path] of textsOf(helm.valueFiles).entries()) {
    // `$NAME/` is the top of another of the Application's sources, which is usually this one too.
    const fromTop = /^(?:\$[\w-]+)?\/(.*)/.exec(path)?.[1];
    const file = fromTop === undefined ? resolve(chart.folder, path) : join(top, fromTop);
    if (!isRemote(path) && isFile(file)) values.push(valuesIn(builders, file));
    else if (helm.ignoreMissingValueFiles !== true) {
      const place = owner.placeOf([...at, 'valueFiles', index]);
      return notBuilt('this file of values is not in the repository; add it', place);
    }
  }
  const [text] = unlessRefused(() => readDocuments(textAt(helm, 'values'))) ?? [];
  if (helm.valuesObject !== undefined) {
    const placeOf: Values['placeOf'] = (field) => owner.placeOf([...at, 'valuesObject', ...field]);
    values.push({ value: helm.valuesObject, placeOf });
  } else if (text !== undefined) {
    const key = (): ReturnType<Values['placeOf']> => owner.placeOf([...at, 'values']);
    values.push({ value: text.value, placeOf: (field) => placeInText(key(), text, field) });
  }
  const parameters = mapsOf(helm.parameters).map((parameter, index) => {
    const written = owner.text([...at, 'parameters', index, 'value']) ?? '';
    // Argo CD keeps Helm from splitting a value at its commas, unless it is a list.
    const value = /^\{.*\}$/.test(written) ? written : written.replace(/(?<!\\),/g, '\\,');
    // Argo CD reads keys in any case, and Image Updater writes this one in lower case.
    const flag = [child(parameter, 'forceString'), child(parameter, 'forcestring')].includes(true)
      ? 'set-string'
      : 'set';
    return `--${flag}=${textAt(parameter, 'name')}=${value}`;
  });
  const recipe = helmRecipe(builders, chart, {
    name: textAt(helm, 'releaseName') || owner.name,
    namespace: textAt(helm, 'namespace') || textAt(owner.value, 'spec', 'destination', 'namespace'),
    values,
    flags: [
      ...parameters,
      ...textsOf(helm.apiVersions).map((version) => `--api-versions=${version}`),
      ...(helm.skipSchemaValidation === true ? ['--skip-schema-validation'] : []),
    ],
  });
  return { ...recipe, mayBeIncomplete: helm.fileParameters !== undefined };
}

/** A folder of plain manifests, which needs no builder. */
function directoryOf(
  { repository, settings }: Builders,
  folder: string,
  options: ValueMap,
): Recipe {
  const matches = (key: string, file: string): boolean =>
    textAt(options, key)
      .replace(/^\{(.*)\}$/, '$1')
      .split(',')
      .some((glob) => matcherOf([glob.trim()])(relative(folder, file)));
  const files = readdirSync(folder, { recursive: options.recurse === true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((file) => /\.(ya?ml|json)$/.test(file) && isFile(file) && !matches('exclude', file))
    .filter((file) => !options.include || matches('include', file))
    .filter((file) => !repository.isExcluded(file) && !repository.leadsOutside(file))
    .sort();
  const inputs = files.map((file) => ({ file: repository.shown(file) }));
  const run: Recipe['run'] = () => Promise.resolve(readManifests(inputs, settings.variables));
  return { name: repository.nameOf(folder), folder, inputs: new Set(files), run };
}
