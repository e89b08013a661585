import { error, warning, type Result } from '../krm/index.ts';
import type { Place } from '../value/index.ts';

/** The codes of results about a repository and its builds, and not about what a server would say. */
export const REPOSITORY_CODES = {
  'bad-input': 'A file or a schema could not be read.',
  'build-failed': 'kustomize, Helm or Flux would refuse to build this.',
  'not-built': 'A build needs something that is missing or not allowed, so it was not checked.',
  'no-previous-state': 'The earlier state of a build could not be built, so nothing was compared.',
  'no-resources': 'There was nothing to check.',
  'not-a-resource': 'A document among resources is not one itself.',
  'unset-variable': 'A Flux Kustomization substitutes a variable that none of its sources sets.',
  'unjudged-value': 'A value is encrypted or known only to the cluster. The rest was checked.',
  'unused-schemas': 'A catalog had none of the schemas that were asked of it.',
  'skipped-leftover': 'A file that no kustomization names looks like a patch, and was not checked.',
  'skipped-locked': 'A file is encrypted by git-crypt, and was not checked.',
  'skipped-opt-in': 'Flux or Argo CD deploys a kind that a cluster serves only if it is turned on.',
  'skipped-by-request': 'The kind or the finding was named in `--skip`.',
} as const;

export function buildFailed(message: string, place: Place): Result {
  return { ...error('build-failed', message), place };
}

/** `message` gives the reason and the remedy. */
export function notBuilt(message: string, place?: Place): Result {
  return { ...warning('not-built', `not built: ${message}`), place };
}
