import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { folderWith } from '../../test/support/folders.ts';
import { kubernetesTool } from '../support/api-server.ts';
import { fluxKustomization, service, validateRepository } from '../support/repositories.ts';

const { PATH } = process.env;
afterEach(() => {
  process.env.PATH = PATH;
});

/** Validates with the real kustomize, and counts how often that is started. */
function validateCounting(files) {
  const bin = folderWith({
    kustomize: `#!/bin/sh\necho >> "$0.runs"\nexec ${kubernetesTool('kustomize')} "$@"\n`,
  });
  chmodSync(join(bin, 'kustomize'), 0o755);
  process.env.PATH = bin + delimiter + PATH;
  const outcome = validateRepository(files);
  return { ...outcome, runs: readFileSync(join(bin, 'kustomize.runs')).length };
}

const app = (name, text = service('app'), more = '') => ({
  [`${name}/kustomization.yaml`]: `resources: [app.yaml]\n${more}`,
  [`${name}/app.yaml`]: text,
});

test('small builds share a run, even with objects of one name, and keep their own findings', () => {
  const { findings, stdout, stderr, runs } = validateCounting({
    ...app('a'),
    ...app('b', service('app', 70000)),
    ...app('c'),
  });
  expect(runs).toBe(1);
  expect(findings).toEqual(['b/app.yaml:7 error invalid']);
  expect(stdout).toContain('(in b)');
  expect(stderr).toContain('3 resources: 2 valid, 1 invalid, 0 skipped; 3 builds: 3 built');
});

test('a build that fails takes no other with it', () => {
  const unmatched = `patches: [{patch: ${JSON.stringify(service('other'))}}]`;
  const { findings, stderr } = validateCounting({
    ...app('a'),
    ...app('b', service('app'), unmatched),
  });
  expect(findings).toEqual(['b/kustomization.yaml:2 error build-failed']);
  expect(stderr).toContain('1 valid, 0 invalid, 0 skipped; 2 builds: 1 built, 1 failed');
});

test("Flux's edits apply within a batch", () => {
  const patch = '- {op: replace, path: /spec/ports/0/port, value: 70000}';
  const { stdout, runs } = validateCounting({
    'cluster/a.yaml': fluxKustomization('a', { path: './a', targetNamespace: 'one' }),
    'cluster/b.yaml': fluxKustomization('b', {
      path: './b',
      patches: [{ patch, target: { kind: 'Service' } }],
    }),
    ...app('a', service('app', 0)),
    ...app('b'),
  });
  expect(runs).toBe(1);
  expect(stdout).toMatch(/^a\/app.yaml:7: error: Service\/one\/app /m);
  expect(stdout).toMatch(/^cluster\/b.yaml:\d+: error: Service\/app .*70000/m);
});

const BINDING = `apiVersion: v1
kind: ServiceAccount
metadata: {name: robot}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: robot}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: robot}]
`;

test.each([
  ['a prefix', service('app'), 'namePrefix: x-'],
  ['a hash', service('app'), 'configMapGenerator: [{name: a, literals: [a=b]}]'],
  [
    'a patched name',
    service('app'),
    'patches: [{target: {kind: Service}, patch: "- {op: add, path: /metadata/name, value: b}"}]',
  ],
  ['a subject that follows its namespace', BINDING, 'namespace: shop'],
])('a build with %s runs by itself', (_, text, more) => {
  const outcome = validateCounting({ ...app('a'), ...app('b'), ...app('c', text, more) });
  expect(outcome).toMatchObject({ findings: [], runs: 2 });
});
