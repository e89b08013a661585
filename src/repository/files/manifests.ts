import { readFileSync } from 'node:fs';
import { warning, type Resource, type Result } from '../../krm/index.ts';
import { parseManifest, readText, type FileText } from '../../render/index.ts';
import { refusalResult } from '../../report/index.ts';
import { InputError } from '../../value/index.ts';
import { withVariables, type Variables } from '../gitops/envsubst.ts';
import { isForOtherTool, isLocked, isTemplateOrOther } from './other-tools.ts';

const FILES_PER_STATUS = 100;

/** What files of manifests hold, as they are written. */
export interface Manifests {
  readonly resources: Resource[];
  /** About what could not be read, and about stray documents. Neither stops the rest. */
  readonly results: Result[];
  /** How many documents are plainly not for Kubernetes. */
  others: number;
}

export interface ManifestInput {
  /** The name that messages show. */
  readonly file: string;
  /** For standard input, in which every document must be a resource. */
  readonly read?: () => FileText;
  /** Whether the user named it, so that it cannot be passed over as a template. */
  readonly isNamed?: boolean;
}

export function readManifests(
  inputs: readonly ManifestInput[],
  variables: Variables,
  onProgress?: (status: string) => void,
): Manifests {
  const manifests: Manifests = { resources: [], results: [], others: 0 };
  let done = 0;
  for (const input of inputs) {
    if (done++ % FILES_PER_STATUS === 0) onProgress?.(`reading file ${done} of ${inputs.length}`);
    try {
      addFile(manifests, input, variables);
    } catch (problem) {
      if (!(problem instanceof InputError)) throw problem;
      addUnreadable(manifests, input, problem);
    }
  }
  return manifests;
}

/** A file that is not UTF-8 is a fault only if it was named, or may be a manifest. */
function addUnreadable(
  manifests: Manifests,
  { file, isNamed }: ManifestInput,
  problem: InputError,
): void {
  const { code } = (problem.cause ?? {}) as NodeJS.ErrnoException;
  const isFoundBytes = code === 'ERR_ENCODING_INVALID_ENCODED_DATA' && !isNamed;
  const bytes = isFoundBytes ? readFileSync(file) : undefined;
  if (bytes !== undefined && isLocked(bytes)) {
    const message = 'not checked: git-crypt has locked this file; unlock it';
    manifests.results.push({ ...warning('skipped-locked', message), place: { file } });
  } else if (bytes !== undefined && isTemplateOrOther(bytes.toString('latin1'))) {
    manifests.others++;
  } else manifests.results.push(refusalResult(problem));
}

function addFile(
  manifests: Manifests,
  { file, read, isNamed }: ManifestInput,
  variables: Variables,
): void {
  const written = read ? read() : readText(file);
  const text = withVariables(written.text, variables);
  const refusals: InputError[] = [];
  const { resources, notices } = parseManifest(
    { text, encoding: written.encoding },
    { file, path: file },
    (why) => {
      refusals.push(why);
    },
  );
  if (refusals.length > 0 && !isNamed && isTemplateOrOther(text)) {
    manifests.others++;
    return;
  }
  for (const refusal of refusals) manifests.results.push(refusalResult(refusal));
  const foreign = new Set(read ? [] : resources.filter(isForOtherTool));
  for (const resource of resources) {
    // Beside resources, a document without a kind is a piece of one, and kubectl would stop at it.
    const isPiece = resource.kind === '' && foreign.size < resources.length;
    if (foreign.has(resource) && !isPiece) manifests.others++;
    else manifests.resources.push(resource);
  }
  for (const notice of notices) {
    manifests.others++;
    // kubectl would stop at a stray document too. Only a whole file of them is no manifest at all.
    const isBesideResources = manifests.resources.at(-1)?.origin.location?.path === file;
    if (read || isBesideResources) manifests.results.push({ ...notice, severity: 'error' });
  }
}
