import { expect, test } from '@jest/globals';
import { deployment, service, validateRepository } from '../support/repositories.ts';

const BASE = {
  'base/kustomization.yaml': 'resources: [app.yaml, service.yaml]\n',
  'base/app.yaml': deployment('app'),
  'base/service.yaml': service('app'),
  'dev/kustomization.yaml': 'resources: [../base]\n',
};
const PATCH = 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app\nspec:\n';
const prod = (rest, files = {}) =>
  validateRepository({
    ...BASE,
    'prod/kustomization.yaml': `resources: [../base]\n${rest}`,
    ...files,
  });

test('bases and patches are judged only through their builds', () => {
  const { status, stdout, stderr } = prod('patches:\n- path: p.yaml\n', {
    'prod/p.yaml': `${PATCH}  replicas: 2\n`,
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  expect(stderr).toBe(
    '4 resources: 4 valid, 0 invalid, 0 skipped; 2 builds: 2 built, 0 failed, 0 not built\n',
  );
});

test('a fault in a base is given once, with its builds', () => {
  const { findings, stdout } = prod('namePrefix: prod-\n', {
    'base/app.yaml': deployment('app', 'imagePullPolicy: Often\n'),
  });
  expect(findings).toEqual(['base/app.yaml:15 error not-supported']);
  expect(stdout).toContain('(in dev, prod)');
});

test.each([
  ['a patch', 'patches:\n- path: p.yaml\n', 'prod/p.yaml:6 error wrong-type'],
  [
    'an inline patch',
    `patches:\n- patch: |\n${`${PATCH}  replica: 2`.replace(/^/gm, '    ')}\n`,
    'prod/kustomization.yaml:9 error unknown-field',
  ],
  [
    'a JSON patch',
    'patches:\n- target: {kind: Service}\n  patch: |\n    - op: replace\n      path: /spec/ports/0/port\n      value: 70000\n',
    'prod/kustomization.yaml:7 error invalid',
  ],
  [
    'a removal',
    'patches:\n- target: {kind: Deployment}\n  patch: |\n    - op: remove\n      path: /spec/template/spec/containers/0/image\n',
    'prod/kustomization.yaml:5 error required',
  ],
  ['a prefix', `namePrefix: ${'x'.repeat(61)}\n`, /^prod\/kustomization.yaml:2 error/],
  ['a namespace', 'namespace: Prod\n', 'prod/kustomization.yaml:2 error invalid'],
  ['a label', 'labels:\n- pairs:\n    team: a b\n', 'prod/kustomization.yaml:4 error invalid'],
  [
    'a generator',
    'configMapGenerator:\n- name: c\n  literals:\n  - a=1\n  - b c=2\n',
    'prod/kustomization.yaml:6 error invalid',
  ],
  ['a missing file', 'patches:\n- path: q.yaml\n', 'prod/kustomization.yaml:3 error build-failed'],
  [
    'a patch for nothing',
    'patches:\n- path: other.yaml\n',
    'prod/kustomization.yaml:3 error build-failed',
  ],
  [
    'a generator that has nothing to merge into',
    'configMapGenerator:\n- name: a\n- name: b\n  behavior: merge\n',
    'prod/kustomization.yaml:4 error build-failed',
  ],
  ['an unknown setting', 'namspace: a\n', 'prod/kustomization.yaml:2 error build-failed'],
])('the fault of %s is found at its source', (_, rest, expected) => {
  const { status, findings } = prod(rest, {
    'prod/p.yaml': `${PATCH}  replicas: many\n`,
    'prod/other.yaml': PATCH.replace('app\n', 'gone\n'),
  });
  const errors = new Set(findings.filter((finding) => finding.includes(' error ')));
  expect([...errors]).toEqual([expect.stringMatching(expected)]);
  expect(status).toBe(1);
});

test.each([
  [`${service('app')}  type: NodePort\n  type: NodePort\n`, 'base/service.yaml:9'],
  [`${service('app')}\ttype: NodePort\n`, 'base/service.yaml:8'],
])('a file that kustomize cannot read is named, with the line', (text, place) => {
  expect(prod('', { 'base/service.yaml': text }).findings).toEqual([`${place} error build-failed`]);
});

test('a leftover patch draws warnings at most', () => {
  const { status, findings } = prod('', { 'prod/old.yaml': `${PATCH}  replicas: 2\n` });
  expect(findings).toEqual(['prod/old.yaml:1 warning skipped-leftover']);
  expect(status).toBe(0);
});

test('a build that takes too long is not built', () => {
  const { stdout } = validateRepository(BASE, '--build-timeout', '0.001');
  expect(stdout).toContain('not built: it did not finish in 0.001 s');
});

test("a failure shows none of a Secret's values", () => {
  const patch = 'apiVersion: v1\nkind: Secret\nstringData: {a: hunter2}';
  for (const rest of [
    `patches:\n- patch: ${JSON.stringify(patch)}\n`,
    'secretGenerator:\n- name: s\n  literals: [a=hunter2, hunter2]\n',
    'secretGenerator:\n- name: s\n  literals: [a=hunter2, a=hunter2]\n',
  ]) {
    const { stdout, status } = prod(rest);
    expect(status).toBe(1);
    expect(stdout).not.toContain('hunter2');
  }
});

test("one build's CRD serves another", () => {
  const { findings } = prod('', {
    'operator/kustomization.yaml': 'resources: [crd.yaml]\n',
    'operator/crd.yaml': `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`,
    'base/service.yaml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nsize: 1\n',
  });
  expect(findings).toEqual(['base/service.yaml:4 error unknown-field']);
});

test('a loose file of an unknown kind with no spec may be for another tool', () => {
  const audit = 'apiVersion: example.com/v1\nkind: Audit\nmetadata: {name: a, created: today}\n';
  const { findings } = validateRepository({
    'a/kustomization.yaml': 'resources: [service.yaml]\n',
    'a/service.yaml': service('a'),
    'notes/audit.yaml': audit,
    'other/audit.yaml': `${audit}spec: {}\n`,
  });
  expect(findings).toEqual([
    'notes/audit.yaml:3 warning unknown-field',
    'other/audit.yaml:3 error unknown-field',
  ]);
});

test('a file that nothing names may be a leftover, where its neighbours are named from afar', () => {
  const partial = 'apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {}\n';
  const { findings } = validateRepository({
    'apps/prod/kustomization.yaml': 'resources: [../web/web.yaml]\n',
    'apps/web/web.yaml': service('web'),
    'apps/web/demo.yaml': partial,
    'apps/old/demo.yaml': partial,
    'tools/debug.yaml': partial,
  });
  expect(findings).toEqual([
    'apps/old/demo.yaml:1 warning skipped-leftover',
    'apps/web/demo.yaml:1 warning skipped-leftover',
    'tools/debug.yaml:4 error required',
  ]);
});

test('what operator-sdk makes a bundle from may be incomplete', () => {
  const { findings } = validateRepository({
    'config/manifests/kustomization.yaml': 'resources: [a.yaml]\n',
    'config/manifests/a.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {}\n',
  });
  expect(findings).toEqual(['config/manifests/a.yaml:4 warning required']);
});

test('a listed file that is no resource is named', () => {
  const { stdout } = validateRepository({
    'kustomization.yaml': 'resources: [notes.yaml]\n',
    'notes.yaml': 'to be written\n',
  });
  expect(stdout).toMatch(/^kustomization.yaml:1: error: notes.yaml holds a document that is no /);
});

test("a Component's fault is given once, in plain words", () => {
  const overlay = 'resources: [../base]\ncomponents: [../extra]\n';
  const { stdout } = validateRepository({
    ...BASE,
    'dev/kustomization.yaml': overlay,
    'prod/kustomization.yaml': overlay,
    'extra/kustomization.yaml': 'kind: Component\nsecretGenerator:\n- {name: a, behavior: merge}\n',
  });
  expect(stdout).toBe(
    'extra/kustomization.yaml:3: error: there is no Secret "a" for its generator to merge into or replace (in dev, prod) [build-failed]\n',
  );
});

test('of many warnings with one code, the first are listed and the rest are counted', () => {
  const twins = Array.from({ length: 14 }, (_, n) => [`releases/${n}.yaml`, service('app')]);
  const { findings, stdout } = prod('', Object.fromEntries(twins));
  expect(findings).toHaveLength(10);
  expect(stdout).toMatch(/^info: 3 more warnings with this code.*\[duplicate-resource\]$/m);
});
