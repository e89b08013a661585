import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, test } from '@jest/globals';
import { folderWith } from '../../../test/support/folders.ts';
import { CLI, preapply } from '../../../test/support/process.ts';

const SCHEMA = JSON.stringify({
  type: 'object',
  properties: {
    spec: {
      type: 'object',
      additionalProperties: false,
      required: ['size'],
      'x-kubernetes-validations': [{ rule: 'self.size < 10' }],
      properties: {
        size: { type: 'integer', default: 1 },
        asn: { type: 'integer', format: 'int32', maximum: 2 ** 32 - 1 },
        mode: { type: 'string', enum: ['Fast', 'Slow'] },
        port: { oneOf: [{ type: 'string' }, { type: 'integer' }] },
        tags: { type: 'array', items: { type: 'string' }, 'x-kubernetes-list-type': 'set' },
        free: {
          type: 'object',
          properties: { a: {} },
          additionalProperties: false,
          'x-kubernetes-preserve-unknown-fields': true,
        },
        again: { $ref: '#/definitions/name' },
        additionalProperties: false,
      },
    },
  },
  definitions: { name: { type: ['string', 'null'] } },
});
const PATH = 'example.com/widget_v1.json';
const widget = (rest) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n${rest}\n`;
const CRD = {
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [
      { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
    ],
  },
};
const TYPE = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
const validate = (files, schemas) =>
  preapply(['validate', 'app', '--schemas', schemas], { cwd: folderWith(files) });

describe('a catalog', () => {
  test.each([
    ['v1alpha1', 'drain', 'warning'],
    ['v1alpha1', 'sise', 'error'],
    ['v1', 'drain', 'error'],
  ])('of %s that lacks the field %s gives one %s', (version, field, severity) => {
    const files = {
      'app/w.yaml': widget(`spec: {${field}: 1}`).replace('v1', version),
      [`catalog/${PATH.replace('v1', version)}`]: SCHEMA,
    };
    expect(validate(files, 'catalog').stdout.match(/: (error|warning): /g)).toEqual([
      `: ${severity}: `,
    ]);
  });

  test.each([
    ['spec: {port: http, free: {b: 1}, again: null}', /^$/],
    ['spec: {size: 10}', /according to catalog\/example.com\/widget_v1.json \[cel-violation\]/],
    ['spec: {sise: 1}', /did you mean "size"/],
    ['spec: {asn: 1}', /: warning: .*as is any value/],
    ['spec: {tags: [a, a]}', /must be unique/],
    ['spec: {again: 1}', /wrong-type/],
    ['spce: {}', /unknown-field/],
  ])('judges %s', (rest, expected) => {
    const files = { 'app/w.yaml': widget(rest), [`catalog/${PATH}`]: SCHEMA };
    expect(validate(files, 'catalog').stdout).toMatch(expected);
  });

  test.each([
    ['c/{{ .ResourceKind }}.json', 'c/widget.json'],
    ['c', 'c/v1.34.3-standalone-strict/widget-example-v1.json'],
  ])('is found by %s', (location, path) => {
    expect(
      validate({ 'app/w.yaml': widget('spec: {}'), [path]: SCHEMA }, location).stderr,
    ).toContain('1 valid');
  });

  test.each([
    ['a new field', 'spec: {monospace: true}', 'warning'],
    ['a new field that resembles its sibling', 'spec: {size: 1, sizes: [1]}', 'warning'],
    ['a new field that another map has too', 'spec: {a: 1}', 'warning'],
    ['a rule that a new field may meet', 'spec: {size: 10, unlimited: true}', 'warning warning'],
    ['a new enum value', 'spec: {mode: Turbo}', 'warning'],
    ['a misspelt field', 'spec: {sise: 1}', 'error'],
    ['a field that is indented too little', 'spec: {free: {}, a: 1}', 'error'],
    ['a misspelt enum value', 'spec: {mode: fast}', 'error'],
    ['a fault beside a new field', 'spec: {monospace: true, tags: [a, a]}', 'warning error'],
    ['a field of metadata', 'metadata: {name: w, colour: red}', 'error'],
  ])('may be older than the schema that a file names: %s', (_, rest, severities) => {
    const text = widget(rest).replace(/metadata.*\n(?=metadata)/, '');
    const severitiesIn = (file) =>
      validate({ 'app/w.yaml': file, [`c/${PATH}`]: SCHEMA }, 'c')
        .stdout.match(/(?<=: )(error|warning)(?=: )/g)
        .join(' ');
    const comment = '# yaml-language-server: $schema=https://example.com/widget.json\n';
    expect(severitiesIn(comment + text)).toBe(severities);
    expect(severitiesIn(text)).not.toContain('warning');
  });

  test('only warns of a field that the repository uses throughout', () => {
    const text = widget('spec: {kopia: 1}');
    const twice = { 'app/a.yaml': text, 'app/b.yaml': text, [`c/${PATH}`]: SCHEMA };
    expect(validate(twice, 'c').status).toBe(1);
    expect(validate({ ...twice, 'app/c.yaml': text }, 'c').status).toBe(0);
  });

  test('gives way to a CRD', () => {
    const files = {
      'app/w.yaml': widget('spec: {}'),
      'app/crd.json': JSON.stringify({ ...TYPE, ...CRD }),
      [`c/${PATH}`]: SCHEMA,
    };
    expect(validate(files, 'c').stdout).toContain('unknown field "spec" [unknown-field]');
  });

  test('says nothing of a version that it lacks', () => {
    const files = {
      'app/a.yaml': widget(''),
      'app/b.yaml': widget('').replace('v1', 'v2'),
      [`c/${PATH}`]: SCHEMA,
    };
    expect(validate(files, 'c')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('  example.com/v2: Widget (1)\n'),
    });
  });
});

test('a list of CRDs whose items omit their kind is read', () => {
  const list = JSON.stringify({ ...TYPE, kind: `${TYPE.kind}List`, items: [CRD] });
  expect(validate({ 'app/w.yaml': widget(''), 'list.json': list }, 'list.json').stderr).toContain(
    '1 valid',
  );
});

test.each(['app', 'app/w.yaml', 'app/{{.Group}}.json', 'app/{{.Grope}}.json', 'gone'])(
  '%s yields no schema, which is an error',
  (location) => {
    expect(validate({ 'app/w.yaml': widget('') }, location).status).toBe(2);
  },
);

test('a catalog at a URL is retried, cached, and reported when it fails', async () => {
  const statuses = [503, 200, 403];
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(statuses.shift()).end(SCHEMA);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cwd = folderWith({ 'w.yaml': widget('spec: {}') });
  const args = [CLI, 'validate', '.', '--schemas', `http://127.0.0.1:${server.address().port}/c`];
  const run = (XDG_CACHE_HOME) =>
    new Promise((resolve) => {
      execFile(process.execPath, args, { cwd, env: { XDG_CACHE_HOME } }, (failure, out, err) =>
        resolve(`${failure?.code ?? 0} ${out}${err}`),
      );
    });
  try {
    const cache = folderWith();
    expect(await run(cache)).toMatch(/^0 1 resource: 1 valid/);
    expect(await run(cache)).toMatch(/^0 1 resource: 1 valid/);
    expect(asked).toEqual([`/c/${PATH}`, `/c/${PATH}`]);
    expect(await run(folderWith())).toMatch(/^2 .*the server answered 403/);
  } finally {
    server.close();
  }
});

