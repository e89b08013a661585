// The values of `object`, `request` and the other variables that a policy's expressions read.
import { isCelList, isCelMap, toCelValue, unknownValue, type CelValue } from '../../cel/index.ts';
import { isHostAnnotation, Resource } from '../../krm/index.ts';
import type { ValueMap } from '../../value/index.ts';
import { show } from '../rules/vocabulary/index.ts';
import { storedObject, type AdmissionRequest, type Cluster } from './request.ts';

export interface Activation {
  readonly object: CelValue;
  readonly oldObject: CelValue;
  readonly request: CelValue;
  readonly namespaceObject: CelValue;
}

/** Replaces a missing field with an unknown value. */
function markUnknown(
  owner: CelValue | undefined,
  keys: readonly string[],
  mayBeAbsent = false,
): void {
  if (!(owner instanceof Map)) return;
  for (const key of keys) {
    if (!owner.has(key)) owner.set(key, unknownValue(`the object's ${key}`, mayBeAbsent));
  }
}

const fieldOf = (owner: CelValue | undefined, key: string): CelValue | undefined =>
  owner !== undefined && isCelMap(owner) ? owner.get(key) : undefined;

/** An object, with unknown values for what the server and its controllers will have added. */
export function toCelObject(stored: ValueMap): CelValue {
  let resource = new Resource(stored);
  for (const key of Object.keys(resource.annotations).filter(isHostAnnotation)) {
    resource = resource.withAnnotation(key, undefined);
  }
  const object = toCelValue(resource.value, undefined);
  const spec = fieldOf(object, 'spec');
  const metadata = fieldOf(object, 'metadata');
  markUnknown(metadata, ['name', 'uid', 'creationTimestamp']);
  markUnknown(metadata, ['resourceVersion', 'generation', 'managedFields'], true);
  if (resource.is('', 'Pod')) {
    markUnknown(spec, ['serviceAccountName', 'serviceAccount', 'priority'], true);
  }
  const type = resource.is('', 'Service') ? resource.text(['spec', 'type']) : 'ExternalName';
  if (type !== 'ExternalName') {
    markUnknown(spec, ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy']);
  }
  const ports = type === 'NodePort' || type === 'LoadBalancer' ? fieldOf(spec, 'ports') : undefined;
  if (ports && isCelList(ports) && fieldOf(spec, 'allocateLoadBalancerNodePorts') !== false) {
    for (const port of ports) markUnknown(port, ['nodePort']);
  }
  return object;
}

/** `apiVersion` is the one that the policy asked for, which needs no conversion. */
export function activationOf(
  request: AdmissionRequest,
  apiVersion: string,
  cluster: Cluster,
): Activation {
  const { resource, kind, namespace, object, oldObject } = request;
  const { group, name } = resource;
  const version = apiVersion.slice(apiVersion.indexOf('/') + 1);
  const target = resource.is('', 'Namespace') ? name : namespace;
  const attributes = toCelValue(
    {
      operation: oldObject === undefined ? 'CREATE' : 'UPDATE',
      kind: { group, version, kind: resource.kind },
      resource: { group, version, resource: kind.plural },
      requestKind: { group, version: resource.version, kind: resource.kind },
      requestResource: { group, version: resource.version, resource: kind.plural },
      ...(name !== '' && { name }),
      ...(target !== '' && { namespace: target }),
    },
    undefined,
  );
  if (attributes instanceof Map) {
    for (const key of ['userInfo', 'dryRun', 'options']) {
      attributes.set(key, unknownValue(`request.${key}`));
    }
  }
  const convert = (value: ValueMap, hasStatus: boolean): CelValue => {
    const converted = toCelObject({ ...value, apiVersion });
    if (hasStatus) markUnknown(converted, ['status']);
    return converted;
  };
  return {
    // A new custom resource has no status at all, and a built-in one an empty or an initial one.
    object: convert(object, kind.hasStatus && (!kind.isCustom || oldObject !== undefined)),
    oldObject: oldObject === undefined ? null : convert(oldObject, kind.hasStatus),
    request: attributes,
    namespaceObject: namespace === '' ? null : namespaceObjectOf(namespace, cluster),
  };
}

function namespaceObjectOf(name: string, cluster: Cluster): CelValue {
  const namespace = cluster.objects.find('', 'Namespace', name);
  if (namespace === undefined) {
    return unknownValue(`the namespace ${show(name)}, which is not in the input`);
  }
  const object = toCelObject(
    storedObject(namespace, cluster.catalog.find('v1', 'Namespace'), cluster),
  );
  markUnknown(object, ['status']);
  return object;
}
