import {
  documentText,
  impliedType,
  isListOfResources,
  keepsPlaces,
  successorsOf,
  type Resource,
} from '../../krm/index.ts';
import {
  addTo,
  InputError,
  isList,
  isMap,
  longestIncreasing,
  type Path,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../value/index.ts';
import {
  BOM,
  emitJson,
  isJsonStream,
  newlineOf,
  rewrite,
  styleOf,
  type Retouch,
  type Lineage,
  type YamlDocument,
} from '../../yaml/index.ts';
import type { ManifestFile } from './manifest-file.ts';

/** A file's text when it holds these resources, or undefined when nothing is left to keep. */
export function fileText(
  path: string,
  resources: readonly Resource[],
  original?: ManifestFile,
): string | undefined {
  const position = ({ origin }: Resource): number => origin.location?.index ?? Number.MAX_VALUE;
  const ordered = resources.toSorted((a, b) => position(a) - position(b));
  const { kept, added } = arrange(ordered, original?.resources ?? []);
  const style = original && styleOf(original.text);
  const isSeveralObjects = isJsonStream(original?.text ?? '');
  const isJson = isSeveralObjects || /\.json$/i.test(path);
  const output = new Stream(original?.text ?? '', { isSeparated: !isSeveralObjects });
  const appendAdded = (after?: YamlDocument): void => {
    for (const item of added.get(after) ?? []) {
      output.append(isJson ? emitJson(item.value) : documentText(item, style));
    }
  };

  const resourceDocuments = new Set(
    original?.resources.map(({ origin }) => origin.source?.document),
  );
  let isFirst = true;
  for (const { lead, document } of original?.sections ?? []) {
    if (!resourceDocuments.has(document)) {
      if (document.value === null) output.appendComments(document.text, lead);
      else output.append(document.text, lead);
      continue;
    }
    const text = documentWith(document, kept.get(document) ?? []);
    const loose = text === undefined ? looseComments(document) : '';
    if (loose !== '') output.appendComments(loose, lead);
    if (isFirst) appendAdded();
    if (text !== undefined) output.append(text, lead);
    appendAdded(document);
    isFirst = false;
  }
  if (isFirst) appendAdded();
  if (isJson && !isSeveralObjects && output.documentCount > 1) {
    throw new InputError('a JSON file cannot hold several resources; give one another path', {
      file: path,
    });
  }
  return output.documentCount === 0 && !output.hasLooseComments ? undefined : output.text;
}

/** The comments before and after a resource that a blank line sets apart from it. */
function looseComments({ text, root }: YamlDocument): string {
  const [before = ''] = /^[^]*\S[ \t]*\r?\n(?=[ \t]*\r?\n)/.exec(text.slice(0, root.start)) ?? [];
  const after = /(?<=\n[ \t]*\r?\n)#[^]*/.exec(text.slice(root.end))?.[0] ?? '';
  return before + after;
}

type ByDocument = Map<YamlDocument | undefined, Resource[]>;

/**
 * `kept` has the resources that stay in the document that they were read from. The others are
 * `added` as new documents, each under the document that it follows, or under undefined if it is first.
 */
function arrange(
  resources: readonly Resource[],
  originals: readonly Resource[],
): { kept: ByDocument; added: ByDocument } {
  const staying = new Set(stayingAmong(resources, originals));
  const kept: ByDocument = new Map();
  const added: ByDocument = new Map();
  let latest: YamlDocument | undefined;
  for (const resource of resources) {
    const stays = staying.delete(resource);
    if (stays) latest = resource.origin.source?.document;
    addTo(stays ? kept : added, latest, resource);
  }
  return { kept, added };
}

/** The most resources that can stay where their originals are, given the order that they must have. */
function stayingAmong(
  resources: readonly Resource[],
  originals: readonly Resource[],
): readonly Resource[] {
  if (keepsPlaces(originals, resources)) return resources;
  const successors = successorsOf(originals, resources);
  const oldRanks = new Map(originals.map((original, rank) => [successors.get(original), rank]));
  return longestIncreasing(resources, (resource) => oldRanks.get(resource));
}

/** A document edited to hold only these of its resources. An emptied `kind: List` stays. */
function documentWith(document: YamlDocument, resources: readonly Resource[]): string | undefined {
  const byPath = new Map(resources.map((item) => [item.origin.source?.path.join('/'), item]));
  const lineages = new Map<ValueList, Lineage>();
  const retouches: Retouch[] = [];
  const update = (value: Value, oldPath: Path, path: Path): Value | undefined => {
    if (!isMap(value)) return value;
    if (!isListOfResources(value)) {
      const resource = byPath.get(oldPath.join('/'));
      if (resource) retouches.push(...resource.notation.retouches(resource.value, path));
      return resource?.value;
    }
    if (!isList(value.items)) return value;
    const items: Value[] = [];
    const lineage: number[] = [];
    for (const [index, item] of value.items.entries()) {
      const updated = update(item, [...oldPath, 'items', index], [...path, 'items', items.length]);
      if (updated === undefined) continue;
      items.push(withoutImpliedType(updated, impliedType(value, item)));
      lineage.push(index);
    }
    lineages.set(items, lineage);
    return { ...value, items };
  };
  const value = update(document.value, [], []);
  return value === undefined ? undefined : rewrite(document, value, { lineages, retouches });
}

/** An item that took its type from its list goes back without it, unless the type has changed. */
function withoutImpliedType(item: Value, implied: ValueMap | undefined): Value {
  if (implied === undefined || !isMap(item)) return item;
  const { apiVersion, kind, ...rest } = item;
  return apiVersion === implied.apiVersion && kind === implied.kind ? rest : item;
}

/** Joins documents into a file that begins as the original did, with `---` between them unless JSON. */
class Stream {
  /** Those that hold more than comments. */
  documentCount = 0;
  /** Whether there is a document of nothing but comments, which belong to no resource. */
  hasLooseComments = false;
  readonly #original: string;
  readonly #isSeparated: boolean;
  readonly #parts: string[] = [];

  constructor(original: string, { isSeparated }: { isSeparated: boolean }) {
    this.#original = original;
    this.#isSeparated = isSeparated;
  }

  get text(): string {
    const text = this.#parts.join('');
    return this.#original.startsWith(BOM) && !text.startsWith(BOM) ? BOM + text : text;
  }

  append(text: string, lead = ''): void {
    this.#write(text, lead);
    this.documentCount++;
  }

  /** Adds a document that is empty but for any comments. */
  appendComments(text: string, lead: string): void {
    if (text === '' && !lead.includes('---')) return;
    this.#write(text, lead);
    this.hasLooseComments ||= (lead + text).includes('#');
  }

  #write(text: string, lead: string): void {
    const previous = this.#parts.at(-1);
    if (previous === undefined) {
      const isSpare = !this.#original.startsWith(lead) && lead.trim() === '---';
      // kubectl takes a byte-order mark for text unless it begins the file or a later document.
      this.#parts.push((isSpare ? '' : lead.replace(/(?!^)\ufeff/g, '')) + text);
    } else {
      const newline = newlineOf(this.#original || previous);
      const separator = lead.includes('---') ? lead.replace(/^\ufeff/, '') : `---${newline}`;
      const lineBreak = /[\r\n]$/.test(previous) ? '' : newline;
      this.#parts.push(lineBreak + (this.#isSeparated ? separator : '') + text);
    }
  }
}
