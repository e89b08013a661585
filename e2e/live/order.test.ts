// With the real controller manager. There are no nodes, so a test plays the kubelet's part.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { startPreapply } from '../../test/support/background.ts';
import { folderWith } from '../../test/support/folders.ts';
import {
  actionsOf,
  configMap,
  deployment,
  folderOf,
  LiveCluster,
  manifest,
} from '../support/live-cluster.ts';

const cluster = new LiveCluster(['--service-node-port-range=30000-30015']);
beforeAll(() => cluster.server.startControllers());

const apply = (objects, ...flags) => cluster.live('apply', folderOf(...objects), ...flags);
const dependingOn = (group, kind, name) => ({
  annotations: {
    'config.kubernetes.io/depends-on': `${group}/namespaces/${cluster.namespace}/${kind}/${name}`,
  },
});
const READY = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };

const isWatch = ({ url }) => url.includes('watch=true');

async function until(condition) {
  while (!condition()) await sleep(20);
}

/** Gives the first pod this status, as soon as a controller has made one. */
async function runPod(status) {
  for (;;) {
    const [pod] = cluster.get('pods').items;
    if (pod) return cluster.patch(`pod/${pod.metadata.name}`, { status }, '--subresource=status');
    await sleep(100);
  }
}

describe('--wait', () => {
  test('ends when the pods are ready', async () => {
    const running = apply([deployment('web'), configMap('x')], '--wait');
    await runPod(READY);
    expect((await running).status).toBe(0);
    expect(cluster.get('deployment/web').status.availableReplicas).toBe(1);
    const again = await apply([deployment('web')], '--wait');
    const reads = cluster.requests.filter(({ url }) => url.includes('/deployments'));
    expect([again.status, reads.length]).toEqual([0, 1]);
  });

  test('sends nothing while it watches, and one watch serves many namespaces', async () => {
    const names = [1, 2, 3, 4, 5].map((n) => `${cluster.namespace}-${n}`);
    const objects = names.flatMap((namespace) => [
      manifest('v1 Namespace', namespace),
      { ...deployment('web'), metadata: { name: 'web', namespace } },
    ]);
    const running = apply(objects, '--wait');
    await until(() => cluster.requests.some(isWatch));
    cluster.requests = [];
    await sleep(500);
    for (const name of names) cluster.kubectl(`scale -n ${name} deployment/web --replicas=0`);
    expect([(await running).status, cluster.requests]).toEqual([0, []]);
  });

  test('goes on after a watch that has expired, is cut off or is refused', async () => {
    const expired = { type: 'ERROR', object: { kind: 'Status', reason: 'Expired', code: 410 } };
    const endings = [
      (response) => response.writeHead(200).end(`${JSON.stringify(expired)}\n`),
      (response) => response.writeHead(200).write('{"type":', () => response.destroy()),
      (response) => response.writeHead(503).end(),
    ];
    cluster.onRequest = (request, response) => isWatch(request) && endings.shift()?.(response);
    const running = apply([deployment('web')], '--wait');
    await until(() => cluster.requests.filter(isWatch).length === 4);
    await runPod(READY);
    expect([(await running).status, cluster.requests.filter(isWatch).length]).toEqual([0, 4]);
  });

  test('reads once more before it gives up, in case a proxy has held the events back', async () => {
    cluster.onRequest = (request, response) =>
      isWatch(request) && response.writeHead(200).flushHeaders();
    const running = apply([deployment('web')], '--wait', '--timeout', '5');
    await until(() => cluster.requests.some(isWatch));
    await runPod(READY);
    expect((await running).status).toBe(0);
  });

  test.each(['get', 'get,list'])('polls for a user who may %s and not watch', async (verbs) => {
    const env = cluster.userWho(`create,patch,${verbs}`, 'deployments');
    const running = startPreapply(['live', 'apply', folderOf(deployment('web')), '--wait'], env);
    await until(() => cluster.exists('deployment/web'));
    await sleep(300);
    await runPod(READY);
    expect(await running).toMatchObject({ status: 0, stderr: '1 created\n' });
  });

  test('ends at Ctrl-C', async () => {
    const running = apply([deployment('web')], '--wait');
    await until(() => cluster.requests.some(isWatch));
    running.child.kill('SIGINT');
    expect((await running).status).toBe(130);
  });

  test('gives up after the timeout, with the reason', async () => {
    const { status, stderr } = await apply([deployment('web')], '--wait', '--timeout', '0.5');
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /Deployment\/web: it is not ready after 0.5 s: (0 of 1 pods|its controller)/,
    );
    expect((await apply([deployment('web')], '--wait', '--timeout', '0.1')).status).toBe(1);
  });

  test("ends at a failure, in the object's own words", async () => {
    const { status, stderr } = await apply(
      [deployment('web', {}, { progressDeadlineSeconds: 1 })],
      '--wait',
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /it has failed: ProgressDeadlineExceeded: ReplicaSet "web-\w+" has timed out/,
    );
  });

  test("ends at the crash of a StatefulSet's pod", async () => {
    const running = apply([{ ...deployment('db'), kind: 'StatefulSet' }], '--wait');
    const state = { waiting: { reason: 'CrashLoopBackOff' } };
    await runPod({
      phase: 'Running',
      containerStatuses: [
        { name: 'app', image: 'x', imageID: '', ready: false, restartCount: 3, state },
      ],
    });
    expect(await running).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('pod db-0: container app is in CrashLoopBackOff'),
    });
  });

  test('of a destroy ends when the Namespace is gone', async () => {
    const labels = { 'cli-utils.sigs.k8s.io/inventory-id': 'home' };
    const folder = folderOf(
      manifest('kpt.dev/v1alpha1 ResourceGroup', 'inventory', {}, { namespace: 'home', labels }),
      manifest('v1 Namespace', 'home'),
      { ...deployment('web'), metadata: { name: 'web', namespace: 'home' } },
      manifest(
        'v1 Service',
        'web',
        { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } },
        { namespace: 'home' },
      ),
    );
    expect((await cluster.live('apply', folder)).status).toBe(0);
    cluster.kubectl('wait -n home --for=create endpoints/web');
    const done = await cluster.live('destroy', folder, '--wait');
    expect([
      done.status,
      ...new Set(Object.values(actionsOf(done))),
      cluster.exists('ns/home'),
    ]).toEqual([0, 'deleted', false]);
  });
});

