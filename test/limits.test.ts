import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { folderWith } from './support/folders.ts';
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

test('an oversized file or stdin is refused', () => {
  const size = 256 * 2 ** 20 + 1;
  const folder = folderWith({ 'a.yaml': '' });
  truncateSync(join(folder, 'a.yaml'), size);
  for (const { status, stdout, stderr } of [
    capped(['eval', 'validate', folder]),
    capped(['fn', 'validate'], Buffer.alloc(size)),
  ]) {
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain('larger than the limit of 256 MiB');
  }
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
