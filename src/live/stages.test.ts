import { expect, test } from '@jest/globals';
import { inStages } from './stages.ts';

const ref = (apiVersion, kind, name) => ({ apiVersion, kind, name, namespace: '' });
const crd = (name) => ref('apiextensions.k8s.io/v1', 'CustomResourceDefinition', name);

test('a CRD goes before its objects, and any other still goes before the workloads', () => {
  const refs = [
    ref('apps/v1', 'Deployment', 'operator'),
    ref('a.example.com/v1', 'Widget', 'widget'),
    ref('v1', 'ConfigMap', 'settings'),
    crd('gadgets.b.example.com'),
    crd('widgets.a.example.com'),
    ref('v1', 'Namespace', 'team'),
  ];
  expect(inStages(refs, (own) => own).map((stage) => stage.map(({ name }) => name))).toEqual([
    ['widgets.a.example.com', 'team'],
    ['settings', 'gadgets.b.example.com'],
    ['operator', 'widget'],
  ]);
});
