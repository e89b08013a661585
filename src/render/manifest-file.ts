import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { resourcesOf } from '../krm/read-resources.ts';
import type { Resource } from '../krm/resource.ts';
import { info, type Result } from '../krm/result.ts';
import type { YamlDocument } from '../yaml/document.ts';
import { decode, encodingOf, type Encoding } from '../yaml/encoding.ts';
import type { InputError } from '../yaml/input-error.ts';
import { readStream, type Section } from '../yaml/stream.ts';
import { isMap } from '../yaml/value.ts';
import { attempt } from './file-errors.ts';
import { MAX_INPUT_BYTES, tooLarge } from './limits.ts';

export interface FileText {
  readonly text: string;
  readonly encoding: Encoding;
}

export interface ManifestFile extends FileText {
  readonly sections: readonly Section[];
  readonly resources: readonly Resource[];
  /** About the documents that are no resources. */
  readonly notices: readonly Result[];
}

const KUSTOMIZATION = /(^|\/)kustomization\.ya?ml$/;
const RESOURCE_FIELDS = new Set(['apiversion', 'kind', 'metadata', 'spec', 'data']);
const MENTIONS_RESOURCE = /^[\s"'{-]{0,20}(apiVersion|kind)["']?\s*:/im;

export function readText(file: string): FileText {
  const bytes = attempt('read', file, () => {
    const descriptor = openSync(file, 'r');
    try {
      if (fstatSync(descriptor).size > MAX_INPUT_BYTES) throw tooLarge(file);
      return readFileSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
  return { text: decode(bytes, file), encoding: encodingOf(bytes) };
}

/**
 * `file` is the name that messages show, and `path` the one that functions see. Text that kubectl
 * would refuse goes to `onRefusal`, unless nothing in the file suggests a resource.
 */
export function parseManifest(
  { text, encoding }: FileText,
  { file, path }: { file: string; path?: string },
  onRefusal: (refusal: InputError) => void,
): ManifestFile {
  const notices: Result[] = [];
  const leaveAlone = (line: number | undefined, why: string): void => {
    notices.push({ ...info('not-a-resource', `left alone: ${why}`), place: { file, line } });
  };
  const sections = readStream(text, file, (refusal) => {
    if (MENTIONS_RESOURCE.test(text) || file.endsWith('Kptfile')) onRefusal(refusal);
    else leaveAlone(refusal.place.line, `it has no apiVersion or kind, and ${refusal.reason}`);
  });

  const documents: YamlDocument[] = [];
  for (const { document } of sections) {
    if (document.value === null) continue;
    if (isMeantAsResource(document) || KUSTOMIZATION.test(file)) documents.push(document);
    else leaveAlone(document.placeOf([]).line, 'this is not a Kubernetes resource');
  }
  return { text, encoding, sections, resources: resourcesOf(documents, path), notices };
}

/** Loose on purpose: a manifest with one key mistyped must be refused, not passed over. */
function isMeantAsResource({ value }: YamlDocument): boolean {
  if (!isMap(value)) return false;
  if (value.kind === 'List' || (value.apiVersion !== undefined && value.kind !== undefined))
    return true;
  return Object.keys(value).filter((key) => RESOURCE_FIELDS.has(key.toLowerCase())).length > 1;
}

/** kustomize needs no apiVersion or kind in its own file, so kpt passes that on without them. */
export function isKustomization({ origin }: Resource): boolean {
  return KUSTOMIZATION.test(origin.location?.path ?? '');
}