test('a Service gets the node port that it names, although others take all the rest', async () => {
  const service = (name, nodePort) =>
    manifest('v1 Service', name, { spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] } });
  const others = Array.from({ length: 15 }, (_, n) => service(`any-${n}`));
  const done = await apply([...others, service('fixed', 30007)], '--concurrency', '1');
  expect([done.status, done.stderr]).toEqual([0, '16 created\n']);
});

describe('depends-on', () => {
  test('holds an object back until the other is ready, and skips it otherwise', async () => {
    const objects = [
      configMap('after', {}, dependingOn('apps', 'Deployment', 'db')),
      deployment('db'),
      configMap('free'),
    ];
    const done = await apply(objects, '--timeout', '0.5');
    expect([done.status, actionsOf(done)]).toEqual([
      1,
      { 'ConfigMap/free': 'created', 'Deployment/db': 'created', 'ConfigMap/after': 'skipped' },
    ]);
    const running = apply(objects);
    await runPod(READY);
    expect(actionsOf(await running)['ConfigMap/after']).toBe('created');
  });

  test.each([
    ['b', /cycle of dependencies among ConfigMap/],
    ['elsewhere', /elsewhere is not among the manifests/],
    ['a/b', /is not GROUP/],
  ])('on %s ends the run before any write', async (name, words) => {
    const done = await apply([
      configMap('a', {}, dependingOn('', 'ConfigMap', name)),
      configMap('b', {}, dependingOn('', 'ConfigMap', 'a')),
      configMap('c'),
    ]);
    expect([done.status, cluster.writes]).toEqual([1, []]);
    expect(done.stderr).toMatch(words);
  });
});

