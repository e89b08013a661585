// The first apply after another tool, or after the first release, which patched.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { fieldChanges } from '../../src/live/apply/field-changes.ts';
import { folderWith } from '../../test/support/folders.ts';
import { preapply } from '../../test/support/process.ts';
import {
  actionsOf,
  configMap,
  deployment,
  faultCase,
  folderOf,
  expectApplied,
  expectSettles,
  LiveCluster,
  manifest,
} from '../support/live-cluster.ts';
import { realData } from '../support/real-data.ts';

const cluster = new LiveCluster();
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const podOf = (name) => cluster.get(`deployment/${name}`).spec.template.spec;
const managersOf = (name) => cluster.get(name).metadata.managedFields.map(({ manager }) => manager);
const RISKY = {
  image: 'nginx:latest',
  securityContext: { privileged: true },
  readinessProbe: { httpGet: { port: 80 } },
  ports: [{ name: 'http', containerPort: 80 }],
};

describe('after kubectl apply', () => {
  test.each([
    ['dropped fields', {}, {}],
    ['a renamed container', { ...RISKY, name: 'renamed' }, {}],
    ['a default that came from an earlier image', { ...RISKY, image: 'nginx:1.28' }, {}],
    ['another strategy', RISKY, { strategy: { type: 'Recreate' } }],
    ['another kind of probe', { ...RISKY, readinessProbe: { tcpSocket: { port: 80 } } }, {}],
  ])(
    'with %s, the object is as after a second kubectl apply, and as planned',
    async (_, container, spec) => {
      const edited = (name) =>
        JSON.parse(
          JSON.stringify(deployment('x', container, spec)).replace(
            '"name":"x"',
            `"name":"${name}"`,
          ),
        );
      const first = (name) => ({ ...deployment('x', RISKY), metadata: { name } });
      cluster.kubectl('apply', first('theirs'), first('ours'));
      cluster.kubectl('apply', edited('theirs'));
      const folder = folderOf(edited('ours'));
      const planned = JSON.parse((await cluster.live('plan', folder, '--format', 'json')).stdout);
      expect([planned.passed, cluster.stores]).toEqual([true, []]);
      const before = cluster.get('deployment/ours');
      await expectSettles(cluster, folder);
      const after = cluster.get('deployment/ours');
      expect(after.spec).toEqual(cluster.get('deployment/theirs').spec);
      expect([after.metadata.annotations, managersOf('deployment/ours')]).toEqual([
        undefined,
        ['preapply'],
      ]);
      const inSpec = planned.changes[0].fields.filter(({ path }) => path.startsWith('spec'));
      const pathsOf = (fields) =>
        Object.fromEntries(fields.map((field) => [field.path, field.after]));
      expect(pathsOf(inSpec)).toStrictEqual(
        pathsOf(fieldChanges({ spec: before.spec }, { spec: after.spec })),
      );
    },
  );

  test('a plan counts the objects that only lose their record', async () => {
    const maps = Array.from({ length: 12 }, (_, n) => configMap(`map-${n}`, { a: 'old' }));
    cluster.kubectl('apply', ...maps);
    const folder = folderOf(configMap('map-0', { a: 'new' }), ...maps.slice(1));
    const { stdout } = await cluster.live('plan', folder);
    expect(stdout.match(/^\S.*/gm)).toEqual([
      expect.stringMatching(/map-0 updated$/),
      '11 objects only lose the record of an earlier apply; --verbose lists them',
      '0 created, 12 updated, 0 unchanged',
    ]);
    const verbose = await cluster.live('plan', folder, '--verbose');
    expect(verbose.stdout.match(/ updated$/gm)).toHaveLength(12);
  });

  test('the shop has nothing to lose in a take-over', async () => {
    cluster.kubectl(`apply -f ${realData('shop/kubernetes-manifests.yaml')}`);
    const done = await cluster.live('take-over', realData('shop'), '--manager', 'ci', '--dry-run');
    expect(done.stdout).toContain('taken-over');
    expect(done.stdout + done.stderr).not.toContain('next-apply-removes');
  });

  test('a changed port gives one port', async () => {
    cluster.kubectl(`apply -f ${faultCase('first-apply-changed-key/step1')}`);
    await expectSettles(cluster, faultCase('first-apply-changed-key/step2'));
    expect(podOf('web').containers[0].ports).toMatchObject([{ containerPort: 8080 }]);
  });

  test('hand edits, and what take-over holds back, stay', async () => {
    cluster.kubectl('apply', deployment('web', {}, { replicas: 3 }));
    cluster.kubectl('set env deployment/web BY=hand');
    cluster.kubectl('label deployment/web team=a');
    const { stderr } = await expectApplied(cluster, 'updated', deployment('web'));
    expect(stderr).toMatch(/spec.replicas \[held-back\]/);
    expect(cluster.get('deployment/web')).toMatchObject({
      metadata: { labels: { team: 'a' } },
      spec: { replicas: 3 },
    });
    expect(podOf('web').containers[0].env).toEqual([{ name: 'BY', value: 'hand' }]);
    await expectSettles(cluster, folderOf(deployment('web')));
  });

  test.each([
    ['create', ['create', 'apply']],
    ['--save-config', ['create --save-config']],
    ['a move to --server-side', ['apply', 'apply --server-side']],
    ['only --server-side', ['apply --server-side']],
    ['a loss of all managedFields', ['apply', 'wipe']],
  ])('with %s, what has left the manifest goes', async (_, commands) => {
    for (const command of commands) {
      if (command === 'wipe') cluster.patch('cm/x', { metadata: { managedFields: [{}] } });
      else cluster.kubectl(command, configMap('x', { a: '1', b: '2' }));
    }
    await expectSettles(cluster, folderOf(configMap('x', { a: '1' })));
    const { data, metadata } = cluster.get('cm/x');
    expect([data, metadata.annotations?.[LAST_APPLIED]]).toEqual([{ a: '1' }, undefined]);
  });

  test('a probe goes with the defaults that kubectl create came to own', async () => {
    for (const command of ['create', 'apply']) cluster.kubectl(command, deployment('web', RISKY));
    await expectSettles(cluster, folderOf(deployment('web')));
    expect(podOf('web').containers[0].readinessProbe).toBeUndefined();
  });

  test("an annotation that nobody owns, as a webhook's, outlives kubectl's", async () => {
    cluster.kubectl('apply', configMap('x', { a: '1' }));
    const { managedFields } = cluster.get('cm/x').metadata;
    cluster.patch('cm/x', { metadata: { annotations: { injected: 'yes' } } });
    cluster.patch('cm/x', { metadata: { managedFields } });
    await expectSettles(cluster, folderOf(configMap('x', { a: '1' })));
    expect(cluster.get('cm/x').metadata.annotations).toEqual({ injected: 'yes' });
  });

  test("kubectl's server-side apply of another part stays", async () => {
    cluster.kubectl('apply --server-side', configMap('x', { theirs: '1' }));
    await expectSettles(cluster, folderOf(configMap('x', { ours: '1' })));
    expect(cluster.get('cm/x').data).toEqual({ theirs: '1', ours: '1' });
  });

  test.each([[['apply']], [['apply', 'apply --server-side']]])(
    "a rotated Secret's old value is gone after %j",
    async (commands) => {
      const secret = (password) => manifest('v1 Secret', 's', { stringData: { password } });
      for (const command of commands) cluster.kubectl(command, secret('hunter1'));
      await expectApplied(cluster, 'updated', secret('hunter2'));
      expect(JSON.stringify(cluster.get('secret/s'))).not.toMatch(/hunter|aHVudGVyMQ/);
    },
  );

  test.each([[true], [false]])(
    'kubectl as the same manager meets no conflict (take-over: %s)',
    async (takesOver) => {
      const version = (n) => configMap('x', { a: `${n}`, b: `${n > 2}` });
      cluster.kubectl('apply', version(1));
      if (takesOver) await cluster.live('take-over', folderOf(version(1)), '--manager', 'ci');
      await expectApplied(cluster, 'updated', version(2), '--manager', 'ci');
      cluster.kubectl('apply --server-side --field-manager ci', version(3));
      expect(managersOf('cm/x')).toEqual(['ci']);
    },
  );
});

