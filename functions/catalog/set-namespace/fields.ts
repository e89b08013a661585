import type { Resource } from '../../../src/krm/index.ts';
import { child, isMap, listOf, type Path, type Value } from '../../../src/value/index.ts';
import { scopeOf } from '../common/identity.ts';
import type { Behaviour } from './releases.ts';

export const NAME: Path = ['metadata', 'name'];
export const NAMESPACE: Path = ['metadata', 'namespace'];

/** The kinds that refer to a Service, with their group and where the reference is. */
const SERVICE_REFERENCES = new Map([
  ['APIService', { group: 'apiregistration.k8s.io', path: ['spec', 'service'] }],
  [
    'CustomResourceDefinition',
    {
      group: 'apiextensions.k8s.io',
      path: ['spec', 'conversion', 'webhook', 'clientConfig', 'service'],
    },
  ],
]);

/** The fields of an item that hold a namespace, or should. `accounts` names the ServiceAccounts. */
export function namespaceFields(
  item: Resource,
  behaviour: Behaviour,
  accounts: ReadonlySet<string>,
): Path[] {
  const fields = isNamespaced(item, behaviour) ? [NAMESPACE] : [];
  const { kind } = item;
  if (kind === 'Namespace' && (behaviour.isKustomize || item.apiVersion === 'v1')) {
    return [...fields, NAME];
  }
  if (isBinding(item)) {
    if (behaviour.subjects === 'in-cluster-bindings' && fields.length > 0) return fields;
    const subjects = listOf(item.value.subjects).flatMap((subject, index) =>
      follows(subject, behaviour, accounts) ? [['subjects', index, 'namespace']] : [],
    );
    return [...fields, ...subjects];
  }
  const service = SERVICE_REFERENCES.get(kind);
  if (service?.group !== item.group || !(behaviour.isKustomize || item.version === 'v1')) {
    return fields;
  }
  // Upstream invents the reference where there is none, which the API server then refuses.
  return isMap(item.get(service.path)) ? [...fields, [...service.path, 'namespace']] : fields;
}

export function isBinding({ kind }: Resource): boolean {
  return kind === 'RoleBinding' || kind === 'ClusterRoleBinding';
}

export function isNamespaced(item: Resource, { fills }: Behaviour): boolean {
  const hasNamespace = child(item.value.metadata, 'namespace') !== undefined;
  if (fills === 'none') return hasNamespace;
  const scope = scopeOf(item);
  if (scope !== 'unknown') return scope === 'namespaced';
  return hasNamespace || fills === 'all-but-known-cluster-scoped';
}

function follows(subject: Value, { subjects }: Behaviour, accounts: ReadonlySet<string>): boolean {
  if (subjects === 'namespaced' || subjects === 'in-cluster-bindings') {
    return typeof child(subject, 'namespace') === 'string';
  }
  const name = child(subject, 'name');
  if (name === 'default') return true;
  const isAccount = child(subject, 'kind') === 'ServiceAccount' && typeof name === 'string';
  return subjects === 'default-and-accounts' && isAccount && accounts.has(name);
}
