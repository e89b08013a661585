import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { API_VERSION, readResources, Resource, runFunction } from '../../src/krm/index.ts';
import { applyMergePatch } from '../../src/kube/index.ts';
import { RECORD } from '../../src/plan/index.ts';
import { equal, setIn } from '../../src/value/index.ts';
import { withEachFieldBroken } from '../../test/support/functions.ts';
import { createOrPatchFunction } from './index.ts';

const read = (text) => readResources(text)[0].value;
const sample = (name) => read(readFileSync(`testdata/live/${name}.yaml`, 'utf8'));
const object = (apiVersion, kind, body, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'x', namespace: 'default', ...metadata },
  ...body,
});
const configMap = (data, metadata) => object('v1', 'ConfigMap', { data }, metadata);
const widget = (body) => object('example.com/v1', 'Widget', body);
const pod = (spec) => object('v1', 'Pod', { spec });
const container = (fields) => pod({ containers: [{ name: 'app', ...fields }] });
const stored = (value) => setIn(value, ['metadata', 'resourceVersion'], '7');
const ownedBy = (value, ...entries) =>
  setIn(
    value,
    ['metadata', 'managedFields'],
    entries.map(([manager, fieldsV1, more]) => ({
      manager,
      operation: 'Update',
      apiVersion: value.apiVersion,
      fieldsType: 'FieldsV1',
      fieldsV1,
      ...more,
    })),
  );
const snapshotOf = (objects, more = {}) =>
  new Resource({
    apiVersion: API_VERSION,
    kind: 'ClusterSnapshot',
    metadata: { name: 's' },
    objects,
    ...more,
  });

async function plan(manifest, live, more) {
  const items = [manifest].flat().map((value) => new Resource(value));
  const config = snapshotOf([live ?? []].flat(), more);
  const output = await runFunction(createOrPatchFunction, { items, config });
  const step = output.items.find(({ kind }) => kind === 'ApplyPlan')?.value.steps[0];
  const codes = output.results.map(({ code }) => code).filter((code) => code !== 'planned');
  const { metadata: _, ...body } = step?.patch ?? {};
  return { ...output, ...step, codes, body };
}

/** The object as a server without defaults would store it. */
const created = async (manifest) => stored((await plan(manifest)).create);

describe('the plan', () => {
  test('has the five results, and locks every patch', async () => {
    const config = { spec: { status: true } };
    const first = widget({ spec: { a: 1 }, status: { phase: 'A' } });
    expect((await plan(first)).create.status).toBeUndefined();
    const live = stored((await plan(first, [], config)).create);
    const lock = { resourceVersion: '7' };
    const step = (a, phase) => plan(widget({ spec: { a }, status: { phase } }), live, config);
    expect(live.status).toEqual({ phase: 'A' });
    expect(await step(1, 'A')).toMatchObject({ result: 'unchanged' });
    expect((await step(2, 'A')).patch).toEqual({ spec: { a: 2 }, metadata: lock });
    expect(await step(2, 'A')).toMatchObject({ result: 'updated' });
    expect(await step(2, 'B')).toMatchObject({ result: 'updatedStatus' });
    expect(await step(1, 'B')).toMatchObject({ result: 'updatedStatusOnly' });
    expect((await step(2, 'B')).statusPatch).toEqual({ status: { phase: 'B' }, metadata: lock });
  });

  test('is local config, leaves the manifests alone and replaces itself', async () => {
    const items = [new Resource(configMap({ a: '1' })), snapshotOf([])];
    const first = await runFunction(createOrPatchFunction, { items });
    expect(first.items[0]).toBe(items[0]);
    expect(first.items[2].isLocalConfig).toBe(true);
    const second = await runFunction(createOrPatchFunction, { items: first.items });
    expect(second.items.every((item, index) => item === first.items[index])).toBe(true);
  });

  test('tells absent from not captured', async () => {
    const absent = [{ apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name: 'x' }];
    expect(await plan(configMap({}), [], { absent })).toMatchObject({ codes: [] });
    expect(await plan(configMap({}))).toMatchObject({ result: 'created', codes: ['not-captured'] });
  });

  test("creates without the server's and the tools' bookkeeping", async () => {
    const annotations = { 'config.kubernetes.io/path': 'a.yaml', [RECORD]: 'old' };
    const exported = sample('deployment-many-kubectl-managers');
    const manifest = { ...setIn(exported, ['metadata', 'annotations'], annotations), status: {} };
    const { create } = await plan(manifest);
    expect(Object.keys(create.metadata).sort()).toEqual([
      'annotations',
      'labels',
      'name',
      'namespace',
    ]);
    expect(Object.keys(create.metadata.annotations)).toEqual([RECORD]);
    expect(create.status).toBeUndefined();
  });

  test('gives a namespace only to namespaced kinds', async () => {
    const more = { namespace: 'team' };
    const unplaced = setIn(configMap({}), ['metadata', 'namespace'], undefined);
    expect((await plan(unplaced, [], more)).target.namespace).toBe('team');
    expect(
      (await plan(object('v1', 'Namespace', {}), [], more)).create.metadata.namespace,
    ).toBeUndefined();
    expect((await plan(unplaced)).codes).toEqual(['unknown-namespace']);
  });

  test.each([
    ['duplicate-manifest', [configMap({}), configMap({})], []],
    ['invalid-manifest', { apiVersion: 'v1', kind: 'ConfigMap' }, []],
    ['invalid-manifest', configMap({}, { namespace: 7 }), []],
    ['stale-snapshot', widget({}), stored({ ...widget({}), apiVersion: 'example.com/v2' })],
    ['stale-snapshot', widget({}), widget({})],
    [
      'terminating',
      configMap({}),
      stored(configMap({}, { deletionTimestamp: '2030-01-01T00:00:00Z' })),
    ],
    ['encrypted', { ...configMap({}), sops: { mac: 'ENC[x]' } }, []],
    [
      'apply-time-mutation',
      configMap({}, { annotations: { 'config.kubernetes.io/apply-time-mutation': '[]' } }),
      [],
    ],
    ['invalid-snapshot', configMap({}), [7]],
    ['invalid-snapshot', configMap({}), [configMap({}), configMap({})]],
  ])('is not made after %s', async (code, manifest, live) => {
    const { results, target } = await plan(manifest, live);
    expect(results).toContainEqual(expect.objectContaining({ code, severity: 'error' }));
    expect(target).toBeUndefined();
  });

  test.each([[[]], [[snapshotOf([]), snapshotOf([])]]])('needs one snapshot', async (items) => {
    const { results } = await runFunction(createOrPatchFunction, { items });
    expect(results).toMatchObject([{ code: 'invalid-snapshot' }]);
  });
});

