import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { folderWith } from '../../test/support/folders.ts';
import { CLI, output } from '../../test/support/process.ts';
import { kubernetesTool } from '../support/api-server.ts';
import { actionsOf, configMap, folderOf, LiveCluster } from '../support/live-cluster.ts';

const cluster = new LiveCluster();
const SETTINGS = `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  mode: raw # kpt-set: \${mode}
`;
const KPTFILE = `apiVersion: kpt.dev/v1
kind: Kptfile
metadata: {name: app}
pipeline:
  mutators:
  - image: gcr.io/kpt-fn/apply-setters:v0.2.0
    configMap: {mode: rendered}
`;

function piped(text, ...args) {
  const running = cluster.live(...args);
  running.child.stdin.end(text);
  return running;
}

async function expectRefused(running, status, words) {
  const done = await running;
  expect([done.status, cluster.writes]).toEqual([status, []]);
  expect(done.stderr).toMatch(words);
}

test.each([
  ['rendered', []],
  ['raw', ['--no-render']],
  ['given', ['--set', 'mode=given']],
])('a package below a plain folder gives the %s value', async (mode, flags) => {
  const folder = folderWith({ 'apps/one/Kptfile': KPTFILE, 'apps/one/settings.yaml': SETTINGS });
  expect(await cluster.live('apply', folder, ...flags)).toMatchObject({ status: 0 });
  expect(cluster.get('cm/settings').data).toEqual({ mode });
});

test('a validator of a package below a plain folder stops the run', () => {
  const Kptfile = `${KPTFILE}  validators:\n  - exec: preapply fn validate\n`;
  const folder = folderWith({
    'one/Kptfile': Kptfile,
    'one/settings.yaml': `${SETTINGS}typo: true\n`,
  });
  return expectRefused(cluster.live('apply', folder, '--allow-exec'), 1, /typo/);
});

describe('a kustomization', () => {
  const files = (name) => ({
    [`base/${name}`]: 'namePrefix: prod-\nresources: [settings.yaml]\n',
    'base/settings.yaml': SETTINGS,
  });

  test.each([
    ['kustomization.yaml', 'base'],
    ['kustomization.yml', '.'],
    ['Kustomization', '.'],
    ['kustomization.yaml', 'base/kustomization.yaml'],
  ])('named %s is refused at %s', (name, path) =>
    expectRefused(
      cluster.live('apply', join(folderWith(files(name)), path)),
      2,
      /kustomize build DIR \| preapply live plan -/,
    ),
  );

  test('is applied through a pipe, but an empty pipe is refused', async () => {
    const built = output(kubernetesTool('kustomize'), [
      'build',
      join(folderWith(files('kustomization.yaml')), 'base'),
    ]);
    expect(actionsOf(await piped(built, 'plan', '-'))).toEqual({
      'ConfigMap/prod-settings': 'created',
    });
    expect(actionsOf(await piped(built, 'apply', '-'))).toEqual({
      'ConfigMap/prod-settings': 'created',
    });
    await expectRefused(piped('', 'apply', '-'), 2, /did the command that made it fail/);
  });
});

test('a pipe that a path names is read like a file', () => {
  const script = '"$0" "$1" live plan --kubeconfig "$2" <(echo "$3")';
  const args = [process.execPath, CLI, cluster.server.kubeconfig, JSON.stringify(configMap('x'))];
  expect(output('bash', ['-c', script, ...args])).toContain('ConfigMap/default/x created');
});

test('a document that SOPS has encrypted stops the run', () => {
  const encrypted = {
    ...configMap('x', { a: 'ENC[AES256_GCM,data:AA==]' }),
    sops: { mac: 'ENC[x]' },
  };
  return expectRefused(
    cluster.live('apply', folderOf(configMap('plain'), encrypted)),
    1,
    /encrypted with SOPS/,
  );
});

test('-n refuses a manifest in another namespace', async () => {
  const folder = folderOf(configMap('here'), configMap('there', {}, { namespace: 'default' }));
  await expectRefused(
    cluster.live('apply', folder, '-n', cluster.namespace),
    1,
    /there metadata.namespace: is not in test-/,
  );
});
