import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { readResources } from '../../src/krm/index.ts';
import { copyOf, folderWith } from '../../test/support/folders.ts';
import {
  actionsOf,
  configMap,
  definition,
  deployment,
  faultCase,
  folderOf,
  expectApplied,
  expectSettles,
  LiveCluster,
  manifest,
} from '../support/live-cluster.ts';
import { realData } from '../support/real-data.ts';

const cluster = new LiveCluster();
const service = (name, spec) => manifest('v1 Service', name, { spec });
const custom = (kind, body) => manifest(`example.com/v1 ${kind}`, 'x', body);
const containersOf = (name) => cluster.get(`deployment/${name}`).spec.template.spec.containers;

beforeAll(() => expectApplied(cluster, 'created', definition('Gadget')));

describe('a second apply sends no write', () => {
  // This comes first, because the server could give its fixed node port to another test's Service.
  test("free5gc-cp, without its pipeline of another project's image", async () => {
    const folder = copyOf(realData('nephio/free5gc-cp'));
    rmSync(join(folder, 'Kptfile'));
    cluster.kubectl('create namespace free5gc-cp');
    await expectSettles(cluster, folder);
  });

  test('the shop', () => expectSettles(cluster, realData('shop')));

  test('the shop, after kubectl made it', async () => {
    cluster.kubectl(`apply -f ${realData('shop/kubernetes-manifests.yaml')}`);
    const untouched = await cluster.live('apply', realData('shop'), '--no-adopt');
    expect([untouched.status, cluster.writes]).toEqual([0, []]);
    await expectSettles(cluster, realData('shop'));
  });

  test('the Gateway API definitions and examples', async () => {
    await expectSettles(cluster, realData('gateway-api/crds'));
    // The examples reuse names, so each gets its own, and the namespaces that they assume.
    const root = realData('gateway-api/examples');
    const examples = readdirSync(root, { recursive: true })
      .filter((file) => file.endsWith('.yaml'))
      .flatMap((file) => readResources(readFileSync(join(root, file), 'utf8')))
      .map((one, n) => one.with(['metadata', 'name'], `${one.name}-${n}`));
    const namespaces = [...new Set(examples.map(({ namespace }) => namespace).filter(Boolean))];
    expect(examples.length).toBeGreaterThan(100);
    await expectSettles(
      cluster,
      folderOf(
        ...examples.map(({ value }) => value),
        ...namespaces.map((name) => manifest('v1 Namespace', name)),
      ),
    );
  });

  test('defaults, quantities, zeros and stringData', () => {
    const resources = {
      limits: { cpu: '1000m', memory: 2000000000 },
      requests: { cpu: '0.1m', memory: '1.5Gi' },
    };
    const container = {
      args: [],
      env: [
        { name: 'E', value: '' },
        { name: 'F', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      ],
      resources,
    };
    const pod = {
      hostNetwork: false,
      automountServiceAccountToken: false,
      volumes: [{ name: 'v', emptyDir: {} }],
    };
    const claim = {
      metadata: { name: 'd' },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1024Mi' } } },
    };
    return expectSettles(
      cluster,
      folderOf(
        deployment('zeros', container, { replicas: 0, minReadySeconds: 0 }, pod),
        { ...deployment('set', {}, { volumeClaimTemplates: [claim] }), kind: 'StatefulSet' },
        manifest('v1 Pod', 'p', { spec: { containers: [{ name: 'a', image: 'a', env: [] }] } }),
        manifest('v1 ServiceAccount', 'bare'),
        service('dns', {
          type: 'NodePort',
          clusterIP: '',
          ports: [
            { name: 't', port: 53 },
            { name: 'u', port: 53, protocol: 'UDP' },
          ],
        }),
        manifest(
          'v1 Secret',
          's',
          { data: { a: 'eA==' }, stringData: { a: 'y', b: '' } },
          { labels: {} },
        ),
        manifest('rbac.authorization.k8s.io/v1 RoleBinding', 'r', {
          roleRef: { kind: 'Role', name: 'r' },
          subjects: [{ kind: 'User', name: 'u' }],
        }),
        custom('Gadget', { spec: { cpu: 0.5, f: false, l: [], m: {}, n: null } }),
      ),
    );
  });

  test('integers beyond 2^53', async () => {
    const text = (n) =>
      `{apiVersion: example.com/v1, kind: Gadget, metadata: {name: x}, spec: {l: [{a: ${n}}]}}`;
    await expectSettles(cluster, folderWith({ 'a.yaml': text('9007199254740992') }));
    await expectSettles(cluster, folderWith({ 'a.yaml': text('9007199254740993') }));
    expect(cluster.kubectl('get gadget/x -o yaml')).toContain('a: 9007199254740993');
  });
});

test('characters that YAML treats specially arrive as they are', async () => {
  const data = { text: 'a \u0085 b \u2028 c \u007f \ufeff \uffff 😀' };
  const text = JSON.stringify(configMap('x', data)).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  await expectSettles(cluster, folderWith({ 'x.json': text }));
  expect(cluster.get('configmap/x').data).toEqual(data);
});

describe('nulls, zeros and placeholders', () => {
  test('a null in a custom resource is stored, on update too', async () => {
    await cluster.live('apply', faultCase('null-as-value/crd.yaml'));
    await expectSettles(cluster, faultCase('null-as-value/step1'));
    await expectSettles(cluster, faultCase('null-as-value/step2'));
    expect(cluster.get('release/web').spec.values.limits).toEqual({ cpu: null, memory: null });
  });

  test('a null in a built-in kind is not set, and leaves what the server filled in', async () => {
    cluster.kubectl(`apply -f ${faultCase('null-filled-by-server/class.yaml')}`);
    await expectSettles(cluster, faultCase('null-filled-by-server/app'));
    expect(cluster.get('pvc/web').spec.storageClassName).toBe('standard');
    await expectSettles(
      cluster,
      folderOf(deployment('web', { resources: { limits: { cpu: null } } })),
    );
    expect(containersOf('web')[0].resources).toEqual({});
  });

  test('a zero resets a field to its default', async () => {
    const version = (imagePullPolicy, targetPort) =>
      folderOf(
        deployment('web', { imagePullPolicy }),
        service('web', { ports: [{ port: 80, targetPort }] }),
      );
    await expectSettles(cluster, version('Never', 8080));
    await expectSettles(cluster, version('', 0));
    expect(containersOf('web')[0].imagePullPolicy).toBe('IfNotPresent');
    expect(cluster.get('service/web').spec.ports[0].targetPort).toBe(80);
  });

  test("a dummy caBundle holds up nothing, and leaves an injector's certificate alone", async () => {
    await expectSettles(cluster, faultCase('placeholder-ca-bundle'));
    const caBundle = readFileSync(cluster.direct['certificate-authority'], 'base64');
    const conversion = { webhook: { clientConfig: { caBundle } } };
    cluster.patch(
      'crd/stores.vault.example.com',
      { spec: { conversion } },
      '--field-manager=injector',
    );
    await expectSettles(cluster, faultCase('placeholder-ca-bundle'));
    expect(cluster.get('crd/stores.vault.example.com').spec.conversion).toMatchObject(conversion);
  });

  test('a CRD that cannot be served fails with the reason in its status', async () => {
    const names = { kind: 'Gadget', plural: 'clashes' };
    const done = await cluster.live(
      'apply',
      folderOf({ ...definition('Clashe'), spec: { ...definition('Clashe').spec, names } }),
    );
    expect(actionsOf(done)).toEqual({
      'CustomResourceDefinition/clashes.example.com': 'created, then failed',
    });
    expect(done.stderr).toMatch(/Conflict: .*already in use/);
  });
});
