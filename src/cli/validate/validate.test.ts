import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { folderWith } from '../../../test/support/folders.ts';
import { CLI, preapply } from '../../../test/support/process.ts';

const validate = (files, line, input = '') =>
  preapply(['validate', ...line.split(' ')], { cwd: folderWith(files), input });

describe('piped Helm output', () => {
  const service = (port) =>
    `apiVersion: v1\nkind: Service\nmetadata:\n  name: a\nspec:\n  ports:\n    - port: ${port}\n`;
  const output = `---\n# Source: shop/templates/service.yaml\n${service(0)}`;

  test('is placed by its Source comments', () => {
    expect(validate({}, '-', output).stdout).toMatch(/^shop\/templates\/service.yaml: error: /);
  });

  test('is placed on its line when the chart is at hand', () => {
    const chart = {
      'Chart.yaml': 'name: shop\n',
      'templates/service.yaml': `{{- if .Values.on }}\n${service('{{ .Values.port }}')}{{- end }}\n`,
    };
    expect(validate(chart, '-', output).stdout).toMatch(/^templates\/service.yaml:8: error: .*\n$/);
  });
});

const SOUND = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
const FAULTY = 'apiVersion: v1\nkind: Secret\nmetadata: {name: b}\ndta: {}\n';

describe('choosing what to check', () => {
  const files = { 'a.yaml': SOUND, 'old/b.yaml': FAULTY };
  test.each([
    [{}, '.', 1],
    [{}, '. --exclude old', 0],
    [{}, '. --exclude ./old/', 0],
    [{}, '. --exclude **/b.*', 0],
    [{}, '. --skip Secret --strict', 0],
    [{}, '. --skip unknown-field', 0],
    [{}, '. --skip unknown-feld', 2],
    [{ 'vendor/b.yaml': FAULTY }, '. --exclude old', 1],
    [{ '.gitignore': 'old/\n' }, '.', 0],
    [{ '.gitignore': '*.yaml\n', '.git/HEAD': '' }, 'old', 1],
    [{ '.preapply.yaml': 'exclude: [old]\nstrict: true\n' }, '.', 0],
    [{ '.preapply.yaml': 'skip: Secret\n' }, 'old', 0],
    [{ '.preapply.yaml': 'exlude: [old]\n' }, '.', 2],
    [{ '.preapply.yaml': 'allowExec: true\n' }, '.', 2],
  ])('%j with %s exits %d', (more, line, status) => {
    expect(validate({ ...files, ...more }, line).status).toBe(status);
  });

  test('--var fills in a placeholder, and --quiet says nothing of a pass', () => {
    const given = { 'a.yaml': SOUND.replace('{name: a}', '\n  name: ${NAME}') };
    expect(validate(given, '.').status).toBe(1);
    expect(validate(given, '. --var NAME=a --quiet')).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    });
  });

  test('files for other tools are silent, under --strict too', () => {
    const others = {
      'a.yaml': SOUND,
      'talos.yaml': 'apiVersion: v1alpha1\nkind: HostnameConfig\n',
      'kubeconfig.yaml': 'apiVersion: v1\nkind: Config\n',
      'overrides.yaml': 'apiVersion: v1\nspec: {hostPID: true}\n',
      'score.yaml': 'apiVersion: score.dev/v1b1\nmetadata: {name: a}\ncontainers: {}\n',
      'catalog-info.yaml': 'apiVersion: backstage.io/v1alpha1\nkind: Component\n',
      'jinja.yaml': `{% if a %}\n${SOUND}{% endif %}\n`,
      'tsconfig.json': '{ // a comment\n}}',
      'launch.json': '{\n  // See https://example.com/?a\n  "cargo": {"kind": "bin"}\n}',
      'azuredeploy.json': '{ // Why?\n  "resources": [{\n    "apiVersion": "2021-04-01"}]}',
      'devfile.yaml': 'schemaVersion: 2.2.0\nmetadata: {name: a}\ncomponents: []\ndata: {}\n',
      'install-config.yaml': 'apiVersion: v1\nbaseDomain: example.com\nmetadata: {name: a}\n',
      'omni.yaml': 'metadata: {type: MachineClasses.omni.sidero.dev, id: a}\nspec: {}\n',
      'notifier.yaml': 'apiVersion: cloud-build-notifiers/v1\nkind: SlackNotifier\nspec: {}\n',
      'a.ftl.yaml': `${SOUND}<#if a>\ndata: {}\n</#if>\n`,
      'envsubst.yaml': `${SOUND}data: { a: \${A} }\n`,
      'index.json':
        '{"apiversion": [], "kind": [], "metadata": [], "a": 1, "b": 1, "c": 1, "d": 1, "e": 1}',
      'vendor/modules.txt': '',
      'vendor/k8s.io/b.yaml': FAULTY,
      'latin1.yaml': Buffer.from('greeting: grüß dich\n', 'latin1'),
    };
    expect(validate(others, '. --strict')).toMatchObject({ status: 0, stdout: '' });
  });

  test.each([
    'apiVersion: v1\nkind: List\nitems: [{metadata: {name: a}, data: {}}]\n',
    'apiversion: v1\nKind: ConfigMap\nmetadata: {name: a}\n',
    'metadata: {name: a}\ndata: {}\n',
    'apiVersion: v1\nmetadata: {name: a}\ntype: Opaque\nstringData: {}\n',
    'apiVersion: example.com/v1\nkind: Widget\nmetdata: {name: a}\n',
  ])("a faulty manifest is not taken for another tool's: %j", (text) => {
    expect(validate({ 'a.yaml': text }, '.').stderr).toContain('1 resource: 0 valid');
  });

  test.each([
    ['a.yaml', Buffer.from(`# grüß dich\n${SOUND}`, 'latin1')],
    ['a.json', '{"kind": "ConfigMap", "apiVersion": "v1", "metadata": {"name": "a"}'],
  ])('a manifest that cannot be read is bad input: %s', (name, content) => {
    expect(validate({ [name]: content }, '.')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('[bad-input]'),
    });
  });

  test.each([
    ['.', 0, 'warning: not checked: git-crypt has locked this file'],
    ['. --strict', 1, 'error: not checked: git-crypt has locked this file'],
    ['b.yaml', 2, '[bad-input]'],
  ])('with a file that git-crypt has locked, %s exits %d', (line, status, said) => {
    const locked = { 'a.yaml': SOUND, 'b.yaml': Buffer.from('\0GITCRYPT\0\xff\xfe', 'latin1') };
    expect(validate(locked, line)).toMatchObject({ status, stdout: expect.stringContaining(said) });
  });

  test('a piece that a stray "---" has cut off a manifest is an error', () => {
    const { status, stdout } = validate({ 'a.yaml': `${SOUND}---\nmetadata: {}\ndata: {}\n` }, '.');
    expect(stdout).toMatch(/^a.yaml:5: error: .*kind is required/m);
    expect(status).toBe(1);
  });

  test('of an encrypted object, only the encrypted values are left unjudged', () => {
    const value = '"ENC[AES256_GCM,data:aGk=,iv:aGk=,tag:aGk=,type:str]"';
    const secret = FAULTY.replace(
      'dta: {}',
      `data: {a: ${value}}\nsops: {mac: ${value}, version: 3.9.0}`,
    );
    expect(validate({ 's.yaml': secret }, '. --strict').status).toBe(0);
    expect(validate({ 's.yaml': `${secret}immutable: 1\n` }, '.').stdout).toContain('wrong-type');
  });
});

