import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { duplicateKeyWarnings, placeOf, type Result } from '../../krm/index.ts';
import { isFolder, isWithin } from '../../render/index.ts';
import { didYouMean, getIn, type Path, type Place } from '../../value/index.ts';
import { buildFailed, notBuilt } from '../codes.ts';
import { foldersUpTo } from '../files/find-files.ts';
import { isLocked } from '../files/other-tools.ts';
import type { Repository } from '../files/repository.ts';
import { fieldsMatching, isComponent, referencesOf, type Kustomization } from './kustomization.ts';
import { patchesOf } from './patches.ts';
import type { Survey } from './survey.ts';

const LONGEST_MESSAGE = 400;
/** The quotes are escaped once for each Component on the way. */
const GENERATOR_CONFLICT =
  /merging from generator .*?Kind:\\*"(\w+).*?Name:\\*"([^"\\]*).*?\} (exists|does not exist)/;

/** A missing file is an error, unless a fresh checkout is not meant to have it. */
export function explainMissing(repository: Repository, { missing }: Survey): Result[] {
  return missing.map(({ path, target, place }) => {
    if (!isWithin(path, repository.top)) {
      return notBuilt(`${target} is outside the repository, and not there; check it out`, place);
    }
    const above = foldersUpTo(repository.top, dirname(path));
    const rules = above.flatMap((at) => repository.rules(join(at, '.gitignore')));
    if (rules.some((ignores) => ignores(path) || ignores(path + sep))) {
      return notBuilt(`${target} is missing, and ignored by git; make it first`, place);
    }
    const modules = repository.text(join(repository.top, '.gitmodules')) ?? '';
    const isInSubmodule = [...modules.matchAll(/^\s*path\s*=\s*(.*\S)/gm)].some(([, name]) =>
      isWithin(repository.nameOf(path), name ?? ''),
    );
    if (isInSubmodule) return notBuilt(`${target} is in a submodule; check it out`, place);
    if (isFolder(path)) return buildFailed(`${target} is a folder with no kustomization`, place);
    const neighbours = isFolder(dirname(path)) ? readdirSync(dirname(path)) : [];
    return buildFailed(`${target} does not exist${didYouMean(basename(path), neighbours)}`, place);
  });
}

/** What kustomize's refusal means, at the file that it is about. */
export function explainFailure(
  repository: Repository,
  survey: Survey,
  top: Kustomization,
  stderr: string,
): Result[] {
  const said = stderr.slice(stderr.search(/^error: /im) + 'error: '.length).trim();
  if (said.endsWith('kustomization.yaml is empty')) return [];
  // kustomize wraps the cause in a clause for each folder on the way to it.
  const steps = [...said.matchAll(/(?:accumulation of path|for path|of path) '([^']*)': /g)];
  const last = steps.at(-1);
  // A kustomization and the edits that Flux or Argo CD makes to it share one folder.
  const suspects = survey.kustomizations.filter(
    ({ folder }) => folder === (last?.[1] ?? top.folder),
  );
  const cause = said.slice(last ? last.index + last[0].length : 0);

  if (said.includes('ENC[') || [...survey.inputs].some((file) => isLocked(readFileSync(file)))) {
    return [
      notBuilt(
        'it needs a file that is encrypted or kept in Git LFS; unlock or fetch it',
        top.placeOf([]),
      ),
    ];
  }
  if (/yaml|json|unmarshal/i.test(cause)) {
    const files = [...survey.inputs].filter((file) => cause.includes(basename(file)));
    const refusal = files.map((file) => repository.parsed(file).refusal).find(Boolean);
    if (refusal) return [buildFailed(refusal.reason, refusal.place)];
  }
  const repeated = /mapping key "(.*?)" already defined/.exec(cause)?.[1];
  const twice =
    repeated === undefined ? undefined : placeOfRepeatedKey(repository, survey, repeated);
  if (twice) {
    return [buildFailed(`the key "${repeated}" is here twice, which kustomize refuses`, twice)];
  }
  const message =
    inPlainWords(cause) ??
    `kustomize: ${withoutContent(cause).replaceAll(repository.top + sep, '')}`;
  const place =
    suspects.map((one) => placeOfCause(repository, one, cause)).find(Boolean) ??
    (suspects[0] ?? top).placeOf([]);
  if (/dial tcp|failed to run '|unable to run: 'helm|executable file not found/.test(said)) {
    return [notBuilt(message, place)];
  }
  const hasNothingToPatch = survey.kustomizations.every((one) =>
    referencesOf(one).every(({ role }) => role !== 'resource'),
  );
  if (
    hasNothingToPatch &&
    !isComponent(top) &&
    /no (matches|resource matches)|does not exist|nothing selected/.test(cause)
  ) {
    return [notBuilt('it only changes resources of others; make it a Component', top.placeOf([]))];
  }
  return [buildFailed(message, place)];
}

/** For the refusals that kustomize words obscurely, or with a dump of Go values that differs in each run. */
function inPlainWords(cause: string): string | undefined {
  const stray = /from '([^']*)': missing Resource metadata/.exec(cause)?.[1];
  if (stray !== undefined) return `${stray} holds a document that is no Kubernetes resource`;
  const [, kind, name, fault] = GENERATOR_CONFLICT.exec(cause) ?? [];
  if (fault === undefined) return undefined;
  return fault === 'exists'
    ? `the ${kind} "${name}" exists already; give its generator the behavior merge or replace`
    : `there is no ${kind} "${name}" for its generator to merge into or replace`;
}