describe('after the first release', () => {
  /** One of the files in testdata/released, for the test's namespace. */
  const released = (name, edit = (text) => text) => {
    const text = readFileSync(`testdata/released/${name}.yaml`, 'utf8');
    return `${folderWith({ 'a.yaml': edit(text.replaceAll('namespace: released', `namespace: ${cluster.namespace}`)) })}/a.yaml`;
  };
  const create = async () =>
    expect(await cluster.live('apply', released('create-plan'))).toMatchObject({ status: 0 });
  const withLock = (text) =>
    text.replace(
      /resourceVersion: "\d+"/g,
      `resourceVersion: "${cluster.get('cm/settings').metadata.resourceVersion}"`,
    );

  test('its record says what to remove, and is retired', async () => {
    await create();
    cluster.patch('cm/settings', { data: { added: 'by-hand' } });
    await expectSettles(
      cluster,
      folderOf(deployment('web'), configMap('settings', { mode: 'fast' })),
    );
    const { metadata, spec } = cluster.get('deployment/web');
    expect([metadata.annotations, metadata.labels, spec.replicas]).toEqual([
      undefined,
      undefined,
      2,
    ]);
    expect(Object.keys(podOf('web').containers[0]).join()).not.toMatch(
      /args|ports|Probe|securityContext/,
    );
    expect(cluster.get('cm/settings').data).toEqual({ mode: 'fast', added: 'by-hand' });
    cluster.kubectl(
      'apply --server-side --field-manager preapply',
      deployment('web', { image: 'nginx:1.28' }),
    );
  });

  test('its plan of patches is applied, and is stale after that', async () => {
    await create();
    const plan = released('patch-plan', withLock);
    expect(actionsOf(await cluster.live('apply', plan))).toEqual({
      'ConfigMap/settings': 'updated',
      'Deployment/web': 'unchanged',
    });
    expect(cluster.get('cm/settings').data).toEqual({ mode: 'fast' });
    expect((await cluster.live('apply', plan)).stderr).toContain('the plan is stale');
  });

  test('its snapshot gives the same patch', async () => {
    await create();
    const { stdout } = preapply([
      'eval',
      'create-or-patch',
      released('manifests'),
      '--fn-config',
      released('snapshot', withLock),
      '-o',
      'unwrap',
    ]);
    const done = await cluster.live('apply', `${folderWith({ 'plan.yaml': stdout })}/plan.yaml`);
    expect(actionsOf(done)).toEqual({
      'ConfigMap/settings': 'updated',
      'Deployment/web': 'unchanged',
    });
    expect(cluster.get('cm/settings').data).toEqual({ mode: 'fast' });
  });
});
