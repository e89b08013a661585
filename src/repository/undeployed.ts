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

const ARCHIVE =
  /\/([._]?(archived?|archives|attic|deprecated|disabled|unused)|[^/]+\.(bak|old|disabled))\//;
/** A folder that is only named `test` is often an environment. */
const FIXTURES =
  /\/[._]*(test[-_]?data|tests?\/(data|expected)|fixtures|_snapshots?_|(kyverno|chainsaw)-test)_*\//;
const SCAFFOLDS = /\/[._]?(skeleton|boilerplate|snippets)\//;
/** This counts only for a build, since `helm template --output-dir` puts real manifests there. */
const TEMPLATES = /\/[._]?templates?\//;
/** The files by which Kyverno, Chainsaw and KUTTL make a folder a test. */
const TEST_FILE = /^\.?((kyverno|chainsaw)-test|\d+-(assert|errors))\.ya?ml$/;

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
  const isIn = (names: RegExp, folder = given): boolean =>
    names.test(`/${relative(given, folder).replaceAll(sep, '/')}/`);
  const tests = new Set(files.filter((file) => TEST_FILE.test(basename(file))).map(dirname));
  const whyUnused = ({ name, folder = given, cluster }: Build): string | undefined => {
    if (isIn(ARCHIVE, folder) || isIn(ARCHIVE, cluster)) {
      return 'a folder of this name is not deployed';
    }
    const isBesideTest = name === undefined && folder !== given && tests.has(folder);
    if (isBesideTest || isIn(FIXTURES, folder)) return 'this folder holds the inputs of a test';
    const isScaffold = isIn(SCAFFOLDS, folder) || (name !== undefined && isIn(TEMPLATES, folder));
    return isScaffold ? 'this folder holds text to be copied' : undefined;
  };

  const deployed = new Set(
    done.flatMap(({ job, build }) =>
      job.sync && !job.isLeftover && !isIn(ARCHIVE, job.cluster) ? build : [],
    ),
  );
  const usesVariables = [...deployed].some(({ placeholders }) => placeholders === 'unjudged');
  return builds.map((build) => {
    const { folder, results, hasDefaultValues: isChart } = build;
    if (deployed.has(build) || folder === undefined) return build;
    const template = isChart ? undefined : results.find((one) => isAtTemplate(repository, one));
    return {
      ...build,
      placeholders: usesVariables ? 'unjudged' : build.placeholders,
      whyUnused: whyUnused(build),
      results: template
        ? [notBuilt('this is a template; render it first', template.place)]
        : results,
    };
  });
}

/** Whether a build failed on a line that a template engine is to fill in. */
function isAtTemplate(repository: Repository, { code, place }: Result): boolean {
  const { file, line = 0 } = place ?? {};
  if (code !== 'build-failed' || file === undefined) return false;
  return /\{[{%]/.test(repository.text(resolve(file))?.split(LINE_BREAK)[line - 1] ?? '');
}
