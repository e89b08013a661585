import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { kubeconfigFor, serve, startPreapply } from './support/background.ts';
import { folderWith } from './support/folders.ts';

const resource = (name, kind) => ({ name, kind, namespaced: true, verbs: ['list', 'delete'] });
/** As a server without aggregated discovery gives it. */
const DISCOVERY = {
  '/api': { versions: ['v1'] },
  '/apis': { groups: [] },
  '/api/v1': {
    resources: [
      resource('configmaps', 'ConfigMap'),
      resource('secrets', 'Secret'),
      { name: 'namespaces', kind: 'Namespace', namespaced: false, verbs: [] },
    ],
  },
};

const isWrite = ({ method }) => method !== 'GET';

/** A server that has nothing and accepts every create, unless `handle` answers or gives 'hang'. */
async function fakeServer(handle?: (request) => unknown) {
  const requests = [];
  const { url, stop } = await serve(async (request, response) => {
    requests.push({ ...request, time: Date.now() });
    const usual = DISCOVERY[request.url]
      ? [200, DISCOVERY[request.url]]
      : isWrite(request)
        ? [201, JSON.parse(request.body)]
        : request.url.includes('limit=')
          ? [200, { items: [] }]
          : [404, {}];
    const answer = (await handle?.(request)) ?? usual;
    if (answer !== 'hang') response.writeHead(answer[0], answer[2]).end(JSON.stringify(answer[1]));
  });
  const kubeconfig = kubeconfigFor({ server: url });
  const live = (...args) => startPreapply(['live', ...args, '--kubeconfig', kubeconfig]);
  const writes = () => requests.filter(isWrite);
  return { url, stop, requests, writes, live };
}

const folderOf = (...objects) =>
  folderWith({ 'all.yaml': objects.map((one) => JSON.stringify(one)).join('\n---\n') });
const configMap = (name, namespace) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace },
});
const configMaps = (count) =>
  folderOf(...Array.from({ length: count }, (_, n) => configMap(`c${n}`)));

function expectCleanEnd({ status, stderr }, code, words) {
  expect(stderr).toMatch(words);
  expect(stderr).not.toMatch(/\n\s+at |a bug in/);
  expect(status).toBe(code);
}

describe('a server that is of no use', () => {
  test('unreachable', async () => {
    const { stop, live } = await fakeServer();
    stop();
    expectCleanEnd(await live('plan', configMaps(1)), 2, /cannot reach .*ECONNREFUSED/);
  });

  test.each([
    ['hang', /no answer in 1 s/],
    [[401, {}], /does not accept the credentials/],
    [[403, { message: 'forbidden' }], /forbidden/],
    [[200, 'a web page'], /does not answer like/],
    [[302, {}, { location: '/elsewhere' }], /302/],
  ])('%j', async (answer, words) => {
    const { live } = await fakeServer(() => answer);
    expectCleanEnd(await live('sweep', '--request-timeout', '1'), 2, words);
  });

  test('a write that gets no answer is reported as unknown', async () => {
    const { live } = await fakeServer((request) => (isWrite(request) ? 'hang' : undefined));
    const done = await live('apply', configMaps(3), '--request-timeout', '1', '--concurrency', '1');
    expectCleanEnd(done, 2, /1 unknown, 2 not attempted/);
    expect(done.stdout).toBe('ConfigMap/default/c0 unknown\n');
  });
});

describe('stopping', () => {
  test('Ctrl-C lets the write under way be reported, and starts no other', async () => {
    const server = await fakeServer(async (request) => {
      if (!isWrite(request)) return;
      running.child.kill('SIGINT');
      await new Promise((resolve) => setTimeout(resolve, 500));
    });
    const running = server.live('apply', configMaps(5), '--concurrency', '1');
    expectCleanEnd(await running, 130, /1 created, 4 not attempted\nerror: stopped by SIGINT/);
    expect(server.writes()).toHaveLength(1);
  });

  test('Ctrl-C ends a wait for a hung server', async () => {
    const server = await fakeServer(({ url }) => {
      if (url === '/api') running.child.kill('SIGINT');
      return 'hang';
    });
    const running = server.live('sweep', '--request-timeout', '3600');
    expectCleanEnd(await running, 130, /stopped by SIGINT/);
  });

  test('a closed pipe', async () => {
    const { live, writes } = await fakeServer();
    const running = live('apply', configMaps(50), '--concurrency', '1');
    running.child.stdout.destroy();
    expectCleanEnd(await running, 141, /not attempted\nerror: cannot print/);
    expect(writes().length).toBeLessThan(5);
  });
});

