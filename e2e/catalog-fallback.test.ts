// A step of kpt's catalog that cannot run in process goes to its image, here in real podman.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { configMap, kptfile } from '../test/support/packages.ts';
import { output, preapply } from '../test/support/process.ts';
import { containerEnvironment, STAND_IN_IMAGE } from './support/containers.ts';

const SET_LABELS = 'gcr.io/kpt-fn/set-labels';
const KNOWN_TAG = `${SET_LABELS}:v0.2.0`;
const KUBEVAL = 'gcr.io/kpt-fn/kubeval:v0.3';
const STARLARK = 'gcr.io/kpt-fn/starlark:v0.5.0';
const IMAGES = [
  KNOWN_TAG,
  'ghcr.io/kptdev/krm-functions-catalog/set-labels:v9.9',
  KUBEVAL,
  STARLARK,
];

const Dockerfile = `FROM ${STAND_IN_IMAGE}\nCOPY fn.cjs /\nENTRYPOINT ["node", "/fn.cjs"]\n`;
const FUNCTION = `console.log(require('node:fs').readFileSync(0, 'utf8').replace('nowhere', 'container'))`;
const A = configMap('a', 'data:\n  ran: nowhere # kept\n');

let env;
const podman = (...args) => output('podman', args, { env }).trim();

beforeAll(() => {
  // A store of its own, so that no real image of these names is replaced. It goes with its folder.
  const store = folderWith();
  const CONTAINERS_STORAGE_CONF = join(store, 'storage.conf');
  writeFileSync(
    CONTAINERS_STORAGE_CONF,
    `[storage]\ndriver = "vfs"\ngraphroot = "${store}/graph"\nrunroot = "${store}/run"\n`,
  );
  env = containerEnvironment({ CONTAINERS_STORAGE_CONF });
  const tags = IMAGES.flatMap((image) => ['-t', image]);
  podman('build', '--network', 'none', ...tags, folderWith({ Dockerfile, 'fn.cjs': FUNCTION }));
});

function render(step, ...flags) {
  const Kptfile = kptfile([{ configMap: { team: 'web' }, ...step }]);
  const folder = folderWith({ Kptfile, 'a.yaml': A });
  const run = preapply(['render', folder, '--image-pull-policy', 'Never', ...flags], { env });
  return { status: run.status, stderr: run.stderr, text: filesIn(folder)['a.yaml'] };
}

const RAN_IN_CONTAINER = { status: 0, text: A.replace('nowhere', 'container') };

test('a known tag runs in process, although its image is there', () => {
  const { text } = render({ image: KNOWN_TAG });
  expect(text).toContain('team: web');
  expect(text).toContain('ran: nowhere');
});

test.each([
  ['--no-builtins', { image: KNOWN_TAG }, ['--no-builtins']],
  ['an unknown tag, under a bare name', { image: 'set-labels:v9.9' }, []],
  ['an option that we lack', { image: KUBEVAL, configMap: { schema_location: 'file:///s' } }, []],
  [
    'what a script turns out to need as it runs',
    { image: STARLARK, configMap: { source: 'getattr(ctx, "open_api")' } },
    [],
  ],
])('%s goes to the container', (_cause, step, flags) => {
  expect(render(step, ...flags)).toMatchObject(RAN_IN_CONTAINER);
});

test('a digest goes to the container', () => {
  const digest = podman('image', 'inspect', '--format', '{{.Digest}}', KNOWN_TAG);
  expect(render({ image: `${SET_LABELS}@${digest}` })).toMatchObject(RAN_IN_CONTAINER);
});