describe('of several releases of a CRD in the repository', () => {
  const crdWith = (field) => {
    const spec = { type: 'object', properties: { [field]: { type: 'integer' } } };
    const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
    const versions = [{ ...CRD.spec.versions[0], schema }];
    const type = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
    return JSON.stringify({ ...type, ...CRD, spec: { ...CRD.spec, versions } });
  };
  const KPTFILE =
    'apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: {name: package}\npipeline: {mutators: [{exec: preapply fn annotate-expiry}]}\n';
  const statusOf = (folder, field) => {
    const cwd = folderWith({
      'apple/crds/crd.yaml': crdWith('colour'),
      'banana/crds/crd.yaml': crdWith('length'),
      [`${folder}/w.yaml`]: widget(`spec: {${field}: 1}`),
      ...Object.fromEntries(
        ['apple/crds', 'banana/crds', folder].map((one) => [`${one}/Kptfile`, KPTFILE]),
      ),
    });
    return preapply(['validate', '.'], { cwd }).status;
  };

  test.each([
    ['the nearest counts', 'apple/app', { colour: 0, length: 1, weight: 1 }],
    ['any that is as near may fit', 'app', { colour: 0, length: 0, weight: 1 }],
  ])('%s', (_, folder, statuses) => {
    for (const [field, status] of Object.entries(statuses)) {
      expect([field, statusOf(folder, field)]).toEqual([field, status]);
    }
  });

  test('a finding names the one that has its version', () => {
    const cwd = folderWith({
      'apple/crd.yaml': crdWith('colour'),
      'apple/Kptfile': KPTFILE,
      'banana/crd.yaml': crdWith('length').replace('"name":"v1"', '"name":"v2"'),
      'app/w.yaml': widget('spec: {weight: 1}'),
    });
    expect(preapply(['validate', '.'], { cwd }).stdout).toContain('according to apple/crd.yaml');
  });
});

test('a CRD may require the field that SOPS adds', () => {
  const root = { type: 'object', required: ['sops'], 'x-kubernetes-preserve-unknown-fields': true };
  const versions = [{ ...CRD.spec.versions[0], schema: { openAPIV3Schema: root } }];
  const run = (rest) =>
    validate(
      {
        'app/w.yaml': widget(rest),
        'crd.json': JSON.stringify({ ...TYPE, ...CRD, spec: { ...CRD.spec, versions } }),
      },
      'crd.json',
    );
  const mac = '"ENC[AES256_GCM,data:aGk=,iv:aGk=,tag:aGk=,type:str]"';
  expect(run(`sops: {mac: ${mac}, version: 3.9.0}`)).toMatchObject({ status: 0, stdout: '' });
  expect(run('spec: {}').stdout).toContain('sops is required');
});
