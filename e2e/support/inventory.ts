import { expect } from '@jest/globals';
import { folderWith } from '../../test/support/folders.ts';
import type { Finished } from '../../test/support/process.ts';
import { configMap, manifest, type LiveCluster } from './live-cluster.ts';

export const OWNER = 'config.k8s.io/owning-inventory';
export const KPTFILE = manifest(
  'kpt.dev/v1 Kptfile',
  'package',
  {},
  { annotations: { 'config.kubernetes.io/local-config': 'true' } },
);

export const maps = (...names: string[]): object[] => names.map((name) => configMap(name));

/** Helpers for packages whose inventory is in the namespace of the current test. */
export function inventoriesIn(cluster: LiveCluster) {
  const inventory = (name = 'inventory', namespace = cluster.namespace): object => {
    const labels = { 'cli-utils.sigs.k8s.io/inventory-id': `${cluster.namespace}-${name}` };
    return manifest('kpt.dev/v1alpha1 ResourceGroup', name, {}, { namespace, labels });
  };
  const packageOf = (...objects: object[]): string =>
    folderWith({
      Kptfile: JSON.stringify(KPTFILE),
      'resourcegroup.yaml': JSON.stringify(inventory()),
      'all.yaml': objects.map((one) => JSON.stringify(one)).join('\n---\n'),
    });
  /** The names that the cluster's ResourceGroup lists. */
  const listed = (name = 'inventory'): string[] => {
    const { spec } = cluster.get(`resourcegroup/${name}`) as {
      spec: { resources?: { name: string }[] };
    };
    return (spec.resources ?? []).map((one) => one.name).sort();
  };
  const succeed = async (command: string, ...args: string[]): Promise<Finished> => {
    const done = await cluster.live(command, ...args);
    expect(done).toMatchObject({ status: 0 });
    return done;
  };
  return { inventory, packageOf, listed, succeed };
}
