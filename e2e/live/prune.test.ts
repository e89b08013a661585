import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { connect } from '../../src/live/index.ts';
import { startPreapply } from '../../test/support/background.ts';
import { folderWith } from '../../test/support/folders.ts';
import {
  actionsOf,
  configMap,
  definition,
  folderOf,
  expectSettles,
  LiveCluster,
  manifest,
} from '../support/live-cluster.ts';
import { inventoriesIn, maps, OWNER } from '../support/inventory.ts';

const cluster = new LiveCluster();
const { inventory, packageOf, listed, succeed } = inventoriesIn(cluster);
const claim = (metadata) =>
  manifest(
    'v1 PersistentVolumeClaim',
    'data',
    { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
    metadata,
  );

describe('a prune', () => {
  test('spares what asks to stay, and what somebody has made anew', async () => {
    const annotations = { 'cli-utils.sigs.k8s.io/on-remove': 'keep' };
    await succeed(
      'apply',
      packageOf(...maps('a', 'remade', 'raced'), configMap('asks', {}, { annotations })),
    );
    const remake = (name) =>
      ['delete', 'create'].forEach((verb) => cluster.kubectl(`${verb} configmap ${name}`));
    remake('remade');
    cluster.onRequest = ({ method }) => method === 'DELETE' && remake('raced');
    expect(actionsOf(await succeed('apply', packageOf(configMap('a')), '--prune'))).toMatchObject({
      'ConfigMap/asks': 'detached',
      'ConfigMap/remade': 'detached',
      'ConfigMap/raced': 'kept',
    });
    expect([
      cluster.get('configmaps').items.length,
      cluster.get('cm/asks').metadata.annotations[OWNER],
    ]).toEqual([4, undefined]);
  });

  test('keeps storage and its owner until their kind is named', async () => {
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner' }];
    await succeed('apply', packageOf(...maps('a', 'owner'), claim({ ownerReferences })));
    const prune = async (...flags) =>
      Object.values(
        actionsOf(await succeed('apply', packageOf(configMap('a')), '--prune', ...flags)),
      );
    expect(await prune()).toEqual(['unchanged', 'kept', 'kept']);
    expect(await prune('--include-kinds', 'PersistentVolumeClaim')).toEqual([
      'unchanged',
      'deleted',
      'deleted',
    ]);
  });

  test('keeps the owner of an object that stays', async () => {
    const child = configMap(
      'child',
      {},
      { ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner' }] },
    );
    await succeed('apply', packageOf(configMap('owner'), child));
    expect((await succeed('apply', packageOf(child), '--prune')).stdout).toMatch(
      /owner kept .*child, which is still in the package/,
    );
  });

  test("keeps a Namespace or CRD that holds other people's objects, or the package's own", async () => {
    const [shared, used, free] = ['shared', 'used', 'free'].map((name) =>
      manifest('v1 Namespace', name),
    );
    const inside = (namespace) => configMap(`in-${namespace}`, {}, { namespace });
    await succeed(
      'apply',
      packageOf(
        shared,
        used,
        free,
        ...['shared', 'used', 'free'].map(inside),
        definition('Gadget'),
        definition('Cog'),
      ),
    );
    cluster.kubectl('create configmap theirs -n shared');
    cluster.kubectl('create', manifest('example.com/v1 Gadget', 'theirs'));
    const done = await succeed(
      'apply',
      packageOf(inside('used')),
      '--prune',
      '--include-kinds',
      'CustomResourceDefinition',
    );
    expect(actionsOf(done)).toMatchObject({
      'Namespace/shared': 'kept',
      'Namespace/used': 'kept',
      'Namespace/free': 'deleted',
      'CustomResourceDefinition/gadgets.example.com': 'kept',
      'CustomResourceDefinition/cogs.example.com': 'deleted',
    });
    expect(done.stdout).toContain('ConfigMap/shared/theirs');
  });

  test('needs to see what an object may own, unless it is told not to', async () => {
    await succeed('apply', packageOf(...maps('a', 'b')));
    const user = cluster.userWho('get,list,create,patch,delete', 'configmaps,resourcegroups');
    const prune = (...flags) =>
      startPreapply(['live', 'apply', packageOf(configMap('a')), '--prune', ...flags], user);
    expect(await prune()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('name them in --ignore-kinds'),
    });
    expect(actionsOf(await prune('--ignore-kinds', '*'))['ConfigMap/b']).toBe('deleted');
  });

  test('is not held up by a metrics API that is down', async () => {
    const spec = {
      group: 'metrics.k8s.io',
      version: 'v1beta1',
      groupPriorityMinimum: 100,
      versionPriority: 100,
      service: { name: 'none', namespace: cluster.namespace },
    };
    const api = manifest('apiregistration.k8s.io/v1 APIService', 'v1beta1.metrics.k8s.io', {
      spec,
    });
    await succeed('apply', packageOf(...maps('a', 'b'), api));
    while ((await connect({ kubeconfig: cluster.kubeconfig })).discovery.unavailable.length === 0);
    const done = await succeed('apply', packageOf(configMap('a'), api), '--prune');
    expect(actionsOf(done)['ConfigMap/b']).toBe('deleted');
    cluster.kubectl('delete', api);
    while ((await connect({ kubeconfig: cluster.kubeconfig })).discovery.unavailable.length > 0);
  });

  test("is not held up by the package's own API, if that is down and pruned too", async () => {
    const api = manifest('apiregistration.k8s.io/v1 APIService', 'v1.own.example.com', {
      spec: {
        group: 'own.example.com',
        version: 'v1',
        service: { namespace: cluster.namespace, name: 'none' },
        groupPriorityMinimum: 100,
        versionPriority: 100,
      },
    });
    await succeed('apply', packageOf(api, ...maps('a', 'b', 'c')));
    while ((await connect(cluster)).discovery.unavailable.length === 0);
    const stays = await cluster.live('apply', packageOf(api, ...maps('a', 'b')), '--prune');
    expect([stays.status, actionsOf(stays)['ConfigMap/c']]).toEqual([1, 'kept']);
    await succeed('apply', packageOf(configMap('a')), '--prune');
    expect(listed()).toEqual(['a']);
    while ((await connect(cluster)).discovery.unavailable.length > 0);
  });

  test('is not held up by a kind whose CRD goes meanwhile, and says nothing of others', async () => {
    await succeed('apply', folderOf(definition('Fleeting')));
    await succeed('apply', packageOf(...maps('a', 'b')));
    cluster.onRequest = async ({ url }) => {
      if (!url.includes('/fleetings')) return;
      cluster.kubectl('delete crd/fleetings.example.com');
      const direct = { kubeconfig: cluster.server.kubeconfig };
      while ((await connect(direct)).discovery.preferred('example.com', 'Fleeting'));
    };
    const done = await succeed('apply', packageOf(configMap('a')), '--prune');
    expect(done.stderr).toBe('1 deleted, 1 unchanged\n');
  });

  test('in many namespaces lists a kind once, and still sees what is owned', async () => {
    const names = [1, 2, 3].map((n) => `${cluster.namespace}-${n}`);
    const namespaces = names.map((name) => manifest('v1 Namespace', name));
    const owners = names.map((namespace) => configMap(`owner-${namespace}`, {}, { namespace }));
    await succeed('apply', packageOf(...namespaces, ...owners));
    const { name, uid } = cluster.get(`cm/owner-${names[0]} -n ${names[0]}`).metadata;
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name, uid }];
    cluster.kubectl(`create -n ${names[0]}`, claim({ ownerReferences }));
    await succeed('apply', packageOf(...namespaces), '--prune');
    const lists = (plural) => cluster.requests.filter(({ url }) => url.includes(`/${plural}?`));
    expect([listed(), lists('pods').length, lists('secrets').length]).toEqual([
      [name, ...names],
      1,
      3,
    ]);
  });

  test('with --namespace deletes nothing in another namespace', async () => {
    const [folder, other] = [packageOf(configMap('a')), `${cluster.namespace}-other`];
    cluster.kubectl(`create namespace ${other}`);
    await succeed('apply', folder);
    const { stdout } = await succeed('apply', folder, '-n', other, '--prune');
    expect(stdout).toContain(`${cluster.namespace}/a kept (it is not in ${other}, the namespace`);
    await succeed('destroy', folder, '-n', other);
    expect([cluster.exists('cm/a'), cluster.exists(`cm/a -n ${other}`), listed()]).toEqual([
      true,
      false,
      ['a'],
    ]);
  });

  test('from a saved plan deletes only what was reviewed', async () => {
    await succeed('apply', packageOf(...maps('a', 'b')));
    const file = join(folderWith(), 'plan.yaml');
    await succeed('plan', packageOf(configMap('a')), '--prune', '-o', file);
    await succeed('apply', packageOf(...maps('a', 'b', 'newer')));
    expect(actionsOf(await succeed('apply', file))).toEqual({
      'ConfigMap/a': 'unchanged',
      'ConfigMap/b': 'deleted',
      'ConfigMap/newer': 'kept',
    });
  });

  test('waits for a dependant to go before it deletes what that needs', async () => {
    const annotations = {
      'config.kubernetes.io/depends-on': `/namespaces/${cluster.namespace}/ConfigMap/operator`,
    };
    await succeed(
      'apply',
      packageOf(
        ...maps('a', 'operator'),
        configMap('user', {}, { annotations, finalizers: ['example.com/hold'] }),
      ),
    );
    const done = await cluster.live(
      'apply',
      packageOf(configMap('a')),
      '--prune',
      '--timeout',
      '0.3',
    );
    expect([done.status, actionsOf(done)['ConfigMap/operator'], listed()]).toEqual([
      1,
      'kept',
      ['a', 'operator', 'user'],
    ]);
    expect(done.stderr).toContain('it has the finalizers example.com/hold');
  });
});