/** kustomize notices a repeated key only as it prints the object, and so names no file. */
function placeOfRepeatedKey(
  repository: Repository,
  { inputs }: Survey,
  key: string,
): Place | undefined {
  const warnings = [...inputs].flatMap((file) =>
    repository.parsed(file).resources.flatMap(duplicateKeyWarnings),
  );
  const found = warnings.find(({ field }) => field?.at(-1) === key);
  return found && placeOf(found);
}

/** kustomize quotes whole patches, objects and literals, and any of them may hold a secret. */
function withoutContent(cause: string): string {
  const text = cause
    .replace(/\[patch: "[^]*"\]|map\[[^]*\]|\{"[^]*\}|(?<=literal sources? )\[[^]*/g, '…')
    .replace(/(?<=invalid utf8 bytes|invalid literal source|illegally repeats)[^]*/, '')
    .replace(/\n[^]*/, (rest) => (/^\s+line \d+: /.test(rest) ? rest : ' …'))
    .replace(/`[^`]*`/g, '…')
    .replace(/\s+/g, ' ');
  return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text;
}

/** The entry of the kustomization that the message speaks of, as far as that can be told. */
function placeOfCause(
  repository: Repository,
  culprit: Kustomization,
  cause: string,
): Place | undefined {
  const unknown = /unknown field "([^"]+)"/.exec(cause)?.[1];
  const named = referencesOf(culprit).findLast(
    ({ target }) => cause.includes(`'${target}'`) || cause.includes(`"${target}"`),
  );
  const patch = patchesOf(repository, culprit).find(({ kind, name, at }) =>
    at.length > 0
      ? cause.includes(`/${at.join('/')}`)
      : cause.includes(`${kind}.`) && cause.includes(`/${name}.`),
  );
  const field =
    generatorIn(culprit, cause) ??
    named?.field ??
    patch?.entry ??
    (unknown === undefined ? undefined : [unknown]);
  return field && culprit.placeOf(field);
}

/** The name of the generator that a conflict is about, if the message tells of one. */
function generatorIn({ value }: Kustomization, cause: string): Path | undefined {
  const [, kind, name] = GENERATOR_CONFLICT.exec(cause) ?? [];
  if (kind === undefined) return undefined;
  const list = kind === 'Secret' ? 'secretGenerator' : 'configMapGenerator';
  return fieldsMatching(value, `${list}.*.name`).find((at) => getIn(value, at) === name);
}
