import { groupOf } from '../../krm/index.ts';
import {
  child,
  getIn,
  isMap,
  listAt,
  mapOf,
  textAt,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { Definitions } from './definitions.ts';
import type { KindInfo, KindSchema } from './kind.ts';

const GVK = 'x-kubernetes-group-version-kind';
const COLLECTION = /^\/(?:api|apis\/[^/]+)\/[^/]+(\/namespaces\/\{namespace\})?\/([^/{]+)$/;

/** A kind, and the name of its schema among its document's definitions. */
export interface DefinedKind extends KindInfo {
  readonly definition: string;
}

/** Whether this is what a server gives at `/openapi/v3/apis/GROUP/VERSION`. */
export function isOpenApiDocument(document: Value): boolean {
  return child(document, 'openapi') !== undefined && isMap(child(document, 'paths'));
}

export function definitionsIn(document: Value): ValueMap {
  return mapOf(getIn(document, ['components', 'schemas']));
}

/** The kinds that can be created according to an OpenAPI v3 document. */
export function definedKinds(document: Value): DefinedKind[] {
  const names = new Map<string, string>();
  for (const [name, definition] of Object.entries(definitionsIn(document))) {
    for (const type of listAt(definition, GVK)) names.set(typeMetaOf(type).join(' '), name);
  }
  const paths = child(document, 'paths');
  return Object.entries(mapOf(paths)).flatMap(([path, operations]) => {
    const [, namespace, plural] = COLLECTION.exec(path) ?? [];
    const [apiVersion, kind] = typeMetaOf(getIn(operations, ['post', GVK]));
    const definition = names.get(`${apiVersion} ${kind}`);
    if (plural === undefined || definition === undefined) return [];
    const hasStatus = child(paths, `${path}/{name}/status`) !== undefined;
    return { apiVersion, kind, plural, namespaced: namespace !== undefined, hasStatus, definition };
  });
}

const kindsByDocument = new WeakMap<ValueMap, KindSchema[]>();

/** A document gives the same schemas each time, so that what is derived from them is derived once. */
export function kindsOfOpenApi(document: Value): KindSchema[] {
  if (!isMap(document)) return [];
  const kinds = kindsByDocument.get(document) ?? readKinds(document);
  kindsByDocument.set(document, kinds);
  return kinds;
}

function readKinds(document: Value): KindSchema[] {
  const byName = definitionsIn(document);
  const definitions = new Definitions((name) => child(byName, name));
  // The document adds ObjectMeta to a CRD's schema, though the server checks metadata by other rules.
  const asInCrds = new Definitions((name) =>
    name.endsWith('.meta.v1.ObjectMeta') ? { type: 'object' } : child(byName, name),
  );
  return definedKinds(document).map(({ definition, ...info }) => {
    const isCustom = definition === customDefinitionName(info);
    return { ...info, isCustom, schema: (isCustom ? asInCrds : definitions).get(definition) };
  });
}

/** The server names a CRD's definition after its group, and any other after its Go package. */
function customDefinitionName({ apiVersion, kind }: KindInfo): string {
  const version = apiVersion.slice(apiVersion.indexOf('/') + 1);
  return [...groupOf(apiVersion).split('.').reverse(), version, kind].join('.');
}

function typeMetaOf(type: Value | undefined): [apiVersion: string, kind: string] {
  const [group, version] = [textAt(type, 'group'), textAt(type, 'version')];
  return [group ? `${group}/${version}` : version, textAt(type, 'kind')];
}
