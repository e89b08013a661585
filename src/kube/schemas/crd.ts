import { child, getIn, isList, isMap, type Value, type ValueMap } from '../../yaml/value.ts';
import type { KindSchema } from './kind.ts';
import { Schema } from './schema.ts';

const SCHEMALESS = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

export function isCrd(document: Value): boolean {
  return (
    child(document, 'kind') === 'CustomResourceDefinition' &&
    child(document, 'apiVersion') === 'apiextensions.k8s.io/v1'
  );
}

const schemas = new WeakMap<ValueMap, Schema>();

/** One schema for each `openAPIV3Schema`, so that what is derived from it is derived once. */
export function schemaOfVersion(keywords: ValueMap): Schema {
  const schema = schemas.get(keywords) ?? new Schema(keywords);
  schemas.set(keywords, schema);
  return schema;
}

/** The versions that a CustomResourceDefinition serves. One too faulty to name a kind has none. */
export function kindsOfCrd(crd: Value): KindSchema[] {
  const spec = child(crd, 'spec');
  const [group, versions] = [child(spec, 'group'), child(spec, 'versions')];
  const [kind, plural] = [getIn(spec, ['names', 'kind']), getIn(spec, ['names', 'plural'])];
  if (typeof group !== 'string' || typeof kind !== 'string' || !isList(versions)) return [];
  return versions.flatMap((version) => {
    const name = child(version, 'name');
    if (typeof name !== 'string' || child(version, 'served') !== true) return [];
    const keywords = getIn(version, ['schema', 'openAPIV3Schema']);
    const replicas = getIn(version, ['subresources', 'scale', 'specReplicasPath']);
    return {
      apiVersion: `${group}/${name}`,
      kind,
      plural: typeof plural === 'string' ? plural : '',
      namespaced: child(spec, 'scope') !== 'Cluster',
      hasStatus: isMap(getIn(version, ['subresources', 'status'])),
      isCustom: true,
      replicasField: typeof replicas === 'string' ? replicas.split('.').slice(1) : undefined,
      schema: schemaOfVersion(isMap(keywords) ? keywords : SCHEMALESS),
    };
  });
}