describe('no difference', () => {
  test('defaults and normalised values', async () => {
    const manifest = read(`
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: norm, namespace: default, labels: {}, annotations: null}
      spec:
        minReadySeconds: 0
        selector: {matchLabels: {app: norm}}
        template:
          metadata: {labels: {app: norm}, creationTimestamp: null}
          spec:
            hostNetwork: false
            volumes: [{name: t, emptyDir: {}}, {name: c, configMap: {name: x}}]
            containers:
            - name: app
              image: nginx:1.27
              args: []
              env: [{name: E, value: ""}]
              ports: [{containerPort: 80}]
              readinessProbe: {httpGet: {port: 80}}
              resources:
                limits: {cpu: 1000m, memory: 2000000000}
                requests: {cpu: 0.5, ephemeral-storage: 1.5Gi, memory: 1024Mi}
      status: {replicas: 0}`);
    const planned = await plan(manifest, sample('deployment-defaults-and-normalised-values'));
    expect(planned).toMatchObject({ result: 'unchanged', codes: ['not-adopted'] });
  });

  test('stringData, which wins over data and stays out of the record', async () => {
    const body = { data: { a: 'eA==' }, stringData: { a: '1', b: '2' } };
    const manifest = object('v1', 'Secret', body, { name: 'se1' });
    expect((await plan(manifest, sample('secret-stringdata'))).result).toBe('unchanged');
    expect((await plan(manifest)).create.metadata.annotations[RECORD]).toBe(
      '{"version":1,"fields":{"data":{"a":null,"b":null},"metadata":{}}}',
    );
  });

  test('known defaults inside an atomic list', async () => {
    const binding = (subject) =>
      object('rbac.authorization.k8s.io/v1', 'RoleBinding', { subjects: [subject] });
    const user = { kind: 'User', name: 'a' };
    const live = stored(binding({ ...user, apiGroup: 'rbac.authorization.k8s.io' }));
    expect((await plan(binding(user), live)).result).toBe('unchanged');
  });

  test('adopt writes only the record', async () => {
    const { patch } = await plan(configMap({}), stored(configMap({})), { spec: { adopt: true } });
    expect(Object.keys(patch)).toEqual(['metadata']);
    expect(Object.keys(patch.metadata.annotations)).toEqual([RECORD]);
  });
});

