import { expect, test } from '@jest/globals';
import { annotateExpiry, defineFunction, Resource, transform } from './index.ts';

const TEMPLATE = '{{- range .Values.extra }}\nname: {{ . }}\n{{- end }}\n';

test.each(['', '# only a comment\n', 'replicas: 3\n', TEMPLATE])(
  '%j holds no resource, and comes back whole',
  async (text) => {
    expect((await transform(annotateExpiry, text, { config: { ttl: '1d' } })).text).toBe(text);
  },
);

test('a new resource does not replace text that could not be read', async () => {
  const generate = defineFunction({
    name: 'generate',
    summary: '',
    options: {},
    run: () => ({ items: [new Resource({ apiVersion: 'v1', kind: 'Pod' })], results: [] }),
  });
  expect((await transform(generate, '')).text).toBe('apiVersion: v1\nkind: Pod\n');
  await expect(transform(generate, TEMPLATE)).rejects.toThrow(
    'input.yaml:1: resources cannot be added',
  );
});
