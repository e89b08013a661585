import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { folderWith } from '../../test/support/folders.ts';
import { preapply, run } from '../../test/support/process.ts';
import { kubernetesTool } from '../support/api-server.ts';
import {
  definition,
  deployment,
  folderOf,
  LiveCluster,
  manifest,
} from '../support/live-cluster.ts';

const cluster = new LiveCluster();
const SERVER_SIDE = 'apply --server-side --field-manager=ci';
const configMap = (data, metadata) => manifest('v1 ConfigMap', 'x', { data }, metadata);
const service = (spec) => manifest('v1 Service', 'x', { spec });
const takeOver = (objects, ...flags) =>
  cluster.live('take-over', folderOf(...objects), '--manager', 'ci', ...flags);
const entriesOf = (name) => cluster.get(name).metadata.managedFields;
const managersOf = (name) => entriesOf(name).map(({ manager }) => manager);

/** Takes over, applies server-side, and gives what the takeover said. */
async function migrate(...objects) {
  const { status, stderr } = await takeOver(objects);
  expect({ status, stderr }).toMatchObject({ status: 0 });
  cluster.kubectl(SERVER_SIDE, ...objects);
  return stderr;
}

function kubectlEdit(name, substitution) {
  const KUBE_EDITOR = join(
    folderWith({ editor: `#!/bin/sh\nsed -i.bak '${substitution}' "$1"` }),
    'editor',
  );
  chmodSync(KUBE_EDITOR, 0o755);
  const args = ['--kubeconfig', cluster.server.kubeconfig, '-n', cluster.namespace, 'edit', name];
  return run(kubernetesTool('kubectl'), args, {
    env: { ...process.env, KUBE_EDITOR, HOME: folderWith() },
  });
}