describe('what may not be built', () => {
  const PLUGIN = 'apiVersion: example.com/v1\nkind: Generator\nmetadata: {name: g}\n';
  const BUILTIN = 'apiVersion: builtin\nkind: PatchTransformer\npath: https://example.invalid/p\n';
  // With no program on the PATH, a reference that slipped through could not be fetched.
  const withoutPrograms = (files) =>
    preapply(['validate', '.'], { cwd: folderWith(files), env: { PATH: '' } });
  test.each([
    ['resources: [github.com/a/b]', '--allow-network'],
    ['Resources: ["git@example.invalid:a/b"]', '--allow-network'],
    ['configMapGenerator: [{name: a, files: ["k=https://example.invalid/a"]}]', '--allow-network'],
    ['transformers: [builtin.yaml]', '--allow-network'],
    ['helmCharts: [{name: a, repo: "https://example.invalid"}]', '--allow-network'],
    ['transformers: [../edited]', 'could then name a URL'],
    ['generators: [plugin.yaml]', '--allow-exec'],
    [`generators: [${JSON.stringify(PLUGIN)}]`, '--allow-exec'],
    [`configMapGenerator: [{name: a, files: [${process.execPath}]}]`, 'outside the repository'],
    ['secretGenerator: [{name: a, envs: [.env]}]', 'ignored by git'],
    ['resources: []', 'neither kustomize nor kubectl'],
  ])('a base with %s', (base, remedy) => {
    const { status, stdout, stderr } = withoutPrograms({
      '.gitignore': '.env\n',
      'prod/kustomization.yaml': 'resources: [../base, faulty.yaml]\n',
      'prod/faulty.yaml': FAULTY,
      'base/kustomization.yaml': base,
      'edited/kustomization.yaml': 'kind: Component\npatches: []\n',
      'base/plugin.yaml': PLUGIN,
      'base/builtin.yaml': BUILTIN,
    });
    expect(stdout).toContain(remedy);
    expect(stderr).toContain('1 build: 0 built, 0 failed, 1 not built');
    expect(status).toBe(0);
  });
});