describe('a difference', () => {
  test.each([
    [pod({ automountServiceAccountToken: false }), pod({})],
    [pod({ volumes: [{ name: 'a', emptyDir: {} }] }), pod({ volumes: [{ name: 'a' }] })],
    [pod({ hostNetwork: false }), pod({ hostNetwork: true })],
    [configMap({ a: '' }), configMap({})],
    [configMap({ cpu: '0.5' }), configMap({ cpu: '500m' })],
    [widget({ spec: { cpu: 0.5 } }), widget({ spec: { cpu: '500m' } })],
    [widget({ spec: { list: [] } }), widget({ spec: {} })],
    [widget({ spec: { n: 9007199254740993n } }), widget({ spec: { n: 9007199254740992n } })],
    [container({ args: ['a'] }), container({ args: ['a', 'b'] })],
  ])('case %#', async (manifest, live) => {
    expect((await plan(manifest, stored(live))).result).toBe('updated');
  });

  test('an emptied selector gets explicit nulls', async () => {
    const policy = (podSelector) =>
      object('networking.k8s.io/v1', 'NetworkPolicy', { spec: { podSelector } });
    const { body } = await plan(policy({}), stored(policy({ matchLabels: { a: 'b' } })));
    expect(body).toEqual({ spec: { podSelector: { matchLabels: null } } });
  });

  test('what an atomic list gains counts, unless it came with our own write', async () => {
    const role = (rule) => object('rbac.authorization.k8s.io/v1', 'Role', { rules: [rule] });
    const [plain, narrowed] = [{ verbs: ['get'] }, { verbs: ['get'], resourceNames: ['a'] }];
    const grown = { ...(await created(role(plain))), rules: [narrowed] };
    const rules = { 'f:rules': {} };
    expect((await plan(role(plain), ownedBy(grown, ['preapply', rules]))).result).toBe('unchanged');
    expect((await plan(role(plain), ownedBy(grown, ['kubectl-edit', rules]))).body.rules).toEqual([
      plain,
    ]);
    const wider = ownedBy(await created(role(narrowed)), ['preapply', rules]);
    expect((await plan(role(plain), wider)).body.rules).toEqual([plain]);
  });

  test('exclusive siblings go, whoever set them', async () => {
    const live = sample('deployment-many-kubectl-managers');
    const manifest = object(
      'apps/v1',
      'Deployment',
      { spec: { strategy: { type: 'Recreate' } } },
      { name: 'web' },
    );
    expect((await plan(manifest, live, { spec: { manager: 'part' } })).body.spec).toEqual({
      strategy: { type: 'Recreate', rollingUpdate: null },
    });
    const volume = (source) => pod({ volumes: [{ name: 'v', ...source }] });
    const { body } = await plan(volume({ secret: {} }), stored(volume({ emptyDir: {} })));
    expect(body.spec.volumes).toEqual([{ name: 'v', secret: {} }]);
  });
});

describe('removal', () => {
  test('only from the record', async () => {
    const live = setIn(await created(configMap({ a: '1', b: '2' })), ['data', 'theirs'], '3');
    expect((await plan(configMap({ a: '1' }), live)).body).toEqual({ data: { b: null } });
    expect((await plan(object('v1', 'ConfigMap', {}), live)).body).toEqual({
      data: { a: null, b: null },
    });
    const unrecorded = stored(configMap({ a: '1', b: '2' }));
    expect((await plan(configMap({ a: '1' }), unrecorded)).result).toBe('unchanged');
    expect((await plan(configMap({ b: null }), unrecorded)).result).toBe('unchanged');
  });

  test('a dropped struct takes its defaults along', async () => {
    const probe = ['spec', 'containers', 0, 'readinessProbe'];
    const live = await created(container({ readinessProbe: { httpGet: { port: 80 } } }));
    const { body } = await plan(container({}), setIn(live, [...probe, 'periodSeconds'], 10));
    expect(body.spec.containers).toEqual([{ name: 'app' }]);
  });

  test('replicas that an autoscaler has taken stay when the manifest lets go', async () => {
    const deployment = (spec) => object('apps/v1', 'Deployment', { spec });
    const scale = ['hpa', { 'f:spec': { 'f:replicas': {} } }, { subresource: 'scale' }];
    const live = ownedBy(await created(deployment({ replicas: 5 })), scale);
    expect(await plan(deployment({}), live)).toMatchObject({ codes: ['field-kept'] });
    expect((await plan(deployment({}), live)).body).toEqual({});
  });

  test.each(['{', '{"version":2,"fields":{"data":{"a":null}}}'])(
    'nothing by the record %s',
    async (text) => {
      const live = stored(configMap({ a: '1' }, { annotations: { [RECORD]: text } }));
      const { body, codes } = await plan(configMap({}), live);
      expect([body, codes]).toEqual([{}, ['unreadable-record']]);
    },
  );

  test('a record that would not fit is left out', async () => {
    const keys = Array.from({ length: 9000 }, (_, index) => [`${index}`.padStart(30, 'k'), '']);
    const { create, codes } = await plan(configMap(Object.fromEntries(keys)));
    expect([create.metadata.annotations, codes.at(-1)]).toEqual([undefined, 'record-too-large']);
  });
});