test("after a takeover, the apply removes kubectl's leftovers and spares the rest", async () => {
  const env = (...names) => names.map((name) => ({ name, value: 'v' }));
  const secret = (data) => manifest('v1 Secret', 'x', { data });
  cluster.kubectl('create', deployment('web', { env: env('CREATED') }, { replicas: 2 }));
  cluster.kubectl(
    'apply',
    deployment('web', { env: env('CREATED', 'APPLIED') }, { replicas: 2 }),
    secret({ a: 'YQ==' }),
  );
  expect(kubectlEdit('deployment/web', 's/image: nginx:1.27/image: nginx:1.28/').status).toBe(0);
  cluster.kubectl('label deployment/web team=a');
  cluster.patch('deployment/web', { spec: { minReadySeconds: 5 } });
  cluster.patch(
    'deployment/web',
    { spec: { replicas: 5 } },
    '--subresource=scale',
    '--field-manager=hpa',
  );
  cluster.patch('deployment/web', { status: { observedGeneration: 1 } }, '--subresource=status');
  cluster.kubectl('rollout restart deployment/web');
  cluster.patch('secret/x', { data: { byHand: 'Yg==' } });

  const wanted = [deployment('web', { image: 'nginx:1.29' }), secret({ a: 'Yw==' })];
  expect(cluster.tryKubectl(`${SERVER_SIDE} --dry-run=server`, ...wanted).stderr).toContain(
    'conflict',
  );
  const forced = cluster.kubectl(
    `${SERVER_SIDE} --dry-run=server --force-conflicts -o json`,
    wanted[0],
  );
  expect(JSON.parse(forced).spec.minReadySeconds).toBe(5);

  const before = cluster.get('deployment/web');
  const preview = await takeOver(wanted, '--dry-run');
  const lost = [...preview.stdout.matchAll(/removes or resets (\S+)/g)].map(([, field]) =>
    field.split('.').at(-1),
  );
  expect(lost.map(String).sort()).toEqual([
    'env[name=APPLIED]',
    'env[name=CREATED]',
    'minReadySeconds',
    'team',
  ]);
  expect(cluster.get('deployment/web')).toEqual(before);

  expect((await takeOver(wanted)).stderr).toContain('2 taken-over');
  const taken = cluster.get('deployment/web');
  expect([taken.spec, taken.metadata.generation]).toEqual([
    before.spec,
    before.metadata.generation,
  ]);
  expect((await takeOver(wanted)).stderr).toContain('2 unchanged');
  expect(cluster.writes).toEqual([]);

  cluster.kubectl(SERVER_SIDE, ...wanted);
  const { metadata, spec } = cluster.get('deployment/web');
  const [{ image, env: left }] = spec.template.spec.containers;
  expect([image, left, metadata.labels, metadata.annotations, spec.minReadySeconds]).toEqual([
    'nginx:1.29',
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
  expect([spec.replicas, spec.template.metadata]).toEqual([5, before.spec.template.metadata]);
  expect(managersOf('deployment/web').sort()).toEqual([
    'ci',
    'hpa',
    'kubectl-patch',
    'kubectl-rollout',
  ]);
  expect(cluster.get('secret/x').data).toEqual({ a: 'Yw==', byHand: 'Yg==' });
});

const budget = (spec) => manifest('policy/v1 PodDisruptionBudget', 'x', { spec });
test.each([
  ['a budget that changes its bound', budget({ minAvailable: 1 }), budget({ maxUnavailable: 1 })],
  [
    'a renumbered port',
    service({ ports: [{ name: 'a', port: 80 }] }),
    service({ ports: [{ name: 'a', port: 81 }] }),
  ],
  [
    'a change to Recreate',
    deployment('x'),
    deployment('x', {}, { strategy: { type: 'Recreate' } }),
  ],
])('%s is invalid before a takeover and valid after', async (_, before, after) => {
  cluster.kubectl('apply', before);
  expect(cluster.tryKubectl(`${SERVER_SIDE} --force-conflicts`, after).stderr).toContain(
    'is invalid',
  );
  await migrate(after);
});

describe('what the manifest lacks', () => {
  test('held-back and allocated fields survive the apply', async () => {
    const storage = { accessModes: ['ReadWriteOnce'] };
    const claim = (more) =>
      manifest('v1 PersistentVolumeClaim', 'x', {
        spec: { ...storage, resources: { requests: { storage: '1Gi' } }, ...more },
      });
    const volume = manifest('v1 PersistentVolume', 'x', {
      spec: { ...storage, capacity: { storage: '1Gi' }, hostPath: { path: '/x' } },
    });
    const owned = {
      finalizers: ['example.com/a'],
      ownerReferences: [{ apiVersion: 'v1', kind: 'Pod', name: 'p', uid: '1' }],
    };
    const nodePort = service({ type: 'NodePort', ports: [{ port: 80 }] });
    cluster.kubectl(
      'apply',
      claim({ volumeName: 'x', storageClassName: 'fast' }),
      volume,
      configMap({}, owned),
      nodePort,
      deployment('x', {}, { replicas: 5 }),
      manifest('v1 Secret', 'x', { type: 'example.com/t' }),
    );
    cluster.patch('pv/x', { spec: { claimRef: { name: 'x', namespace: 'y' } } });
    const state = () =>
      cluster
        .get('pvc/x pv/x configmap/x service/x deployment/x secret/x')
        .items.map(({ spec, type, metadata }) => [
          spec,
          type,
          metadata.finalizers,
          metadata.ownerReferences,
        ]);
    const before = state();
    await migrate(
      claim({}),
      volume,
      configMap({}),
      nodePort,
      deployment('x'),
      manifest('v1 Secret', 'x'),
    );
    expect(state()).toEqual(before);
  });

  test('a default that depends on history changes, as announced', async () => {
    cluster.kubectl('apply', deployment('x', { image: 'nginx:latest' }));
    cluster.kubectl('apply', deployment('x'));
    expect(await migrate(deployment('x'))).toMatch(
      /removes or resets \S+imagePullPolicy .* changes the template/,
    );
    expect(cluster.get('deployment/x').spec.template.spec.containers[0].imagePullPolicy).toBe(
      'IfNotPresent',
    );
  });

  test("a Service's type that was set by hand is reset, unless it is kept", async () => {
    const plain = service({ ports: [{ port: 80 }] });
    cluster.kubectl('apply', plain);
    cluster.patch('service/x', { spec: { type: 'LoadBalancer' } });
    await takeOver([plain], '--keep', 'spec.type');
    cluster.kubectl(SERVER_SIDE, plain);
    expect(cluster.get('service/x').spec.type).toBe('LoadBalancer');
    expect(await migrate(plain)).toContain('removes or resets spec.type');
    expect(cluster.get('service/x').spec.type).toBe('ClusterIP');
  });

  test("a co-owned field stays, and a list's item takes a guest's field along", async () => {
    const withSidecar = deployment('x');
    withSidecar.spec.template.spec.containers.push({ name: 'side', image: 's' });
    cluster.kubectl('apply', configMap({ a: '1', b: '2' }), withSidecar);
    cluster.kubectl('apply --server-side --field-manager=other', configMap({ b: '2' }));
    cluster.kubectl('set env deployment/x -c side A=1 --field-manager=injector');
    const said = await migrate(configMap({ a: '1' }), deployment('x'));
    expect(said).toMatch(/containers\[name=side\] .* fields of injector/);
    expect(said).not.toContain('data.b');
    expect(cluster.get('configmap/x').data).toEqual({ a: '1', b: '2' });
    expect(cluster.get('deployment/x').spec.template.spec.containers).toHaveLength(1);
  });

  test('the hazards that it warns of are real', async () => {
    const repeated = deployment('twice', { env: [{ name: 'A' }, { name: 'A' }] });
    const scaled = deployment('scaled', {}, { replicas: 2 });
    const secret = (stringData) => manifest('v1 Secret', 'x', { stringData });
    cluster.kubectl('create', repeated, scaled, secret({ a: '1', b: '2' }));
    cluster.kubectl('scale deployment/scaled --replicas=5');
    const { stderr } = await takeOver([repeated, scaled, secret({ a: '1', b: '2' })]);
    for (const code of ['duplicate-env', 'scaled-elsewhere', 'string-data']) {
      expect(stderr).toContain(code);
    }
    expect(cluster.tryKubectl(SERVER_SIDE, repeated).stderr).toContain('duplicate entries');
    expect(cluster.tryKubectl(SERVER_SIDE, scaled).stderr).toContain('conflict');
    cluster.kubectl(SERVER_SIDE, secret({ a: '1', b: '2' }));
    cluster.kubectl(SERVER_SIDE, secret({ a: '1' }));
    expect(cluster.get('secret/x').data).toHaveProperty('b');
  });
});

describe('the patch', () => {
  test('is planned anew when another manager writes first', async () => {
    cluster.kubectl('apply', configMap({ a: '1' }));
    cluster.onRequest = ({ method }) =>
      method === 'PATCH' &&
      cluster.writes.length === 1 &&
      cluster.patch('configmap/x', { data: { b: '2' } }, '--field-manager=other');
    await takeOver([configMap({ a: '1' })]);
    expect([cluster.writes.length, managersOf('configmap/x')]).toEqual([2, ['ci', 'other']]);
  });

  test('keeps keys with markup, and can be repeated after another client-side apply', async () => {
    const mounted = (mountPath) =>
      deployment(
        'x',
        { volumeMounts: [{ name: 'v', mountPath }] },
        {},
        { volumes: [{ name: 'v' }] },
      );
    for (const path of ['/a<&b', '/c>d']) {
      cluster.kubectl('apply', mounted(path));
      await migrate(mounted('/e'));
      expect(
        cluster.get('deployment/x').spec.template.spec.containers[0].volumeMounts,
      ).toHaveLength(1);
    }
  });

  test('leaves kubectl-last-applied, an absent object and one without owners alone', async () => {
    const [wiped, absent] = ['wiped', 'absent'].map((name) =>
      manifest('v1 ConfigMap', name, { data: { a: '1' } }),
    );
    cluster.kubectl('apply', configMap({ a: '1' }), wiped);
    cluster.kubectl('apply --server-side', configMap({ a: '1' }));
    cluster.patch('configmap/wiped', { metadata: { managedFields: [{}] } });
    expect((await takeOver([configMap({ a: '1' }), wiped, absent])).stderr).toMatch(
      /has no owners[^]*1 absent, 2 unchanged/,
    );
    expect(cluster.writes).toEqual([]);
    cluster.kubectl(SERVER_SIDE, { ...wiped, data: {} });
    await takeOver([wiped], '--from', 'before-first-apply');
    expect(managersOf('configmap/wiped')).toEqual(['ci']);
  });

  test('is tried first, since the server drops an entry at a removed version', async () => {
    const thing = (version, name, spec) => manifest(`example.com/${version} Thing`, name, { spec });
    await cluster.live('apply', folderOf(definition('Thing', {}, ['v1', 'v1beta1'])));
    cluster.kubectl(
      'create',
      ...['mixed', 'saved'].map((name) => thing('v1beta1', name, { old: 1 })),
    );
    cluster.patch('things.v1.example.com/mixed', { spec: { newer: 1 } });
    expect(await migrate(thing('v1', 'mixed', { a: 1 }))).toContain('other-api-version');
    expect(cluster.get('things.v1.example.com/mixed').spec).toEqual({ a: 1, old: 1 });

    await cluster.live('apply', folderOf(definition('Thing')));
    const dropped = await takeOver([thing('v1', 'saved', { a: 1 })]);
    expect(dropped).toMatchObject({ status: 1, stderr: expect.stringContaining('does not store') });
    await takeOver([thing('v1', 'saved', { a: 1 })], '--across-versions');
    cluster.kubectl(SERVER_SIDE, thing('v1', 'saved', { a: 1 }));
    expect(cluster.get('things.v1.example.com/saved').spec).toEqual({ a: 1 });
  });

  test('also comes from the function, by way of a snapshot and a plan', async () => {
    cluster.kubectl('apply', configMap({ a: '1', b: '2' }));
    const folder = folderOf(configMap({ a: '3' }));
    const work = folderWith({
      's.yaml': (await cluster.live('snapshot', folder, '--manager', 'ci')).stdout,
    });
    const { stdout } = preapply([
      'eval',
      'rewrite-managed-fields',
      folder,
      '--fn-config',
      join(work, 's.yaml'),
      '-o',
      'unwrap',
    ]);
    writeFileSync(join(work, 'plan.yaml'), stdout);
    expect((await cluster.live('apply', join(work, 'plan.yaml'))).stderr).toContain('1 updated');
    cluster.kubectl(SERVER_SIDE, configMap({ a: '3' }));
    expect(cluster.get('configmap/x').data).toEqual({ a: '3' });
  });
});

describe('managedFields in a manifest', () => {
  const rewritten = (object, ...config) =>
    parse(
      preapply(['eval', 'rewrite-managed-fields', '-', '-o', 'unwrap', '--', ...config], {
        input: JSON.stringify(object),
      }).stdout,
    );

  test('are refused by an apply until they are stripped, and stored by a replace', () => {
    cluster.kubectl('create', configMap({ a: '1' }));
    expect(cluster.tryKubectl(SERVER_SIDE, cluster.get('configmap/x')).stderr).toContain(
      'must be nil',
    );
    cluster.kubectl('replace', rewritten(cluster.get('configmap/x'), 'manager=ci'));
    expect(entriesOf('configmap/x')).toMatchObject([{ manager: 'ci', operation: 'Apply' }]);
    expect(
      cluster.tryKubectl(SERVER_SIDE, rewritten(cluster.get('configmap/x'), 'mode=strip')).status,
    ).toBe(0);
  });

  test.each([
    { operation: 'Patch' },
    { fieldsType: null },
    { apiVersion: null },
    { fieldsV1: { data: {} } },
  ])('with %j are ignored by the server without a word, so the function refuses them', (fault) => {
    cluster.kubectl('create', configMap({ a: '1' }));
    const live = cluster.get('configmap/x');
    const managedFields = [{ ...live.metadata.managedFields[0], manager: 'renamed', ...fault }];
    cluster.patch('configmap/x', { metadata: { managedFields } });
    expect(managersOf('configmap/x')).toEqual(['kubectl-create']);
    const input = JSON.stringify(configMap({}, { managedFields }));
    expect(
      preapply(['eval', 'rewrite-managed-fields', '-', '--', 'manager=ci'], { input }).status,
    ).toBe(1);
  });
});
