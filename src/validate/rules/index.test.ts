import { describe, expect, test } from '@jest/globals';
import { fieldsOf, mutantsOf, originals } from '../../../test/support/mutants.ts';
import { ruleCases } from '../../../test/support/rule-cases.ts';
import { hasErrors, Resource } from '../../krm/index.ts';
import { MINORS, Release, shippedKinds } from '../../kube/index.ts';
import { formatPath, setIn } from '../../value/index.ts';
import { loadRule, RULE_CODES } from './index.ts';
import { Cursor } from './vocabulary/index.ts';

const NEWEST = { release: new Release() };
const rules = new Map();
for (const { apiVersion, kind, namespaced } of shippedKinds()) {
  rules.set(kind, await loadRule({ apiVersion, kind, namespaced, isCustom: false }));
}

function checkRules(resource, { release, rule = rules.get(resource.kind) }) {
  const at = new Cursor(resource, release);
  rule(resource.value, at);
  return at.results;
}

const check = (value, context = NEWEST) => checkRules(new Resource(value), context);
const summary = (results) => results.map(({ code, field }) => `${code} ${formatPath(field)}`);
const configMap = (metadata, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a', ...metadata },
  data,
});
const secret = (fields) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'a' },
  ...fields,
});

// e2e/differential.test.ts confirms each of these verdicts on the real server of that version.
describe.each(MINORS)('on Kubernetes 1.%i', (minor) => {
  const cases = ruleCases(minor);
  const release = new Release({ kubernetesVersion: `1.${minor}` });
  test.each([...new Set(cases.map(({ area }) => area))])('%s', (area) => {
    for (const { title, resource, at, fault } of cases.filter((one) => one.area === area)) {
      const faults = checkRules(resource, { release })
        .filter(({ severity }) => severity === 'error')
        .map(({ code, field }) => `${code} ${formatPath(field.slice(at.length))}`);
      expect({ title, faults }).toEqual({ title, faults: fault === undefined ? [] : [fault] });
    }
  });
});

describe('checkRules', () => {
  test('accepts the rich manifests, and answers every change to them with known codes', () => {
    expect(originals().filter((resource) => hasErrors(checkRules(resource, NEWEST)))).toEqual([]);
    const codes = mutantsOf(originals()).flatMap(({ resource }) =>
      checkRules(resource, NEWEST).map(({ code }) => code),
    );
    expect([...new Set(codes)].sort()).toEqual(Object.keys(RULE_CODES).sort());
  });

  test.each([7, 'text', true, [7], [[]], { a: {} }, 2n ** 70n, NaN].map((value) => [value]))(
    'survives %p in any field',
    (value) => {
      for (const resource of originals()) {
        for (const { path } of fieldsOf(resource.value)) {
          expect(
            checkRules(new Resource(setIn(resource.value, path, value)), NEWEST),
          ).toBeInstanceOf(Array);
        }
      }
    },
  );

  test('leaves values of the wrong type to the schema', () => {
    const spec = {
      containers: [{ name: 7, image: [1], ports: 'http', env: { A: 'b' } }],
      volumes: 'none',
      restartPolicy: true,
    };
    expect(
      check({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 7, labels: { a: 1 } }, spec }),
    ).toEqual([]);
  });

  test('checks only the metadata of a custom resource', async () => {
    const service = {
      apiVersion: 'serving.example.com/v1',
      kind: 'Service',
      metadata: { name: '1.a', labels: { a: '-' }, finalizers: ['cleanup'] },
    };
    const rule = await loadRule({ ...service, isCustom: true, namespaced: true });
    expect(summary(check(service, { ...NEWEST, rule }))).toEqual(['invalid metadata.labels.a']);
  });

  test("bounds the size of annotations, but not counting the host's", () => {
    const large = 'x'.repeat(256 * 1024 - 1);
    expect(
      check(configMap({ annotations: { a: large, 'config.kubernetes.io/path': 'a.yaml' } })),
    ).toEqual([]);
    expect(summary(check(configMap({ annotations: { ab: large } })))).toEqual([
      'too-long metadata.annotations',
    ]);
  });

  test('bounds the size of data in bytes, after decoding', () => {
    const mebibyte = Buffer.alloc(1024 * 1024).toString('base64');
    expect(check(secret({ data: { a: mebibyte } }))).toEqual([]);
    expect(summary(check(secret({ data: { a: mebibyte }, stringData: { b: 'x' } })))).toEqual([
      'too-long data',
    ]);
    expect(summary(check(configMap({}, { a: 'é'.repeat(512 * 1024 + 1) })))).toEqual([
      'too-long data',
    ]);
  });

  test("never shows a Secret's value or a URL's password", () => {
    const results = [
      ...check(
        secret({
          type: 'kubernetes.io/dockerconfigjson',
          stringData: { '.dockerconfigjson': '{hunter2', 'a/b': 'hunter2' },
        }),
      ),
      ...check({
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'MutatingWebhookConfiguration',
        metadata: { name: 'a' },
        webhooks: [
          {
            name: 'a.b.c',
            sideEffects: 'None',
            admissionReviewVersions: ['v1'],
            clientConfig: { url: 'https://a:hunter2@b' },
          },
        ],
      }),
    ];
    expect(results).toHaveLength(3);
    expect(results.map(({ message }) => message).join()).not.toContain('hunter2');
  });

  test('says what was expected, and under which condition', () => {
    const spec = { type: 'ClusterIP', ports: [{ port: 80, protocol: 'tcp', nodePort: 30080 }] };
    expect(
      check({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' }, spec }).map(
        ({ message }) => message,
      ),
    ).toEqual([
      '"tcp" is not supported: expected one of TCP, UDP, SCTP; did you mean "TCP"?',
      'nodePort may not be set (because type is ClusterIP)',
    ]);
  });

  test("only warns of a node port outside the default range, which is each cluster's choice", () => {
    const spec = { type: 'NodePort', ports: [{ port: 80, nodePort: 8080 }] };
    expect(
      check({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' }, spec }),
    ).toMatchObject([{ severity: 'warning', code: 'node-port-range' }]);
  });
});
