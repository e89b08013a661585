import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { shippedKinds } from '../../kube/index.ts';
import { ancestorsOf, commonFolder } from '../../render/index.ts';
import { toJson, type ValueMap } from '../../value/index.ts';
import type { Builders } from '../builders.ts';
import type { Repository } from '../files/repository.ts';
import { filesBelow } from '../helm/chart.ts';
import { fieldsMatching, KUSTOMIZATION_NAMES, referencesOf } from './kustomization.ts';
import { patchesOf } from './patches.ts';
import type { Survey } from './survey.ts';

/**
 * The kinds that a build's strategic-merge patches apply to. The first such patch makes kustomize
 * parse the schemas of all built-in kinds, which is four fifths of a small build's time. If only
 * custom kinds are patched, such as HelmRelease, `emptySchema` saves that and gives the same output.
 */
export function mergedKinds(
  repository: Repository,
  { kustomizations }: Survey,
): 'none' | 'custom' | 'any' {
  const mayMergeOthers = kustomizations.some(
    (one) =>
      fieldsMatching(one.value, 'openapi').length > 0 ||
      referencesOf(one).some(({ role }) => role === 'config'),
  );
  const merges = kustomizations
    .flatMap((one) => patchesOf(repository, one))
    .filter(({ at }) => at.length === 0);
  const isCustom = (kind: string): boolean =>
    /^\w+$/.test(kind) && shippedKinds().every((other) => other.kind !== kind);
  if (mayMergeOthers || !merges.every(({ kind }) => isCustom(kind))) return 'any';
  return merges.length > 0 ? 'custom' : 'none';
}

/** The field of a kustomization that replaces the built-in schemas with none. */
export function emptySchema(builders: Builders): ValueMap {
  return { openapi: { path: builders.temporaryFile('{"definitions":{}}') } };
}

/**
 * The folder to give kustomize. Nothing may be written in the repository, so a build with an edited
 * kustomization, or with a chart to download, runs in a temporary mirror of the files that it reads.
 */
export function folderToBuild(
  builders: Builders,
  folder: string,
  { downloadsCharts, inputs: named, kustomizations }: Survey,
  edited: ValueMap | undefined,
): string {
  if (edited === undefined && !downloadsCharts) return folder;
  // A plugin may read any file near its kustomization.
  const near = builders.settings.allowExec
    ? kustomizations.flatMap((one) => filesBelow(one.folder))
    : [];
  const inputs = new Set([...named, ...near]);
  const top = commonFolder([folder, ...inputs]) ?? folder;
  const standIn = builders.temporaryFolder();
  const target = join(standIn, relative(top, folder));
  const isReplaced = (path: string): boolean =>
    edited !== undefined &&
    dirname(path) === folder &&
    KUSTOMIZATION_NAMES.includes(basename(path));
  const kept = [...inputs].filter((path) => !isReplaced(path));
  mkdirSync(target, { recursive: true });
  if (downloadsCharts) {
    for (const path of kept) {
      cpSync(path, join(standIn, relative(top, path)), { dereference: true });
    }
  } else {
    // The folders on the way down are real, so that `..` works. What is beside them is linked.
    const real = new Set(ancestorsOf(folder));
    const links = kept.map((path) => ancestorsOf(path).find((at) => real.has(dirname(at))) ?? path);
    for (const path of new Set(links)) symlinkSync(path, join(standIn, relative(top, path)));
  }
  if (edited !== undefined) writeFileSync(join(target, 'kustomization.yaml'), toJson(edited));
  return target;
}
