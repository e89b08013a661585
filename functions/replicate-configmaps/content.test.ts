import { describe, expect, test } from '@jest/globals';
import { caller, expectUntouched, resource } from '../../test/support/functions.ts';
import { call, copiesOf, LOCAL, pushed, ROLE, TTL } from '../../test/support/replication.ts';
import { annotateExpiry } from '../annotate-expiry/index.ts';

describe('what is copied', () => {
  test('is data and binaryData as they are, but not immutability', async () => {
    const data = JSON.parse('{"a": "true", "b": "010", "c": "x\\ny\\n", "__proto__": "p"}');
    const [copy] = await copiesOf([
      pushed({ to: 'b' }, undefined, { data, binaryData: { d: 'AA==' }, immutable: true }),
    ]);
    expect(Object.keys(copy.value)).toEqual([
      'apiVersion',
      'kind',
      'metadata',
      'data',
      'binaryData',
    ]);
    expect(Object.entries(copy.get(['data']))).toEqual(Object.entries(data));
  });

  test('passes every key filter', async () => {
    const data = { 'a.crt': '', 'b.crt': '', 'a.key': '', 'a2.crt': '' };
    const source = [pushed({ to: 'b', keys: '*.crt' }, undefined, { data })];
    const [copy] = await copiesOf(source, { keys: 'a*', excludeKeys: 'a2.crt' });
    expect(copy.get(['data'])).toEqual({ 'a.crt': '' });
    expect((await call(source, { keys: 'z' })).problems).toEqual(['warning no-keys']);
  });

  test('must not be encrypted', async () => {
    const encrypted = pushed({ to: 'b' }, undefined, { sops: { mac: 'ENC[a]' } });
    expect((await call([encrypted])).problems).toEqual(['error invalid-original']);
  });

  test('must be a map', async () => {
    expect((await call([pushed({ to: 'b' }, undefined, { data: ['a'] })])).problems).toEqual([
      'error invalid-original',
    ]);
  });

  test('includes metadata by choice, never what tracks the original, and only while asked', async () => {
    const source = resource('ConfigMap/a/cm', {
      uid: '1',
      ownerReferences: [{ uid: '2' }],
      labels: { app: 'shop', private: 'x', [TTL]: '1d', 'app.kubernetes.io/instance': 'i' },
      annotations: {
        ...LOCAL,
        note: 'n',
        'preapply.dev/replicate-to': 'b',
        'internal.kpt.dev/upstream-identifier': 'x',
        'internal.config.k8s.io/kpt-resource-id': '1',
        'config.k8s.io/id': '1',
        'argocd.argoproj.io/tracking-id': 'x',
        'kubed.appscode.com/sync': '',
      },
    });
    const [plain] = await copiesOf([source]);
    const [full] = await copiesOf([source], {
      copyLabels: '*',
      copyAnnotations: '*',
      excludeMetadata: 'private',
    });
    expect(Object.keys(full.get(['metadata']))).toEqual([
      'name',
      'namespace',
      'labels',
      'annotations',
    ]);
    expect(plain.labels).toEqual({ [ROLE]: 'copy' });
    expect(full.labels).toEqual({ [ROLE]: 'copy', app: 'shop' });
    expect(Object.keys(full.annotations).filter((key) => !key.startsWith('preapply.dev/'))).toEqual(
      ['note'],
    );
    expect((await call([source, full])).items[1].value).toEqual(plain.value);
  });

  test.each(['', TTL])(
    'leaves annotate-expiry nothing to do with copyLabels=%s',
    async (copyLabels) => {
      const expire = (items) => caller(annotateExpiry)(items, { ttl: '2999-01-01' });
      const { items } = await call((await expire([pushed({ to: 'b' })])).items, { copyLabels });
      expect(items[1].label(TTL)).toBe(copyLabels ? '2999-01-01' : undefined);
      expectUntouched(await expire(items), items);
    },
  );

  test("includes kustomize's notes on a generated name", async () => {
    const notes = (namespaces) => ({
      'internal.config.kubernetes.io/needsHashSuffix': 'enabled',
      'internal.config.kubernetes.io/previousNames': 'g,p-g',
      'internal.config.kubernetes.io/previousNamespaces': namespaces,
    });
    const annotations = { ...notes('default,a'), 'preapply.dev/replicate-to': 'b' };
    const [copy] = await copiesOf([resource('ConfigMap/a/p-g', { annotations })]);
    expect(copy.annotations).toMatchObject(notes('b,b'));
  });
});

describe('Secrets', () => {
  const data = { 'tls.crt': 'Y3J0', 'tls.key': 'a2V5' };
  const secret = (settings = {}, rest = {}) => [
    pushed({ to: 'b', ...settings }, 'Secret/a/s', { type: 'kubernetes.io/tls', data, ...rest }),
  ];
  const on = { secrets: 'true' };

  test('are copied and pruned only when asked, and never shown', async () => {
    expect((await call(secret())).problems).toEqual(['warning not-copied']);
    const { items, results } = await call(secret(), on);
    expect(items[1].value).toMatchObject({ kind: 'Secret', type: 'kubernetes.io/tls', data });
    expect(results.map(({ message }) => message)).toEqual(['copied from Secret/a/s']);
    expectUntouched(await call([items[1]]), [items[1]]);
    expect((await call([items[1]], on)).items).toEqual([]);
  });

  test('become Opaque without a key that their type needs', async () => {
    const [copy] = await copiesOf(secret({ keys: 'tls.crt' }), on);
    expect([copy.value.type, copy.value.data]).toEqual(['Opaque', { 'tls.crt': 'Y3J0' }]);
  });

  test.each([{ type: 'kubernetes.io/service-account-token' }, { sops: {} }])(
    'with %j are refused',
    async (rest) => {
      expect((await call(secret({}, rest), on)).problems).toEqual(['error invalid-original']);
    },
  );
});