describe('a destroy', () => {
  test('deletes everything, and last the Namespace that holds the inventory', async () => {
    const folder = folderOf(
      inventory('inventory', 'home'),
      manifest('v1 Namespace', 'home'),
      configMap('a', {}, { namespace: 'home' }),
    );
    await expectSettles(cluster, folder);
    const file = join(folderWith(), 'plan.yaml');
    const all = {
      'ConfigMap/a': 'deleted',
      'Namespace/home': 'deleted',
      'ResourceGroup/inventory': 'deleted',
    };
    for (const args of [
      ['destroy', folder, '--dry-run'],
      ['plan', folder, '--destroy', '-o', file],
    ]) {
      expect([actionsOf(await succeed(...args)), cluster.stores]).toEqual([all, []]);
    }
    expect(Object.entries(actionsOf(await succeed('apply', file)))).toEqual(Object.entries(all));
    expect(cluster.exists('resourcegroup/inventory -n home')).toBe(false);
  });

  test('says so if the cluster has no such inventory', async () => {
    const { stderr } = await succeed('destroy', packageOf(configMap('a')));
    expect(stderr).toContain('/inventory is not in the cluster, so nothing of its package');
  });

  test('keeps the inventory for as long as it lists anything', async () => {
    const folder = packageOf(configMap('a'), claim());
    await succeed('apply', folder);
    expect(actionsOf(await succeed('destroy', folder))).toEqual({
      'ConfigMap/a': 'deleted',
      'PersistentVolumeClaim/data': 'kept',
    });
    expect(listed()).toEqual(['data']);
  });
});
