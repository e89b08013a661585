import { expect, test } from '@jest/globals';
import {
  deployment,
  fluxKustomization,
  service,
  validateRepository,
} from '../support/repositories.ts';

const ENCRYPTED = 'ENC[AES256_GCM,data:aGk=,iv:aGk=,tag:aGk=,type:str]';
const object = (kind, data) =>
  `apiVersion: v1\nkind: ${kind}\nmetadata: {name: settings, namespace: flux-system}\n${data}\n`;
const from = (kind) => ({ postBuild: { substituteFrom: [{ kind, name: 'settings' }] } });
const repository = (spec, files = {}, ...flags) =>
  validateRepository(
    {
      'cluster/sync.yaml': fluxKustomization('flux-system', { path: './cluster' }),
      'cluster/app.yaml': fluxKustomization('app', { ...spec, path: './app' }),
      'app/kustomization.yaml': 'resources: [service.yaml]\n',
      'app/service.yaml': service('app', '${PORT}'),
      ...files,
    },
    ...flags,
  );
const PORT = { postBuild: { substitute: { PORT: '80' } } };
const BAD_PORT = ['app/service.yaml:7 error invalid'];

test.each([
  ['a variable', PORT, {}, []],
  ['a faulty variable', { postBuild: { substitute: { PORT: '70000' } } }, {}, BAD_PORT],
  [
    'one from a ConfigMap',
    from('ConfigMap'),
    { 'cluster/s.yaml': object('ConfigMap', 'data: {PORT: "70000"}') },
    BAD_PORT,
  ],
  ['one that only the cluster has', from('Secret'), {}, []],
  [
    'an encrypted one',
    from('Secret'),
    {
      'cluster/s.yaml': object(
        'Secret',
        `data: {PORT: "${ENCRYPTED}"}\nsops: {mac: "${ENCRYPTED}", version: 3.9.0}`,
      ),
    },
    [],
  ],
  [
    'the rest of an unjudged object',
    from('Secret'),
    { 'app/service.yaml': `${service('app', '${PORT}')}  type: Cluster\n` },
    ['app/service.yaml:8 error not-supported'],
  ],
  [
    'an unset one',
    { postBuild: { substitute: { A: 'a' } } },
    {},
    ['app/service.yaml:7 warning unset-variable'],
  ],
  ['no postBuild', {}, {}, ['app/service.yaml:7 warning wrong-type']],
  [
    'quotes, which Flux drops',
    PORT,
    { 'app/service.yaml': deployment('app', 'env:\n- name: A\n  value: "${PORT}"\n') },
    ['app/service.yaml:17 error wrong-type'],
  ],
  [
    'a target namespace',
    { targetNamespace: 'Shop', ...PORT },
    {},
    ['cluster/app.yaml:7 error invalid'],
  ],
  [
    "a prefix, which replaces the kustomization's",
    { namePrefix: 'a-', ...PORT },
    { 'app/kustomization.yaml': 'resources: [service.yaml]\nnamePrefix: BAD-\n' },
    [],
  ],
  [
    'a patch',
    {
      patches: [
        { patch: '- op: add\n  path: /spec/type\n  value: Cluster\n', target: { kind: 'Service' } },
      ],
      ...PORT,
    },
    {},
    ['cluster/app.yaml:11 error not-supported'],
  ],
  [
    'a component',
    { components: ['../extra'], ...PORT },
    {
      'extra/kustomization.yaml': 'kind: Component\nresources: [s.yaml]\n',
      'extra/s.yaml': service('b', '${PORT}000'),
    },
    ['extra/s.yaml:7 error invalid'],
  ],
  [
    "a parent's patch",
    {},
    {
      'cluster/sync.yaml': fluxKustomization('flux-system', {
        path: './cluster',
        patches: [
          {
            patch: '- {op: add, path: /spec/postBuild, value: {substitute: {PORT: "70000"}}}',
            target: { name: 'app' },
          },
        ],
      }),
    },
    BAD_PORT,
  ],
  [
    'another source',
    { sourceRef: { kind: 'GitRepository', name: 'other' }, targetNamespace: 'Bad' },
    { 'app/service.yaml': service('app') },
    [],
  ],
])('%s', (_, spec, files, expected) => {
  expect(repository(spec, files).findings).toEqual(expected);
});

test('a patch that fails is placed in the Flux Kustomization', () => {
  const patches = [{ patch: '- {op: remove, path: /spec/gone}', target: { kind: 'Service' } }];
  expect(repository({ patches }).findings).toEqual(['cluster/app.yaml:8 error build-failed']);
});

test('patches for built-in kinds still merge lists by key, beside those for custom kinds', () => {
  const widget = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n';
  const merge = deployment('app').replace(/image: .*/, 'args: [a]');
  const files = { 'app/service.yaml': `${deployment('app')}---\n${widget}` };
  const custom = { patch: `${widget.replace('}', ', labels: {a: b c}}')}` };
  for (const patches of [[custom], [custom, { patch: merge }]]) {
    expect(repository({ patches }, files).findings).toEqual(['cluster/app.yaml:11 error invalid']);
  }
});

test('--var gives what only the cluster has', () => {
  expect(repository(from('Secret'), {}, '--var', 'PORT=70000').findings).toEqual(BAD_PORT);
});

test('a value from a Secret is not shown', () => {
  const { stdout } = repository(from('Secret'), {
    'cluster/s.yaml': object('Secret', 'stringData: {PORT: hunter2}'),
  });
  expect(stdout).toContain('found "${PORT}"');
});

test("a Namespace's Pod Security holds for the other builds of its cluster", () => {
  const labels = '{pod-security.kubernetes.io/enforce: baseline}';
  const { findings } = repository(
    { targetNamespace: 'shop' },
    {
      'cluster/ns.yaml': `apiVersion: v1\nkind: Namespace\nmetadata: {name: shop, labels: ${labels}}\n`,
      'app/service.yaml':
        'apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  hostPID: true\n  containers: [{name: a, image: a}]\n',
    },
  );
  expect(findings).toEqual(['app/service.yaml:5 error pod-security']);
});

const gitRepository = (name, url) =>
  `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: ${name}}\nspec:\n  url: ${url}\n`;

test.each([
  ['a private repository of the same name is not followed', 'https://example.com/a/shop', []],
  ['the original of a fork is followed', 'https://example.com/b/shop', BAD_PORT],
])('%s', (_, ownUrl, expected) => {
  const { findings } = repository(
    {
      sourceRef: { kind: 'GitRepository', name: 'second' },
      postBuild: { substitute: { PORT: '70000' } },
    },
    {
      'cluster/own.yaml': gitRepository('flux-system', ownUrl),
      'cluster/second.yaml': gitRepository('second', 'ssh://git@example.com/b/shop.git'),
    },
  );
  expect(findings.filter((one) => one.includes(' error '))).toEqual(expected);
});

test.each([
  [[], 'warning skipped-opt-in'],
  [['--runtime-config', 'api/alpha=false'], 'error unknown-kind'],
])('with the flags %j, a kind that is off by default is a %s', (flags, expected) => {
  const policy =
    'apiVersion: admissionregistration.k8s.io/v1beta1\nkind: MutatingAdmissionPolicy\nmetadata: {name: a}\n';
  const { findings } = repository({}, { 'app/service.yaml': policy }, ...flags);
  expect(findings).toEqual([`app/service.yaml:1 ${expected}`]);
});
