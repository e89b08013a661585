import {
  child,
  InputError,
  isList,
  isMap,
  listOf,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import {
  asListItem,
  DEFAULT_STYLE,
  emitDocument,
  rewrite,
  type YamlDocument,
} from '../../yaml/index.ts';
import { hostFact, withHostFacts } from '../host-annotations.ts';
import { documentText } from '../resource-text.ts';
import { Resource, type Location } from '../resource.ts';
import { toKrmResult, type Result } from '../result.ts';
import {
  restoreAliasedHostKeys,
  withoutAliasedHostKeys,
  withoutHostKeys,
} from './aliased-annotations.ts';

/** The one document that a host and a function exchange. */
export class ResourceList {
  readonly items: readonly Resource[];
  readonly functionConfig: Resource | undefined;
  readonly #document: YamlDocument;
  readonly #value: ValueMap;

  /** Throws an `InputError` unless the documents are exactly one ResourceList. */
  constructor(documents: readonly YamlDocument[], file: string) {
    const [document, extra] = documents;
    const value = document?.value;
    if (!document || !isMap(value) || (value.kind !== 'ResourceList' && value.kind !== 'List')) {
      const found = document ? 'something else' : 'nothing';
      const advice = 'for plain manifests use "preapply eval NAME -"';
      throw new InputError(`expected a ResourceList and found ${found}; ${advice}`, { file });
    }
    const refusal = (reason: string, ...path: (string | number)[]): InputError =>
      new InputError(reason, { ...document.placeOf(path), file });
    if (extra) {
      throw new InputError('text follows the ResourceList', { ...extra.placeOf([]), file });
    }

    const { items = null, functionConfig = null } = value;
    if (items !== null && !isList(items)) throw refusal('items must be a list', 'items');
    if (functionConfig !== null && !isMap(functionConfig)) {
      throw refusal('functionConfig must be a resource', 'functionConfig');
    }
    const { outline, root } = document;
    const mayHoldAlias = (path: Path): boolean => {
      if (outline.anchors.length === 0) return false;
      const node = root.at(path);
      return node === undefined || outline.mayHoldAlias(node.id);
    };
    const resource = (item: ValueMap, path: Path): Resource => {
      const origin = { source: { document, path }, location: locationOf(item) };
      return new Resource(mayHoldAlias(path) ? withoutAliasedHostKeys(item) : item, origin);
    };
    this.items = (items ?? []).map((item, index) => {
      if (!isMap(item)) throw refusal('each item must be a resource', 'items', index);
      return resource(item, ['items', index]);
    });
    this.functionConfig = functionConfig ? resource(functionConfig, ['functionConfig']) : undefined;
    this.#document = document;
    this.#value = value;
  }

  /** A function moves an item by giving it a location, and a host learns of that by annotations. */
  readonly #withLocationMarked = (item: Resource, index: number): Resource => {
    const { location } = item.origin;
    if (location === undefined || item.origin === this.items[index]?.origin) return item;
    const marked = locationOf(item.value);
    if (marked?.path === location.path && marked.index === location.index) return item;
    const position = location.index === undefined ? undefined : String(location.index);
    return item.withValue(withHostFacts(item.value, { path: location.path, index: position }));
  };

  /** This list's own text with other items, and with results after any that it came with. */
  answer(output: readonly Resource[], results: readonly Result[]): string {
    const items = output.map(this.#withLocationMarked);
    const document = this.#document;
    const lineage = items.map((item) => {
      const { source } = item.origin;
      const position = source?.document === document ? source.path[1] : undefined;
      return typeof position === 'number' ? position : () => documentText(item, DEFAULT_STYLE);
    });
    const values = items.map(({ value }, index) => {
      const position = lineage[index];
      if (typeof position !== 'number') return value;
      return restoreAliasedHostKeys(
        child(this.#value.items, position),
        this.items[position]?.value,
        value,
      );
    });
    const answer: Record<string, Value> = { ...this.#value, items: values };
    if (results.length > 0) {
      answer.results = [...listOf(answer.results), ...results.map(toKrmResult)];
    }
    const lineages = new Map([[values, lineage]]);
    const retouches = items.flatMap(({ notation, value }, index) =>
      notation.retouches(value, ['items', index]),
    );
    return rewrite(document, answer, { lineages, retouches, expandAlias: withoutHostKeys });
  }
}

/** A new ResourceList, with each resource's comments. */
export function writeResourceList(items: readonly Resource[], functionConfig?: Resource): string {
  const header = { apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList' };
  const entries = items.map((item) => `${asListItem(documentText(item, DEFAULT_STYLE), 0)}\n`);
  const config = functionConfig && documentText(functionConfig, DEFAULT_STYLE);
  return [
    emitDocument(header),
    entries.length === 0 ? 'items: []\n' : `items:\n${entries.join('')}`,
    // A list's item and a key's value are indented alike, but for the dash.
    config === undefined ? '' : `functionConfig:\n ${asListItem(config, 0).slice(1)}\n`,
  ].join('');
}

export function locationOf(item: ValueMap): Location | undefined {
  const path = hostFact(item, 'path');
  if (path === undefined) return undefined;
  const index = hostFact(item, 'index');
  return { path, index: index !== undefined && /^\d+$/.test(index) ? Number(index) : undefined };
}
