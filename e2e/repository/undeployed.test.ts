import { expect, test } from '@jest/globals';
import {
  deployment,
  fluxKustomization,
  service,
  validateRepository,
} from '../support/repositories.ts';

const APP = {
  'app/kustomization.yaml': 'resources: [service.yaml]\n',
  'app/service.yaml': service('app'),
};
const FAULTY = service('app', 70000);
const WITHOUT_SELECTOR = deployment('a').replace(/ {2}selector:\n.*\n/, '');
const CHAINSAW = 'apiVersion: chainsaw.kyverno.io/v1alpha1\nkind: Test\n';
const annotated = (annotation) =>
  `apiVersion: v1\nkind: Service\nmetadata:\n  name: app\n  annotations: {${annotation}}\nspec: {}\n`;

test.each([
  ['a folder of test data', { 'tests/data/a.yaml': FAULTY }, 'warning invalid'],
  ['a copy of a folder', { 'apps.bak/a.yaml': FAULTY }, 'warning invalid'],
  [
    'a kustomization that is to be copied',
    { 'hack/templates/new/kustomization.yaml': 'resources: [../base]\n' },
    'warning build-failed',
  ],
  ['a patch that nothing names', { 'app/patches/a.yaml': FAULTY }, 'warning skipped-leftover'],
  [
    'a patch that is far from any kustomization',
    { 'docs/a.yaml': WITHOUT_SELECTOR.replace(/ +image: .*/, '') },
    'warning skipped-leftover',
  ],
  [
    'a manifest that lacks only its selector',
    { 'docs/a.yaml': WITHOUT_SELECTOR },
    'error required',
  ],
  ["Helm's rendered output", { 'out/shop/templates/a.yaml': FAULTY }, 'error invalid'],
  ['an environment that is named test', { 'test/a.yaml': FAULTY }, 'error invalid'],
  [
    'a file in an archive that is no YAML',
    { 'archive/a.yaml': `${FAULTY}\ta: 1` },
    'warning bad-input',
  ],
  [
    "a test's neighbour",
    { 'e2e/chainsaw-test.yaml': CHAINSAW, 'e2e/a.yaml': FAULTY },
    'warning invalid',
  ],
  ['what KUTTL asserts', { 'e2e/01-assert.yaml': FAULTY }, 'warning invalid'],
  [
    'a kustomization beside a test',
    { 'app/chainsaw-test.yaml': CHAINSAW, 'app/service.yaml': FAULTY },
    'error invalid',
  ],
  [
    'what a Flux Kustomization in an archive names',
    {
      '.archive/ks.yaml': fluxKustomization('old', { path: './old' }),
      '.archive/old/kustomization.yaml': 'resources: [gone.yaml]\n',
    },
    'warning build-failed',
  ],
  [
    'an archive that Flux deploys',
    {
      'cluster/ks.yaml': fluxKustomization('old', { path: './archive' }),
      'archive/a.yaml': FAULTY,
    },
    'error invalid',
  ],
  [
    'a template of a kustomization',
    { 'new/kustomization.yaml': 'namespace: {{ name }}\n' },
    'warning not-built',
  ],
  [
    'a template of a reference',
    { 'new/kustomization.yaml': 'resources:\n- ${{ values.name }}.yaml\n' },
    'warning not-built',
  ],
  [
    'a template that Flux deploys',
    {
      'cluster/ks.yaml': fluxKustomization('new', { path: './new' }),
      'new/kustomization.yaml': 'namespace: {{ name }}\n',
    },
    'error build-failed',
  ],
  ...['$K8S_PORT', '<path:secret/data/a#port | jsonPath>', 'CHANGE_ME', '__PORT__'].map((text) => [
    `the placeholder ${text}`,
    { 'app/service.yaml': service('app', text) },
    'warning wrong-type',
  ]),
  ...[
    'kustomize.toolkit.fluxcd.io/ssa: Merge',
    'argocd.argoproj.io/sync-options: ServerSideApply=true',
  ].map((text) => [
    `part of an object, with ${text}`,
    { 'app/service.yaml': annotated(text) },
    'warning required',
  ]),
  ['part of an object, with neither', { 'app/service.yaml': annotated('a: b') }, 'error required'],
])('%s', (_, files, expected) => {
  const { status, findings } = validateRepository({ ...APP, ...files });
  expect(findings.map((finding) => finding.replace(/^\S+ /, ''))).toEqual([expected]);
  expect(status).toBe(expected.startsWith('error') ? 1 : 0);
});
