import { expect, test } from '@jest/globals';
import { configMap } from './support/packages.ts';
import { CLI, run } from './support/process.ts';

/** With a heap of 1 GB, so that a refusal that came too late would be a crash. */
const capped = (args, input) =>
  run(process.execPath, ['--max-old-space-size=1024', CLI, ...args], { input });

const bomb = Array.from({ length: 40 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}]\n`);

test.each([
  ['nesting', () => `x: ${'['.repeat(100_000)}`, 'nested too deeply'],
  ['aliases', () => `l0: &l0 [x]\n${bomb.join('')}`, 'aliases expand'],
  ['nodes', () => `x: [${'1,'.repeat(13_000_000)}]`, 'one document may hold'],
])('past the limit on %s, the refusal names the line and the cause', (_limit, text, cause) => {
  const { status, stdout } = capped(['validate', '-'], configMap('a', text()));
  expect(stdout).toMatch(new RegExp(`^stdin:\\d+: error: .*${cause}`));
  expect(status).toBe(2);
});

test('__proto__ and integer keys are ordinary data to the built command', () => {
  const data = 'data:\n  __proto__: a\n  "8080": b\n  53: c\n  1x: d\n';
  const metadata = '  namespace: a\n  annotations:\n    preapply.dev/replicate-to: b\n';
  const { stdout } = capped(
    ['eval', 'replicate-configmaps', '-', '-o', 'unwrap'],
    configMap('a', metadata + data),
  );
  expect(stdout.split('---\n')[1]).toContain(
    'data:\n  "53": c\n  "8080": b\n  __proto__: a\n  1x: d\n',
  );
});

test('a large input, for which the engine is tuned, comes back whole and with no complaint', () => {
  // Characters of every width, so that some lie across the ends of the output's chunks.
  const item = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: ${'aé€😀'.repeat(200_000)}}}`;
  const input = `apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n- ${item}\n`;
  const { status, stdout, stderr } = capped(['fn', 'mark-latest-revision'], input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout.startsWith(input)).toBe(true);
});
