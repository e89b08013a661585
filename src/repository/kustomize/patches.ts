import { resolve } from 'node:path';
import {
  child,
  getIn,
  isList,
  memoise,
  textAt,
  textOf,
  type Path,
  type Place,
  type Value,
} from '../../value/index.ts';
import { readDocuments, type YamlDocument } from '../../yaml/index.ts';
import { unlessRefused } from '../files/read-if-possible.ts';
import type { Repository } from '../files/repository.ts';
import { fieldsMatching, isInline, type Kustomization } from './kustomization.ts';

/** Text in a source file that gives a built object, or a part of it, its value. */
export interface Fragment {
  /** Of the objects that it is for. Each is empty if any will do. */
  readonly kind: string;
  readonly name: string;
  /** Where in the object the value goes. A JSON patch writes `-` for the end of a list. */
  readonly at: readonly string[];
  /** Undefined if it removes the field. */
  readonly value: Value | undefined;
  readonly placeOf: (field: Path) => Place;
}

export interface Patch extends Fragment {
  /** The kustomization's field that names it. */
  readonly entry: Path;
}

/** A Flux parent often gives each of its children the same patch. */
const readInline = memoise((text: string) => unlessRefused(() => readDocuments(text)) ?? []);

/** A kustomization's strategic-merge patches, and each operation of its JSON patches, in order. */
export function patchesOf(repository: Repository, kustomization: Kustomization): Patch[] {
  const { folder, value } = kustomization;
  const entries = ['patchesStrategicMerge.*', 'patches.*', 'patchesJson6902.*'].flatMap((pattern) =>
    fieldsMatching(value, pattern),
  );
  return entries.flatMap((entry) => {
    const written = getIn(value, entry);
    const inline = textAt(written, 'patch') || (isInline(textOf(written)) ? textOf(written) : '');
    const target = child(written, 'target');
    if (inline === '') {
      const file = resolve(folder, textAt(written, 'path') || textOf(written));
      return repository
        .parsed(file)
        .documents.flatMap((one) => patchesIn(one, target, entry, (at) => one.placeOf(at)));
    }
    const field = typeof written === 'string' ? entry : [...entry, 'patch'];
    return readInline(inline).flatMap((one) =>
      patchesIn(one, target, entry, (at) => placeInText(kustomization.placeOf(field), one, at)),
    );
  });
}

/** The place of a field in YAML that is itself a string in a file, under the key at `key`. */
export function placeInText(key: Place, document: YamlDocument, field: Path): Place {
  if (key.line === undefined || !document.text.includes('\n')) return key;
  return { ...key, line: key.line + (document.placeOf(field).line ?? 0) };
}

function patchesIn(
  { value }: YamlDocument,
  target: Value | undefined,
  entry: Path,
  placeOf: (field: Path) => Place,
): Patch[] {
  const kind = target === undefined ? textAt(value, 'kind') : textAt(target, 'kind');
  const name = target === undefined ? textAt(value, 'metadata', 'name') : textAt(target, 'name');
  if (!isList(value)) return [{ kind, name, entry, at: [], value, placeOf }];
  return value.map((operation, index) => ({
    kind,
    name,
    entry,
    at: textAt(operation, 'path')
      .split('/')
      .slice(1)
      .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
    value: child(operation, 'value'),
    placeOf: (field) => placeOf([index, 'value', ...field]),
  }));
}
