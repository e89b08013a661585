import { expect, test } from '@jest/globals';
import { deployment, service, validateRepository } from '../support/repositories.ts';

const chart = (name, rest = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;
const CHART = {
  'chart/Chart.yaml': chart('shop'),
  'chart/values.yaml': 'port: 80\nresources:\n  limits: {cpu: 1}\n',
  'chart/templates/service.yaml': service('app', '{{ .Values.port }}'),
  'chart/templates/app.yaml': deployment(
    'app',
    'resources: {{- toYaml .Values.resources | nindent 12 }}\n',
  ),
};
const application = (
  helm,
  repoURL = 'https://example.com/a/shop',
) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  source:
    repoURL: ${repoURL}
    path: chart
    helm:
${helm.replace(/^(?=.)/gm, '      ')}`;
const NEEDS_PORT = {
  'chart/values.yaml': '',
  'chart/templates/service.yaml': service('app', '{{ required "a port" .Values.port }}'),
};

const WITHOUT_TAG = {
  'chart/templates/app.yaml': deployment('app').replace(':1', ':{{ .Values.tag }}'),
};
const overrides = (key, value) =>
  `helm:\n  parameters:\n  - {name: ${key}, value: "${value}", forcestring: true}\n`;

test.each([
  ['a sound chart', {}, []],
  [
    'a chart that asks what the cluster serves',
    {
      'chart/templates/x.yaml':
        '{{ if not (.Capabilities.APIVersions.Has "apps/v1/Deployment") }}{{ fail "old" }}{{ end }}',
    },
    [],
  ],
  [
    'a name that is made from an empty value',
    {
      'chart/templates/service.yaml': service('{{ printf "%s-db" (.Values.name | trim) }}'),
      'chart/values.yaml': 'name: ""\n',
    },
    ['chart/templates/service.yaml:4 warning invalid'],
  ],
  [
    'a template',
    { 'chart/templates/service.yaml': service('App') },
    ['chart/templates/service.yaml:4 error invalid'],
  ],
  [
    'a value',
    { 'chart/values.yaml': 'port: 70000\n' },
    ['chart/templates/service.yaml:7 error invalid'],
  ],
  [
    'copied values',
    { 'chart/values.yaml': 'port: 80\nresources:\n  limts: {cpu: 1}\n' },
    ['chart/values.yaml:3 error unknown-field'],
  ],
  [
    'values for CI',
    { 'chart/ci/big-values.yaml': 'a: 1\nport: 70000\n' },
    ['chart/ci/big-values.yaml:2 error invalid'],
  ],
  [
    'a broken template',
    { 'chart/templates/x.yaml': '\n{{ if }}' },
    ['chart/templates/x.yaml:2 error build-failed'],
  ],
  ['a chart that needs values', NEEDS_PORT, ['chart/templates/service.yaml:7 warning not-built']],
  [
    'output that is no YAML for want of a value',
    WITHOUT_TAG,
    ['chart/templates/app.yaml warning not-built'],
  ],
  [
    'the same in a chart that is deployed',
    { ...WITHOUT_TAG, 'app.yaml': application('releaseName: a\n') },
    ['chart/templates/app.yaml error build-failed'],
  ],
  [
    'output that is badly indented',
    { 'chart/templates/app.yaml': deployment('app', '  name: b\n') },
    ['chart/templates/app.yaml error build-failed'],
  ],
  ['a chart that has them for CI', { ...NEEDS_PORT, 'chart/ci/a-values.yaml': 'port: 1\n' }, []],
  [
    'a value left empty',
    { 'chart/values.yaml': '' },
    ['chart/templates/service.yaml:7 warning required'],
  ],
  [
    'a library',
    { ...NEEDS_PORT, 'chart/Chart.yaml': chart('shop', 'type: library\n'), 'a.yaml': service('a') },
    [],
  ],
  [
    'a dependency in the repository',
    {
      'chart/Chart.yaml': chart(
        'shop',
        'dependencies:\n- {name: db, version: 1.0.0, repository: "file://../db"}\n',
      ),
      'db/Chart.yaml': chart('db'),
      'db/values.yaml': 'port: 1\n',
      'db/templates/s.yaml': service('db', '{{ .Values.port }}'),
      'chart/values.yaml': 'port: 1\ndb: {port: 70000}\n',
    },
    ['db/templates/s.yaml:7 error invalid'],
  ],
  [
    "an Application's values",
    { ...NEEDS_PORT, 'app.yaml': application('valuesObject:\n  port: 70000\n') },
    ['app.yaml:10 error invalid'],
  ],
  [
    "an Application's file of values",
    { 'app.yaml': application('valueFiles: [../prod.yaml]\n'), 'prod.yaml': 'port: 70000\n' },
    ['prod.yaml:1 error invalid'],
  ],
  [
    'a parameter, which beats values',
    {
      ...NEEDS_PORT,
      'app.yaml': application('values: "port: 70000"\nparameters: [{name: port, value: "80"}]\n'),
    },
    [],
  ],
  [
    "Argo CD's file of overrides",
    {
      ...WITHOUT_TAG,
      'app.yaml': application('releaseName: a\n'),
      'chart/.argocd-source.yaml': overrides('tag', '1.10'),
    },
    [],
  ],
  [
    "one Application's overrides, which beat those for all",
    {
      'app.yaml': application('releaseName: a\n'),
      'chart/.argocd-source.yaml': 'helm:\n  valuesObject: {port: 80}\n',
      'chart/.argocd-source-shop.yaml': 'helm:\n  valuesObject:\n    port: 70000\n',
      'chart/.argocd-source-other.yaml': 'helm:\n  valuesObject: {port: 80}\n',
    },
    ['chart/.argocd-source-shop.yaml:3 error invalid'],
  ],
  [
    'overrides that are no YAML',
    {
      'app.yaml': application('releaseName: a\n'),
      'chart/.argocd-source.yaml': 'helm:\n\tvalues: a\n',
    },
    ['chart/.argocd-source.yaml:2 error build-failed'],
  ],
  [
    'an Application of another repository',
    { 'app.yaml': application('values: "port: 70000"\n', 'https://example.com/b/other') },
    [],
  ],
])('%s', (_, files, expected) => {
  expect(validateRepository({ ...CHART, ...files }).findings).toEqual(expected);
});
