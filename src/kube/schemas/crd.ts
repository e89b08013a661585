import { groupOf } from '../../krm/index.ts';
import {
  child,
  equal,
  getIn,
  isList,
  isMap,
  mapOf,
  textAt,
  textOf,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../value/index.ts';
import type { KindSchema } from './kind.ts';
import { Schema } from './schema.ts';

const SCHEMALESS = new Schema({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true });

const SCHEMA_PATH = ['schema', 'openAPIV3Schema'];

const CRD_API_VERSION = 'apiextensions.k8s.io/v1';

/** Whether a document is a CustomResourceDefinition, at any API version. */
export function isCrd(document: Value): boolean {
  return (
    child(document, 'kind') === 'CustomResourceDefinition' &&
    groupOf(textAt(document, 'apiVersion')) === groupOf(CRD_API_VERSION)
  );
}

const schemas = new WeakMap<ValueMap, Schema>();

/**
 * The schema of one of a CRD's versions, if it has one. Versions often repeat one large schema.
 * They then share it, so that what is derived from it is derived once.
 */
export function schemaOfVersion(versions: ValueList, index: number): Schema | undefined {
  const keywords = getIn(versions[index], SCHEMA_PATH);
  if (!isMap(keywords)) return undefined;
  let schema = schemas.get(keywords);
  if (schema === undefined) {
    const isRepeat = equal(keywords, getIn(versions[index - 1], SCHEMA_PATH));
    schema = (isRepeat && schemaOfVersion(versions, index - 1)) || new Schema(keywords);
    schemas.set(keywords, schema);
  }
  return schema;
}

/**
 * The versions that a CustomResourceDefinition serves. It has none if it is too faulty to name a
 * kind, or is written in `v1beta1`, which no supported server accepts.
 */
export function kindsOfCrd(crd: Value): KindSchema[] {
  if (child(crd, 'apiVersion') !== CRD_API_VERSION) return [];
  const spec = child(crd, 'spec');
  const { group, versions, names } = mapOf(spec);
  const { kind, plural } = mapOf(names);
  if (typeof group !== 'string' || typeof kind !== 'string' || !isList(versions)) return [];
  return versions.flatMap((version, index) => {
    const name = child(version, 'name');
    if (typeof name !== 'string' || child(version, 'served') !== true) return [];
    const replicas = getIn(version, ['subresources', 'scale', 'specReplicasPath']);
    return {
      apiVersion: `${group}/${name}`,
      kind,
      plural: textOf(plural),
      namespaced: child(spec, 'scope') !== 'Cluster',
      hasStatus: isMap(getIn(version, ['subresources', 'status'])),
      isCustom: true,
      deprecationWarning:
        child(version, 'deprecated') === true
          ? textAt(version, 'deprecationWarning') || `${group}/${name} ${kind} is deprecated`
          : undefined,
      replicasField: typeof replicas === 'string' ? replicas.split('.').slice(1) : undefined,
      get schema() {
        return schemaOfVersion(versions, index) ?? SCHEMALESS;
      },
    };
  });
}