describe('apply-time-mutation', () => {
  const taking = (kind, name, sourcePath, targetPath, token) => ({
    annotations: {
      'config.kubernetes.io/apply-time-mutation': JSON.stringify([
        { sourceRef: { kind, name, namespace: cluster.namespace }, sourcePath, targetPath, token },
      ]),
    },
  });
  const service = manifest('v1 Service', 'db', { spec: { ports: [{ name: 'sql', port: 5432 }] } });

  test('puts live values in, from a saved plan too, and then settles', async () => {
    const folder = folderOf(
      configMap(
        'x',
        { url: 'sql://${ip}/${ip}' },
        taking('Service', 'db', '$.spec.clusterIP', '$.data.url', '${ip}'),
      ),
      manifest(
        'v1 Secret',
        's',
        { stringData: { port: ':PORT' } },
        taking(
          'Service',
          'db',
          '$.spec.ports[?(@.name=="sql")].port',
          "$.stringData['port']",
          'PORT',
        ),
      ),
      service,
    );
    const file = join(folderWith(), 'plan.yaml');
    expect((await cluster.live('plan', folder, '-o', file)).status).toBe(0);
    expect((await cluster.live('apply', file)).status).toBe(0);
    const { clusterIP } = cluster.get('service/db').spec;
    expect([cluster.get('cm/x').data.url, atob(cluster.get('secret/s').data.port)]).toEqual([
      `sql://${clusterIP}/${clusterIP}`,
      ':5432',
    ]);
    expect([(await cluster.live('apply', folder)).stderr, cluster.writes]).toEqual([
      '3 unchanged\n',
      [],
    ]);
  });

  test('never sends the token when the value is missing', async () => {
    const objects = [
      configMap(
        'x',
        { ip: 'IP' },
        taking('Service', 'db', '$.status.loadBalancer.ingress[0].ip', '$.data.ip', 'IP'),
      ),
      service,
    ];
    expect((await cluster.live('plan', folderOf(...objects))).stdout).toContain(
      'does not have yet',
    );
    const done = await apply(objects);
    expect([done.status, cluster.exists('cm/x')]).toEqual([1, false]);
    expect(done.stderr).toContain('matches no field of Service');
  });

  test('a plan hides a value from a Secret in a list that others have added to', async () => {
    const version = (password) => [
      manifest('v1 Secret', 's', { stringData: { password } }),
      {
        ...deployment('web', { env: [{ name: 'P', value: '' }] }, { replicas: 0 }),
        metadata: {
          name: 'web',
          ...taking(
            'Secret',
            's',
            '$.data.password',
            '$.spec.template.spec.containers[0].env[0].value',
          ),
        },
      },
    ];
    await apply(version('hunter1'));
    const injected = {
      op: 'add',
      path: '/spec/template/spec/containers/0/env/0',
      value: { name: 'FIRST' },
    };
    cluster.patch('deployment/web', [injected], '--type=json');
    const { stdout } = await cluster.live('plan', folderOf(...version('hunter2')));
    expect(stdout).toContain('env[name=P].value');
    expect(stdout).not.toMatch(/hunter|aHVudGVy/);
  });

  test('a plan hides what is taken from a Secret', async () => {
    const secret = manifest('v1 Secret', 's', { stringData: { password: 'hunter2' } });
    const { stdout } = await cluster.live(
      'plan',
      folderOf(
        secret,
        configMap('x', { p: '' }, taking('Secret', 's', '$.data.password', '$.data.p')),
      ),
      '--verbose',
    );
    expect(stdout).toContain('+ data.p: (redacted');
    expect(stdout).not.toMatch(/hunter|aHVudGVy/);
  });
});
