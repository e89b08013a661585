// What webhooks and admission policies share: which requests they see, and their names.
import { must } from '../../../../kube/index.ts';
import { listOf, textOf } from '../../../../value/index.ts';
import {
  fields,
  gated,
  labelSelector,
  list,
  maxItems,
  nonEmpty,
  onCreation,
  oneOf,
  preferably,
  qualifiedName,
  required,
  show,
  since,
  text,
  unique,
  wildcardAlone,
  type Fields,
  type Rule,
} from '../../vocabulary/index.ts';

/**
 * A list may not name a resource that a wildcard in it covers. The server's check depends on their
 * order.
 */
const withoutOverlap: Rule = (value, at) => {
  const resources = listOf(value).map(textOf);
  const earlier = new Set<string>();
  const lastPlain = resources.findLast((resource) => resource !== '' && !resource.includes('/'));
  resources.forEach((resource, index) => {
    const [, parent, sub] = /^([^/]*)\/(.*)$/s.exec(resource) ?? [];
    const isCovered =
      parent !== undefined && (earlier.has(`${parent}/*`) || earlier.has(`*/${sub}`));
    const coversOthers =
      resource === '*/*' ? resources.length > 1 : resource === '*' && lastPlain !== '*';
    if (isCovered || coversOthers) {
      at.fail('invalid', `${show(resource)} overlaps with another item of resources`, index);
    }
    earlier.add(resource);
  });
};

export const REQUEST_RULE: Fields = {
  operations: required(list(oneOf('CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*'), wildcardAlone)),
  apiGroups: required(wildcardAlone),
  apiVersions: required(list(nonEmpty(), wildcardAlone)),
  resources: required(list(nonEmpty(), withoutOverlap)),
  scope: oneOf('Cluster', 'Namespaced', '*'),
};

export const MATCHING: Fields = {
  matchPolicy: oneOf('Exact', 'Equivalent'),
  namespaceSelector: labelSelector,
  objectSelector: labelSelector,
};

const checkNotStatic = must(
  'not end in ".static.k8s.io", which is reserved for the server\'s own files',
  (name) => !name.endsWith('.static.k8s.io'),
);

export const UNRESERVED_NAME: Fields = {
  metadata: fields({
    name: gated(
      'ManifestBasedAdmissionControlConfig',
      onCreation(text(checkNotStatic)),
      since(36, preferably(checkNotStatic)),
    ),
  }),
};

export const failurePolicy = oneOf('Fail', 'Ignore');

export const matchConditions = list(
  fields({ name: required(qualifiedName), expression: required() }),
  unique('name'),
  maxItems(64),
);