describe('a kpt package', () => {
  const kptfile = (step) =>
    `apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: {name: p}\npipeline:\n  mutators:\n    - ${step}\n`;

  test('is rendered in memory', () => {
    const step = '{exec: preapply fn annotate-expiry, configMap: {ttl: 7d}}';
    const { stdout, stderr } = validate({ 'p/Kptfile': kptfile(step), 'p/b.yaml': FAULTY }, '.');
    expect(stdout).toMatch(/^p\/b.yaml:4: error: .*\(in p\)/);
    expect(stderr).toContain('1 built');
  });

  test('that needs a program is checked as it is written', () => {
    const { stdout, status } = validate(
      { 'p/Kptfile': kptfile('exec: ./run'), 'p/b.yaml': FAULTY },
      '.',
    );
    expect(stdout).toMatch(/^p\/Kptfile:6: warning: not built/);
    expect(status).toBe(1);
  });
});

test('--against takes a ClusterSnapshot, with its namespace', () => {
  const live = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'a', namespace: 'shop', uid: '1' },
    immutable: true,
    data: { a: '1' },
  };
  const snapshot = {
    apiVersion: 'fn.preapply.dev/v1alpha1',
    kind: 'ClusterSnapshot',
    metadata: { name: 's' },
    namespace: 'shop',
    objects: [live],
  };
  const against = (a) =>
    validate(
      {
        's.json': JSON.stringify(snapshot),
        'a.yaml': `${SOUND}immutable: true\ndata: {a: "${a}"}\n`,
      },
      'a.yaml --against s.json',
    );
  expect(against(1).status).toBe(0);
  expect(against(2).stdout).toContain('[immutable]');
});

test.each(['SIGINT', 'SIGTERM'])('%s during a build leaves no temporary folder', (signal) => {
  const bin = folderWith({
    kustomize: `#!/bin/sh\nmkdir "$TMPDIR/clone"\nkill -${signal.slice(3)} $PPID\nexec sleep 20\n`,
  });
  chmodSync(join(bin, 'kustomize'), 0o755);
  const TMPDIR = folderWith();
  const ended = spawnSync(process.execPath, [CLI, 'validate', '.'], {
    cwd: folderWith({ 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': SOUND }),
    env: { PATH: bin + delimiter + process.env.PATH, TMPDIR },
  });
  expect(ended.signal).toBe(signal);
  // A newer Node keeps its compiled code there, for later runs.
  expect(readdirSync(TMPDIR).filter((name) => name !== 'node-compile-cache')).toEqual([]);
});
