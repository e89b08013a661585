import { join } from 'node:path';
import {
  getIn,
  isList,
  isMap,
  mapOf,
  memoise,
  textAt,
  type Path,
  type Place,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import type { Repository } from '../files/repository.ts';

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** A kustomization's file, or the part of a Flux or Argo CD object that acts as one. */
export interface Kustomization {
  /** The absolute folder that its paths start from. */
  readonly folder: string;
  readonly file?: string;
  readonly value: ValueMap;
  readonly placeOf: (field: Path) => Place;
}

/** `config` is a generator's or transformer's. Nothing in `data` is a Kubernetes object. */
export type Role = 'resource' | 'component' | 'patch' | 'config' | 'data';

export interface Reference {
  readonly role: Role;
  /** A path, a URL or inline YAML. */
  readonly target: string;
  readonly field: Path;
}

/** The fields that name files or folders. `*` stands for each item of a list. */
const FIELDS: Readonly<Record<Role, readonly string[]>> = {
  resource: ['resources.*', 'bases.*'],
  component: ['components.*'],
  patch: ['patchesStrategicMerge.*', 'patches.*', 'patches.*.path', 'patchesJson6902.*.path'],
  config: ['generators.*', 'transformers.*', 'validators.*'],
  data: [
    'configurations.*',
    'crds.*',
    'openapi.path',
    'replacements.*.path',
    'helmCharts.*.valuesFile',
    'helmCharts.*.additionalValuesFiles.*',
    'helmChartInflationGenerator.*.values',
    ...['configMapGenerator', 'secretGenerator'].flatMap((generator) =>
      ['files.*', 'envs.*', 'env'].map((field) => `${generator}.*.${field}`),
    ),
  ],
};

/** The fields that name files in the config of a built-in generator or transformer. */
const BUILTIN_FIELDS = [
  'path',
  'paths.*',
  'replacements.*.path',
  'targetFilePath',
  'files.*',
  'envs.*',
  'env',
  'valuesFile',
  'additionalValuesFiles.*',
];

export function kustomizationFileIn(repository: Repository, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) =>
    repository.isFile(file),
  );
}

export function readKustomization(
  repository: Repository,
  folder: string,
): Kustomization | undefined {
  const file = kustomizationFileIn(repository, folder);
  if (file === undefined) return undefined;
  const [document] = repository.parsed(file).documents;
  const placeOf = (field: Path): Place =>
    document?.placeOf(field) ?? { file: repository.shown(file) };
  return { folder, file, value: mapOf(document?.value), placeOf };
}

export function isComponent({ value }: Kustomization): boolean {
  return textAt(value, 'kind') === 'Component';
}

/** These are remembered, because a base is surveyed again for every build that uses it. */
const references = new WeakMap<ValueMap, readonly Reference[]>();

export function referencesOf({ value }: Kustomization): readonly Reference[] {
  const found =
    references.get(value) ??
    Object.entries(FIELDS).flatMap(([role, patterns]) =>
      referencesAt(value, patterns, role as Role),
    );
  references.set(value, found);
  return found;
}

export function referencesOfBuiltin(config: Value): Reference[] {
  return referencesAt(config, BUILTIN_FIELDS, 'data');
}

function referencesAt(root: Value, patterns: readonly string[], role: Role): Reference[] {
  return patterns.flatMap((pattern) =>
    fieldsMatching(root, pattern).flatMap((field) => {
      const written = getIn(root, field);
      if (written === undefined || typeof written === 'object' || written === '') return [];
      // A generator's file may be given a key, as in `config=files/app.conf`.
      const text = String(written);
      const target = pattern.endsWith('files.*') ? text.replace(/^[^=]*=/, '') : text;
      return { role, target, field };
    }),
  );
}

/**
 * The paths that a pattern such as `patches.*.path` has in a value. kustomize reads its fields in
 * any case, so keys match in any case: `Resources` must not hide a remote base from us.
 */
export function fieldsMatching(root: Value | undefined, pattern: string): Path[] {
  const steps = stepsOf(pattern);
  const fields: Path[] = [];
  const follow = (value: Value | undefined, path: Path): void => {
    const step = steps[path.length];
    if (step === undefined) fields.push(path);
    else if (step === '*' && isList(value)) {
      for (const [index, item] of value.entries()) follow(item, [...path, index]);
    } else if (step !== '*' && isMap(value)) {
      for (const key of Object.keys(value)) {
        if (isSameKey(key, step)) follow(value[key], [...path, key]);
      }
    }
  };
  follow(root, []);
  return fields;
}

const stepsOf = memoise((pattern: string) => pattern.split('.'));

const isSameKey = (a: string, b: string): boolean =>
  a.length === b.length && a.toUpperCase() === b.toUpperCase();

/** Whether kustomize would download or clone this. */
export function isRemote(target: string): boolean {
  return /^(git::)?([a-z][a-z0-9+.-]*:\/\/|github\.com[/:]|[a-z][\w.-]*@[^/]*[:/])/i.test(target);
}

/** Whether a patch or a config is given as text, where a path could stand. */
export function isInline(target: string): boolean {
  return /\n|^\s*[{[]|: /.test(target);
}
