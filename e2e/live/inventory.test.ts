import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { folderWith } from '../../test/support/folders.ts';
import { preapply } from '../../test/support/process.ts';
import {
  actionsOf,
  configMap,
  deployment,
  folderOf,
  expectSettles,
  LiveCluster,
} from '../support/live-cluster.ts';
import { inventoriesIn, KPTFILE, maps } from '../support/inventory.ts';

const cluster = new LiveCluster();
const { inventory, packageOf, listed, succeed } = inventoriesIn(cluster);

// This comes first, as it needs a cluster without the ResourceGroup CRD.
test('kpt and preapply take turns on one package', async () => {
  const kpt = (...args) => expect(cluster.kpt(...args)).toMatchObject({ status: 0 });
  const names = () => cluster.get('configmaps').items.map(({ metadata }) => metadata.name);
  await succeed('apply', packageOf(...maps('a', 'b')));
  kpt('apply', packageOf(configMap('b', { kept: '1', dropped: '1' }), configMap('c')));
  expect(names()).toEqual(['b', 'c']);
  await succeed('apply', packageOf(configMap('b', { kept: '1' }), configMap('d')), '--prune');
  expect([names(), listed(), cluster.get('cm/b').data]).toEqual([
    ['b', 'd'],
    ['b', 'd'],
    { kept: '1' },
  ]);
  kpt(
    'apply',
    packageOf(configMap('b', { kept: '1', dropped: '2' }), configMap('d')),
    '--server-side',
    '--force-conflicts',
  );
  await expectSettles(cluster, packageOf(configMap('b', { kept: '1' }), configMap('d')));
  expect(cluster.get('cm/b').data).toEqual({ kept: '1' });
  kpt('destroy', packageOf());
  expect([names(), cluster.exists('resourcegroup/inventory')]).toEqual([[], false]);
});

test('init writes an inventory that kpt reads, and never replaces one unasked', async () => {
  const folder = folderWith({
    Kptfile: JSON.stringify(KPTFILE),
    'a.yaml': JSON.stringify(configMap('a', {}, { namespace: cluster.namespace })),
  });
  expect(preapply(['live', 'init', folder, '--name', 'mine']).status).toBe(0);
  const text = readFileSync(join(folder, 'resourcegroup.yaml'), 'utf8');
  expect(preapply(['live', 'init', folder])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(preapply(['live', 'init', folder, '--force', '--rg-file', 'a.yaml']).status).toBe(2);
  expect(readFileSync(join(folder, 'resourcegroup.yaml'), 'utf8')).toBe(text);
  expect(cluster.kpt('apply', folder).status).toBe(0);
  expect(actionsOf(await succeed('destroy', folder))).toEqual({
    'ConfigMap/a': 'deleted',
    'ResourceGroup/mine': 'deleted',
  });
});

describe('an apply', () => {
  test('reports what has left, and deletes it only with --prune', async () => {
    await succeed('apply', packageOf(...maps('a', 'b', 'vanished')));
    cluster.kubectl('delete cm/vanished');
    const folder = packageOf(configMap('a'));
    expect((await succeed('apply', folder)).stdout).toContain(
      '/b kept (it has left the package, but --prune was not given)',
    );
    for (const args of [
      ['plan', folder],
      ['apply', folder, '--dry-run'],
    ]) {
      expect([actionsOf(await succeed(...args, '--prune'))['ConfigMap/b'], cluster.stores]).toEqual(
        ['deleted', []],
      );
    }
    expect(listed()).toEqual(['a', 'b']);
    const { uid } = cluster.get('cm/b').metadata;
    await succeed('apply', folder, '--prune');
    expect(JSON.parse(cluster.writes[0].body).preconditions.uid).toBe(uid);
    expect([cluster.exists('cm/b'), listed()]).toEqual([false, ['a']]);
    await expectSettles(cluster, folder, '--prune');
  });

  test('prunes nothing after a failure, for an emptied package or without an inventory', async () => {
    await succeed('apply', packageOf(...maps('a', 'b')));
    const failed = await cluster.live(
      'apply',
      packageOf(configMap('a'), deployment('bad', {}, { replicas: -1 })),
      '--prune',
    );
    expect([failed.status, actionsOf(failed)['ConfigMap/b']]).toEqual([1, 'kept']);
    expect(await cluster.live('apply', packageOf(), '--prune')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('live destroy'),
    });
    expect(await cluster.live('apply', folderOf(configMap('a')), '--prune')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('live init'),
    });
    expect([listed(), cluster.exists('cm/b')]).toEqual([['a', 'b'], true]);
  });

  test("fails on another inventory's object, unless it is told to move it", async () => {
    await succeed('apply', packageOf(...maps('a', 'b')));
    const other = folderOf(inventory('other'), configMap('a', { k: 'v' }));
    for (const folder of [other, folderOf(configMap('a', { k: 'v' }))]) {
      expect(await cluster.live('apply', folder)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('[other-inventory]'),
      });
    }
    expect([cluster.get('cm/a').data, listed('other')]).toEqual([undefined, []]);
    await succeed('apply', other, '--inventory-policy', 'force-adopt');
    expect(
      actionsOf(await succeed('apply', packageOf(configMap('b')), '--prune'))['ConfigMap/a'],
    ).toBe('detached');
    expect([cluster.exists('cm/a'), listed(), listed('other')]).toEqual([true, ['b'], ['a']]);
  });

  test("takes in nobody's object unless it is strict, and stops at a ResourceGroup with another ID", async () => {
    cluster.kubectl('create configmap a');
    expect(
      (await cluster.live('apply', packageOf(configMap('a')), '--inventory-policy', 'strict'))
        .status,
    ).toBe(1);
    await succeed('apply', packageOf(configMap('a')));
    cluster.kubectl(
      'label resourcegroup/inventory --overwrite cli-utils.sigs.k8s.io/inventory-id=theirs',
    );
    for (const command of ['plan', 'apply', 'destroy']) {
      expect(await cluster.live(command, packageOf(configMap('b')))).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('has the ID "theirs"'),
      });
    }
  });

  test('that is killed loses track of nothing', async () => {
    const running = cluster.live('apply', packageOf(...maps('a', 'b', 'c')), '--concurrency', '1');
    cluster.onRequest = ({ method, url }) => {
      if (method !== 'PATCH' || !url.includes('/configmaps/b')) return undefined;
      running.child.kill('SIGKILL');
      return new Promise(() => {});
    };
    expect((await running).status).toBeNull();
    cluster.onRequest = undefined;
    expect(actionsOf(await succeed('apply', packageOf(configMap('d')), '--prune'))).toEqual({
      'ConfigMap/d': 'created',
      'ConfigMap/a': 'deleted',
    });
    expect(listed()).toEqual(['d']);
  });

  test("keeps each package's inventory in a folder of packages, the Kptfile's form too", async () => {
    const inKptfile = {
      ...KPTFILE,
      inventory: { name: 'two', namespace: cluster.namespace, inventoryID: 'two' },
    };
    const files = {
      'one/Kptfile': KPTFILE,
      'one/rg.yaml': inventory('one'),
      'one/a.yaml': configMap('a'),
      'two/Kptfile': inKptfile,
      'two/b.yaml': configMap('b'),
      'loose.yaml': configMap('c'),
    };
    await expectSettles(
      cluster,
      folderWith(
        Object.fromEntries(Object.entries(files).map(([path, one]) => [path, JSON.stringify(one)])),
      ),
    );
    expect([listed('one'), listed('two'), cluster.get('cm/c').metadata.annotations]).toEqual([
      ['a'],
      ['b'],
      undefined,
    ]);
  });
});
