import { expect, test } from '@jest/globals';
import { Resource } from '../../krm/index.ts';
import { SchemaCatalog } from '../../kube/index.ts';
import { explainUnknownKind } from './explain.ts';

const explain = (apiVersion, kind, catalog = new SchemaCatalog()) =>
  explainUnknownKind(new Resource({ apiVersion, kind }), catalog);

test.each([
  ['networking.k8.io/v1', 'Ingress', 'unknown-kind'],
  ['networking.k8s.com/v1', 'NetworkPolicy', 'unknown-kind'],
  ['rbac.authorisation.k8s.io/v1', 'Role', 'unknown-kind'],
  ['rbac.k8s.io/v1', 'Role', 'unknown-kind'],
  ['networking.gke.io/v1', 'ManagedCertificate', 'skipped-no-schema'],
  ['networking.x-k8s.io/v1', 'Ingress', 'skipped-no-schema'],
  ['serving.knative.dev/v1', 'Service', 'skipped-no-schema'],
  ['apps.io/v1', 'Deployment', 'skipped-no-schema'],
])('%s %s is %s', (apiVersion, kind, code) => {
  expect(explain(apiVersion, kind).code).toBe(code);
});

test('among many unknown kinds the search for suggestions ends, and the verdicts stay', () => {
  const numbers = Array.from({ length: 100 }, (_, n) => n);
  const documents = numbers.map((n) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: {
      group: 'example.com',
      names: { kind: `Widget${n}` },
      versions: [{ name: 'v1', served: true }],
    },
  }));
  const catalog = new SchemaCatalog({ documents });
  const messages = numbers.map((n) => explain('example.com/v1', `Wodget${n}`, catalog).message);
  expect(messages.filter((message) => message.includes('did you mean'))).toHaveLength(20);
  expect(explain('example.com/v1', 'widget7', catalog)).toMatchObject({
    code: 'unknown-kind',
    message: expect.stringContaining('did you mean "Widget7"'),
  });
});