describe('requests', () => {
  test('429 is retried after the time that the server names', async () => {
    const server = await fakeServer((request) =>
      isWrite(request) && server.writes().length === 1
        ? [429, {}, { 'retry-after': '2' }]
        : undefined,
    );
    expect((await server.live('apply', configMaps(1))).stdout).toBe(
      'ConfigMap/default/c0 created\n',
    );
    const [first, second] = server.writes();
    expect(second.time - first.time).toBeGreaterThanOrEqual(1990);
  });

  test('are bounded', async () => {
    let [open, most] = [0, 0];
    const { live } = await fakeServer(async (request) => {
      if (!isWrite(request)) return;
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 50));
      open--;
    });
    await live('apply', configMaps(30), '--concurrency', '3');
    expect([2, 3]).toContain(most);
  });

  test.each([
    ['one list', undefined, 0],
    ['gets, when listing is forbidden', [403, {}], 10],
    [
      'gets, when most of the list is of others',
      [200, { metadata: { continue: 'x', remainingItemCount: 5000 } }],
      10,
    ],
  ])('read with %s', async (_, list, gets) => {
    const { live, requests } = await fakeServer(({ url }) =>
      url.includes('limit=') ? list : undefined,
    );
    expect((await live('plan', configMaps(10))).stdout).toContain('10 created');
    expect(requests.filter(({ url }) => url.includes('limit='))).toHaveLength(1);
    expect(
      requests.filter((one) => !isWrite(one) && one.url.includes('/configmaps/')),
    ).toHaveLength(gets);
  });

  test('a name cannot leave its path', async () => {
    const { live, requests } = await fakeServer();
    const bad = [
      configMap('..'),
      configMap('../secrets/a'),
      configMap('a%2Fb'),
      configMap('a', '../..'),
    ];
    const { stdout, stderr } = await live('apply', folderOf(...bad, configMap('a?b#c\u001b')));
    expect(stdout.match(/ failed/g)).toHaveLength(4);
    expect(stdout + stderr).not.toContain('\u001b');
    expect(
      requests.map(({ url }) => url).filter((url) => !DISCOVERY[url] && !url.includes('limit=')),
    ).toEqual([
      '/api/v1/namespaces/default/configmaps/a%3Fb%23c%1B?fieldManager=preapply&fieldValidation=Ignore&force=true',
    ]);
  });

  test("a server's words about a Secret are not repeated", async () => {
    const message = 'admission webhook "a.example.com" denied the request: hunter2 is weak';
    const { live } = await fakeServer((request) =>
      isWrite(request) ? [400, { message }] : undefined,
    );
    const secret = { ...configMap('s'), kind: 'Secret', stringData: { password: 'hunter2' } };
    const done = await live('apply', folderOf(secret));
    expectCleanEnd(done, 1, /a.example.com/);
    expect(done.stdout + done.stderr).not.toContain('hunter2');
  });

  test("a sweep goes by the server's clock when ours is ahead", async () => {
    const labels = { 'cleanup.kyverno.io/ttl': '2021-01-01' };
    const items = [
      { metadata: { name: 'a', namespace: 'b', uid: '1', resourceVersion: '1', labels } },
    ];
    const sweepAt = async (date) => {
      const answer = [200, { items }, { date }];
      const { live } = await fakeServer(({ url }) => (url.includes('limit=') ? answer : undefined));
      return (await live('sweep')).stdout;
    };
    expect(await sweepAt('Wed, 01 Jan 2020 00:00:00 GMT')).toBe('');
    expect(await sweepAt('Sat, 01 Jan 2022 00:00:00 GMT')).toContain('/b/a expired');
  });
});

describe('a saved plan', () => {
  const target = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name: 'a' };
  const apply = async (step, more) => {
    const plan = {
      apiVersion: 'fn.preapply.dev/v1alpha1',
      kind: 'ApplyPlan',
      steps: [step],
      ...more,
    };
    const server = await fakeServer();
    return { ...(await server.live('apply', join(folderOf(plan), 'all.yaml'))), ...server };
  };

  test.each([
    [{ target, result: 'updated', patch: { data: {} } }, /without metadata.resourceVersion/],
    [{ target, result: 'updated', jsonPatch: [{ op: 'remove', path: '/data' }] }, /must replace/],
    [{ target, result: 'created', create: configMap('b', 'default') }, /must create its target/],
    [{ target, result: 'unchanged', patch: {} }, /other writes/],
    [{ target, result: 'deleted' }, /needs a result/],
    [{ target, result: 'created', create: { ...configMap('a', 'default'), sops: {} } }, /SOPS/],
    [7, /needs a target/],
  ])('%j is refused', async (step, words) => {
    const done = await apply(step);
    expectCleanEnd(done, 2, words);
    expect(done.requests).toEqual([]);
  });

  test.each([
    [{ target, result: 'updated', manifest: configMap('a', 'default') }, /needs a fingerprint/],
    [{ target, result: 'deleted' }, /needs a fingerprint/],
    [{ target, result: 'created', manifest: configMap('b', 'default') }, /manifest of its target/],
  ])('the server-side step %j is refused', async (step, words) => {
    const done = await apply(step, { serverSide: {} });
    expectCleanEnd(done, 2, words);
    expect(done.requests).toEqual([]);
  });

  test('fields that a later release adds are passed over', async () => {
    const step = { target, result: 'created', create: configMap('a', 'default'), note: 'new' };
    expect((await apply(step, { note: 'new' })).stdout).toBe('ConfigMap/default/a created\n');
  });
});

test.each(['init', 'snapshot', 'plan', 'apply', 'destroy', 'take-over', 'sweep', 'schemas'])(
  'live %s --help has an example',
  async (name) => {
    expect((await startPreapply(['live', name, '--help'])).stdout).toContain(
      `Examples:\n  preapply live ${name}`,
    );
  },
);
