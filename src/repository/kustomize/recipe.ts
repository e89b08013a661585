import type { Result } from '../../krm/index.ts';
import { InputError, isList, isMap, listOf, mapOf, toJson } from '../../value/index.ts';
import type { Value, ValueMap } from '../../value/index.ts';
import { withoutOutput, type Output, type Recipe } from '../build.ts';
import { placed, type Builders } from '../builders.ts';
import { buildFailed, notBuilt } from '../codes.ts';
import { fitsInBatch, type BatchMember } from './batch.ts';
import { explainFailure, explainMissing } from './failure.ts';
import type { Kustomization } from './kustomization.ts';
import { findKustomize, runKustomize } from './run.ts';
import { Sources } from './sources.ts';
import { emptySchema, folderToBuild, mergedKinds } from './stand-in.ts';
import { Survey } from './survey.ts';

/**
 * Builds a kustomization with the real kustomize. `edits` are what Flux or Argo CD would write into
 * its file first: their lists are appended, their maps merged, and the rest replaces.
 */
export function kustomizeRecipe(
  builders: Builders,
  kustomization: Kustomization,
  edits?: Kustomization,
): Recipe {
  const { repository } = builders;
  const { folder } = kustomization;
  const hasEdits = edits !== undefined && Object.keys(edits.value).length > 0;
  const survey = new Survey(builders, hasEdits ? [kustomization, edits] : [kustomization]);
  const edited =
    hasEdits || kustomization.file === undefined
      ? merged(kustomization.value, edits?.value ?? {})
      : undefined;
  const run = (): Promise<Output> => build(builders, kustomization, survey, edited);
  const asBatchMember = (): BatchMember | undefined => {
    const isClear = survey.missing.length + survey.obstacles.length === 0;
    if (!isClear || !fitsInBatch(repository, survey)) return undefined;
    return {
      key: keyOf(kustomization, edited),
      needsBuiltInSchemas: mergedKinds(repository, survey) === 'any',
      kustomization,
      edited,
    };
  };
  return { name: repository.nameOf(folder), folder, inputs: survey.inputs, run, asBatchMember };
}

/** Builds with the same key have the same output. */
function keyOf({ folder }: Kustomization, edited: ValueMap | undefined): string {
  return toJson([folder, edited ?? null]);
}

async function build(
  builders: Builders,
  kustomization: Kustomization,
  survey: Survey,
  edited: ValueMap | undefined,
): Promise<Output> {
  const { repository } = builders;
  const problems: Result[] = [...explainMissing(repository, survey), ...survey.obstacles];
  if (problems.length > 0) {
    const faults = problems.filter(({ severity }) => severity === 'error');
    return { resources: [], results: faults.length > 0 ? faults : problems.slice(0, 1) };
  }
  const program = findKustomize(builders);
  if (program === undefined) {
    return withoutOutput(notBuilt('neither kustomize nor kubectl is on the PATH; install one'));
  }
  const { stdout, stderr, interruption } = await builders.once(
    keyOf(kustomization, edited),
    async () => {
      const replacement =
        mergedKinds(repository, survey) === 'custom'
          ? { ...(edited ?? kustomization.value), ...emptySchema(builders) }
          : edited;
      const folder = folderToBuild(builders, kustomization.folder, survey, replacement);
      const finished = await runKustomize(builders, program, folder, survey);
      return { ...finished, stderr: finished.stderr.replaceAll(folder, kustomization.folder) };
    },
  );
  const place = kustomization.placeOf([]);
  if (interruption !== undefined) return withoutOutput(notBuilt(interruption, place));
  if (stdout === undefined) {
    return { resources: [], results: explainFailure(repository, survey, kustomization, stderr) };
  }
  const sources = new Sources(repository, survey.kustomizations);
  try {
    const resources = builders
      .parse(stdout)
      .map((resource) => placed(resource, (field) => sources.placeOf(resource, field) ?? place));
    return { resources, results: [] };
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    return withoutOutput(buildFailed(`its output cannot be read: ${problem.reason}`, place));
  }
}

function merged(value: ValueMap, edits: ValueMap): ValueMap {
  const entries = Object.entries(edits).map(([key, edit]): [string, Value] => {
    if (isList(edit)) return [key, [...listOf(value[key]), ...edit]];
    return [key, isMap(edit) ? { ...mapOf(value[key]), ...edit } : edit];
  });
  return { ...value, ...Object.fromEntries(entries) };
}
