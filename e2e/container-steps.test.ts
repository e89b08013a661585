import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { configMap, kptfile, SET_TTL, TTL_LINES } from '../test/support/packages.ts';
import { CLI, output, preapply, run, until } from '../test/support/process.ts';
import { containerEnvironment, STAND_IN_IMAGE } from './support/containers.ts';
import { resourcesIn } from './support/packages.ts';

const IMAGE = `localhost/scripted-function-${process.pid}:v1`;

/** Replaces FACTS with what it can see of its surroundings, unless its config says otherwise. */
const FUNCTION = `
  const fs = require('node:fs');
  const input = fs.readFileSync(0, 'utf8');
  if (input.includes('action: hang')) setInterval(() => {}, 1000);
  else if (input.includes('action: crash')) throw new Error('out of luck');
  else {
    const networks = Object.keys(require('node:os').networkInterfaces());
    const mounted = fs.existsSync('/mounted/note') ? fs.readFileSync('/mounted/note') : 'unmounted';
    console.log(input.replace('FACTS', [process.getuid(), networks, process.env.NOTE ?? 'unset', mounted].join(' ')));
  }`;

let env;
const podman = (...args) => output('podman', args, { env });
const containers = (...flags) =>
  podman('ps', '-q', '--filter', `ancestor=${IMAGE}`, ...flags).trim();

beforeAll(() => {
  env = containerEnvironment();
  const Dockerfile = `FROM ${STAND_IN_IMAGE}\nCOPY fn.cjs /\nENTRYPOINT ["node", "/fn.cjs"]\n`;
  podman('build', '--network', 'none', '-t', IMAGE, folderWith({ Dockerfile, 'fn.cjs': FUNCTION }));
});
afterAll(() => podman('rmi', '--force', IMAGE));

const A = configMap('a', 'data:\n  facts: FACTS # kept\n');
const packageWith = (step) => ({
  Kptfile: kptfile([SET_TTL, { image: IMAGE, ...step }]),
  'a.yaml': A,
});

test('a container runs among in-process steps, confined as under kpt', () => {
  const given = packageWith({ image: IMAGE.replace(':v1', ':other'), tag: 'v1' });
  const [ours, theirs] = [folderWith(given), folderWith({ 'a.yaml': A })];
  expect(preapply(['render', ours], { env }).status).toBe(0);
  const expected = A.replace('data:\n  f', `${TTL_LINES}$&`).replace(
    'FACTS',
    '65534 lo unset unmounted',
  );
  expect(filesIn(ours)).toEqual({ ...given, 'a.yaml': expected });

  output('kpt', ['fn', 'eval', theirs, '--image', IMAGE], { env });
  expect(resourcesIn(ours)['a.yaml'][0].data).toEqual(resourcesIn(theirs)['a.yaml'][0].data);
  expect(containers('--all')).toBe('');
});

test("eval takes kpt's flags for the user, the environment and mounts", () => {
  const [folder, mounted] = [folderWith({ 'a.yaml': A }), folderWith({ note: 'mounted' })];
  chmodSync(mounted, 0o755);
  const flags = [
    '--as-current-user',
    '-e',
    'NOTE=set',
    '--mount',
    `type=bind,src=${mounted},dst=/mounted`,
  ];
  expect(preapply(['eval', folder, '--image', IMAGE, ...flags], { env }).status).toBe(0);
  expect(filesIn(folder)['a.yaml']).toBe(
    A.replace('FACTS', `${process.getuid?.()} lo set mounted`),
  );
});

test.each([
  ['crashes', { configMap: { action: 'crash' } }, [], 'out of luck'],
  ['hangs', { configMap: { action: 'hang' } }, ['--fn-timeout', '4'], 'did not finish in 4 s'],
  ['has no image', { tag: 'gone' }, ['--image-pull-policy', 'Never'], 'image not known'],
])('a container that %s fails the render and is removed', (_what, step, flags, message) => {
  const folder = folderWith(packageWith(step));
  const { status, stderr } = preapply(['render', folder, ...flags], { env });
  expect(stderr).toContain(message);
  expect(status).toBe(1);
  expect(filesIn(folder)).toEqual(packageWith(step));
  expect(containers('--all')).toBe('');
});

test('Ctrl-C removes a running container', async () => {
  const folder = folderWith(packageWith({ configMap: { action: 'hang' } }));
  const child = spawn(process.execPath, [CLI, 'render', folder], { env, stdio: 'ignore' });
  const closed = once(child, 'close');
  await until(() => containers() !== '');
  child.kill('SIGINT');
  expect(await closed).toEqual([null, 'SIGINT']);
  expect(containers('--all')).toBe('');
});

test('a missing runtime is named, with the way to choose another', () => {
  const { stderr } = run(process.execPath, [CLI, 'render', folderWith(packageWith({}))], {
    env: { PATH: folderWith() },
  });
  expect(stderr).toContain('"docker" was not found; install it, or set KRM_FN_RUNTIME');
});
