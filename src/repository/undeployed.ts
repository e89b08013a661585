// A repository also holds manifests that are not meant for a cluster: retired ones, tests' inputs
// and templates. Their faults must not fail a run.
import { basename, dirname, relative, resolve, sep } from 'node:path';
import type { Result } from '../krm/index.ts';
import { commonFolder } from '../render/index.ts';
import { LINE_BREAK } from '../yaml/index.ts';
import type { Build } from './build.ts';
import { notBuilt } from './codes.ts';
import type { Repository } from './files/repository.ts';
import type { Scheduler } from './scheduler.ts';

const ARCHIVE = /(^|\/)[._]?(archived?|archives|attic|deprecated|disabled|unused)(\/|$)/;
/** A folder that is only named `test` is often an environment. */
const FIXTURES =
  /(^|\/)[._]*(test-?data|tests?\/(data|expected)|fixtures|(kyverno|chainsaw)-test)_*(\/|$)/;
/** The files by which Kyverno, Chainsaw and KUTTL make a folder a test. */
const TEST_FILE = /^\.?((kyverno|chainsaw)-test|\d+-(assert|errors))\.ya?ml$/;
const FOR_A_TEST = 'this folder holds the inputs of a test';

/**
 * Marks the builds that no root deploys. And if the deployed ones use Flux's variables, these were
 * written for them too, so their placeholders are left unjudged.
 */
export function withUndeployedMarked(
  builds: readonly Build[],
  { done }: Scheduler,
  repository: Repository,
): Build[] {
  const { files, top } = repository;
  // Whoever names such a folder wants it judged, so only what lies below that one counts.
  const given = commonFolder(files.map(dirname)) ?? top;
  const byName = (folder = given): string | undefined => whyUnusedByName(relative(given, folder));
  const tests = new Set(files.filter((file) => TEST_FILE.test(basename(file))).map(dirname));
  const deployed = new Set(
    done.flatMap(({ job, build }) =>
      job.sync && !job.isLeftover && !byName(job.cluster) ? build : [],
    ),
  );
  const usesVariables = [...deployed].some(({ placeholders }) => placeholders === 'unjudged');
  return builds.map((build) => {
    const { name, folder, cluster, results, hasDefaultValues: isChart } = build;
    if (deployed.has(build) || folder === undefined) return build;
    const isBesideTest = name === undefined && folder !== given && tests.has(folder);
    const template = isChart ? undefined : results.find((one) => isAtTemplate(repository, one));
    return {
      ...build,
      placeholders: usesVariables ? 'unjudged' : build.placeholders,
      whyUnused: isBesideTest ? FOR_A_TEST : (byName(folder) ?? byName(cluster)),
      results: template
        ? [notBuilt('this is a template; render it first', template.place)]
        : results,
    };
  });
}

function whyUnusedByName(folder: string): string | undefined {
  const path = folder.replaceAll(sep, '/');
  if (ARCHIVE.test(path)) return 'a folder of this name is not deployed';
  return FIXTURES.test(path) ? FOR_A_TEST : undefined;
}

/** Whether a build failed on a line that a template engine is to fill in. */
function isAtTemplate(repository: Repository, { code, place }: Result): boolean {
  if (code !== 'build-failed' || place?.file === undefined || place.line === undefined)
    return false;
  const line = repository.text(resolve(place.file))?.split(LINE_BREAK)[place.line - 1];
  return /\{[{%]/.test(line ?? '');
}
