import type { ValueMap } from '../../value/index.ts';

/**
 * The smallest CRD that can store an inventory, for a cluster that has none. It has kpt's names and
 * subresource, so kpt can put its own, which also has a schema, in its place.
 */
export const RESOURCE_GROUP_DEFINITION: ValueMap = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'resourcegroups.kpt.dev' },
  spec: {
    group: 'kpt.dev',
    names: { kind: 'ResourceGroup', plural: 'resourcegroups' },
    scope: 'Namespaced',
    versions: [
      {
        name: 'v1alpha1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        },
      },
    ],
  },
};
