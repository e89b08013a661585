import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { manifest, runImage } from '../../test/support/catalog.ts';
import { caller, resource, withEachFieldBroken } from '../../test/support/functions.ts';
import { readResources } from '../../src/krm/index.ts';
import { FUNCTIONS } from '../index.ts';
import { CATALOG_FUNCTIONS, findBuiltin, RELEASES } from './index.ts';

const GHCR = 'ghcr.io/kptdev/krm-functions-catalog';
const find = (text, tag, prefix) => findBuiltin(FUNCTIONS, { by: 'image', text, tag }, prefix);

test.each([
  ['gcr.io/kpt-fn/set-namespace:v0.4.1', 'set-namespace v0.4.1'],
  ['gcr.io/kpt-fn/set-namespace:v0.4', 'set-namespace v0.4.1'],
  [`${GHCR}/set-namespace:v0.4`, 'set-namespace head'],
  [`${GHCR}/set-namespace:v0.1`, 'set-namespace v0.1.4'],
  ['gcr.io/kpt-fn/apply-replacements:v0.1', 'apply-replacements v0.1.1'],
  ['apply-replacements:v0.1', 'apply-replacements v0.1.2'],
  ['gcr.io/kpt-fn/set-labels:unstable', 'set-labels v0.2.1'],
  ['set-image', 'set-image head'],
])('%s is %s', async (image, release) => {
  expect((await find(image)).standsInFor).toBe(release);
});

test.each([
  'set-labels:v0.9',
  'set-labels:v0.2.99',
  'set-image:head',
  'set-labels:constructor',
  `gcr.io/kpt-fn/set-labels@sha256:${'0'.repeat(64)}`,
  `gcr.io/kpt-fn/set-labels:v0.2.0@sha256:${'0'.repeat(64)}`,
  'example.com/kpt-fn/set-labels:v0.2.0',
  'gcr.io/kpt-fn/gatekeeper:v0.2',
])('nothing stands in for %s', async (image) => {
  expect((await find(image)).definition).toBeUndefined();
});

test("a step's tag wins, and a bare name is from the prefix", async () => {
  expect((await find('set-labels:v0.2', 'v0.1')).standsInFor).toBe('set-labels v0.1.5');
  expect((await find('set-labels:v0.2', undefined, 'gcr.io/kpt-fn')).standsInFor).toBe(
    'set-labels v0.2.0',
  );
  expect((await find('set-labels:v0.2', undefined, 'example.com/fns')).definition).toBeUndefined();
});

test('the docs list exactly the releases of each function', async () => {
  const rows = readFileSync('docs/catalog.md', 'utf8')
    .split('\n')
    .map((line) => line.split(/ *\| */));
  for (const [name, load] of RELEASES) {
    if (name === 'gen-pkg-context') continue;
    const { onGcr, onGhcr } = await load();
    const [, , , both, later] = rows.find((cells) => cells[1] === name) ?? [];
    expect([name, both, later]).toEqual([
      name,
      onGcr.join(', '),
      onGhcr.slice(onGcr.length).join(', '),
    ]);
  }
});

test.each(['apply-replacements', 'upsert-resource'])('the example of %s works', async (name) => {
  const { exampleFile } = await CATALOG_FUNCTIONS.get(name)();
  const files = ['settings', 'storefront'].map((file) =>
    readFileSync(`pipelines/preview-environments/${file}.yaml`, 'utf8'),
  );
  const { text, messages } = await runImage(name, exampleFile, files.join('---\n'));
  expect(messages).toEqual([]);
  expect(text).toMatch(/part-of: storefront|name: deployer/);
});

test('with no container to go to, an option that we lack is an error', async () => {
  const kubeval = await CATALOG_FUNCTIONS.get('kubeval')();
  const { results } = await kubeval.run({
    items: [],
    configResource: resource('ConfigMap/c', {}, { data: { schema_location: 'file:///schemas' } }),
  });
  expect(results).toMatchObject([
    { severity: 'error', message: expect.stringContaining('schema_location') },
  ]);
});

const WORKLOAD = manifest(
  'apps/v1 Deployment shop/web',
  `spec:
  replicas: 1 # kpt-set: \${tag}
  template:
    spec:
      containers:
      - {name: web, image: nginx, envFrom: [{secretRef: {name: web}}]}`,
);

test.each([...CATALOG_FUNCTIONS.keys()])('%s throws on no malformed field', async (name) => {
  const definition = await CATALOG_FUNCTIONS.get(name)();
  const call = caller(definition);
  for (const items of withEachFieldBroken(readResources(WORKLOAD, 'app.yaml'))) {
    expect((await call(items, definition.example)).items.length).toBeGreaterThan(0);
  }
});