describe('lists', () => {
  const named = (...names) => names.map((name) => ({ name }));

  test("foreign items keep their place, and ours take the manifest's order", async () => {
    const ours = await created(pod({ containers: named('a', 'b', 'gone') }));
    const live = setIn(ours, ['spec', 'containers'], named('first', 'a', 'side', 'b', 'gone'));
    const { body } = await plan(pod({ containers: named('b', 'new', 'a') }), live);
    expect(body.spec.containers).toEqual(named('first', 'b', 'new', 'a', 'side'));
  });

  test('one port number for two protocols, and a repeated variable', async () => {
    const service = (ports) => object('v1', 'Service', { spec: { ports } });
    const [tcp, udp] = ['TCP', 'UDP'].map((protocol, nodePort) => ({
      port: 53,
      protocol,
      nodePort,
    }));
    const wanted = service([{ port: 53 }, { port: 53, protocol: 'UDP', name: 'u' }]);
    const { body } = await plan(wanted, stored(service([tcp, udp])));
    expect(body.spec.ports).toEqual([tcp, { ...udp, name: 'u' }]);
    const repeated = container({
      env: [
        { name: 'A', value: '1' },
        { name: 'A', value: '2' },
      ],
    });
    expect((await plan(repeated, await created(repeated))).result).toBe('unchanged');
  });

  test('without a schema, keys come from managedFields, and may have defaults', async () => {
    const key = (name) => `k:{"name":"${name}","zone":"z"}`;
    const items = (...names) => ({
      'f:spec': {
        'f:items': Object.fromEntries(names.map((name) => [key(name), { '.': {}, 'f:name': {} }])),
      },
    });
    const zoned = (...names) => names.map((name) => ({ name, zone: 'z' }));
    const ours = await created(widget({ spec: { items: named('a', 'b') } }));
    const live = ownedBy(
      { ...ours, spec: { items: zoned('a', 'b', 'c') } },
      ['preapply', items('a', 'b')],
      ['other', items('c')],
    );
    expect((await plan(widget({ spec: { items: named('a', 'b') } }), live)).result).toBe(
      'unchanged',
    );
    expect((await plan(widget({ spec: { items: named('a') } }), live)).body.spec.items).toEqual(
      zoned('a', 'c'),
    );
  });
});

describe('owners', () => {
  const live = sample('configmap-controller-owner-and-finalizers');
  const [owner] = live.metadata.ownerReferences;
  const manifest = (metadata) => configMap({ a: '1' }, { name: 'f1', ...metadata });

  test.each([{}, { ownerReferences: [{ ...owner, uid: 'another' }] }])(
    "another controller's object is refused",
    async (metadata) => {
      expect((await plan(manifest(metadata), live)).codes).toEqual(['controlled-by-another']);
    },
  );

  test('the uid comes from the snapshot, and finalizers are a set', async () => {
    const { uid, ...named } = owner;
    const wanted = manifest({ ownerReferences: [named], finalizers: ['example.com/a'] });
    expect((await plan(wanted, [live, configMap({}, { name: 'p1', uid })])).result).toBe(
      'unchanged',
    );
    expect((await plan(wanted, live)).codes).toEqual(['unknown-owner']);
  });
});

test('a patch reaches the manifest, and the next plan is empty', async () => {
  const key = fc.constantFrom('a', 'b', '__proto__', 'constructor');
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.nat(2),
      fc.constantFrom('', false),
      tie('map'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
    map: fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  }));
  await fc.assert(
    fc.asyncProperty(map, map, async (before, after) => {
      const live = await created(widget({ spec: before }));
      const next = applyMergePatch(live, (await plan(widget({ spec: after }), live)).patch ?? {});
      expect(equal(next.spec, after)).toBe(true);
      expect((await plan(widget({ spec: after }), next)).result).toBe('unchanged');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a field of the wrong type never throws', async () => {
  const live = sample('deployment-many-kubectl-managers');
  for (const [{ value: broken }] of withEachFieldBroken([new Resource(live)])) {
    for (const { results } of [await plan(broken, live), await plan(live, broken)]) {
      expect(results).not.toEqual([]);
    }
  }
});
