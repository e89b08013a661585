// Resources and calls for the tests of replicate-configmaps.
import { replicateConfigMaps } from '../../functions/replicate-configmaps/index.ts';
import type { ValueMap } from '../../src/value/index.ts';
import { caller, resource } from './functions.ts';

export const ROLE = 'knative.dev/config-propagation';
export const OWNER = 'preapply.dev/replicated-by';
export const LOCAL = { 'config.kubernetes.io/local-config': 'true' };
export const TTL = 'cleanup.kyverno.io/ttl';
export const call = caller(replicateConfigMaps);

export const original = (id = 'a/cm', labels = {}, rest = {}) =>
  resource(
    `ConfigMap/${id}`,
    { labels: { [ROLE]: 'original', ...labels } },
    { data: { k: 'v' }, ...rest },
  );
export const propagation = (spec = {}, id = 'b/p') =>
  resource(
    `ConfigMapPropagation/${id}`,
    { annotations: LOCAL },
    {
      apiVersion: 'configs.internal.knative.dev/v1alpha1',
      spec: { originalNamespace: 'a', ...spec },
    },
  );
export const pushed = (settings: ValueMap, id = 'ConfigMap/a/cm', rest = {}) => {
  const entries = Object.entries(settings).map(([key, value]) => [
    `preapply.dev/replicate-${key}`,
    value,
  ]);
  return resource(id, { annotations: Object.fromEntries(entries) }, { data: { k: 'v' }, ...rest });
};
export const namespace = (name: string, labels = {}) => resource(`Namespace/${name}`, { labels });
export const copiesOf = async (...[items, config]: Parameters<typeof call>) =>
  (await call(items, config)).items.slice(items.length);
export const idsOf = async (...[items, config]: Parameters<typeof call>) =>
  (await copiesOf(items, config)).map(String);
