import type { Resource } from '../../../krm/index.ts';
import { equal, mapsOf, textOf, textsOf, type ValueMap } from '../../../value/index.ts';
import { isFilled, show } from '../../rules/vocabulary/index.ts';
import { withDataSources } from '../../stored/index.ts';
import { immutable, type Change, type UpdateRule } from '../change.ts';
import { prepareService, service } from './service.ts';
import { STORAGE_UPDATES } from './storage.ts';
import { WORKLOAD_UPDATES } from './workloads.ts';

type Preparation = (after: ValueMap, before: ValueMap) => ValueMap;

/** A manifest that was exported from a cluster may have fields that only the server can set. */
export function serverMetadata(change: Change, manifest: Resource): void {
  for (const key of ['uid', 'deletionTimestamp', 'deletionGracePeriodSeconds']) {
    const path = ['metadata', key];
    if (!isFilled(manifest.get(path))) continue;
    if (key !== 'uid' || change.context.isLive) {
      change.immutable(path, 'remove it from the manifest');
    } else change.skip(path, 'the uid must be the one that the server chose');
  }
}

const configMap: UpdateRule = (change) => {
  if (change.before.immutable !== true) return;
  change.immutable('immutable');
  for (const field of ['data', 'binaryData']) {
    change.immutable(field, undefined, `the ${field} of an object with immutable: true`);
  }
};

const secret: UpdateRule = (change) => {
  const [type, newType] = change.at('type');
  if (type !== newType) {
    change.refuse(
      'type',
      `type cannot change, but it was ${show(type)} and would be ${show(newType)}`,
    );
  }
  configMap(change);
};

const resourceQuota: UpdateRule = (change) => {
  const [scopes, newScopes] = change
    .at('spec.scopes')
    .map((list) => [...new Set(textsOf(list))].sort());
  if (!equal(scopes, newScopes)) change.immutable('spec.scopes');
};

const node: UpdateRule = (change) => {
  for (const key of ['podCIDRs', 'providerID']) change.immutableOnceSet(['spec', key]);
  change.immutable('spec.externalID');
};

/** A second IP family may be added. */
const serviceCidr: UpdateRule = (change) => {
  for (const index of [0, 1]) change.immutableOnceSet(['spec', 'cidrs', index]);
};

const crd: UpdateRule = (change) => {
  const remedy = 'define a new CRD, since deleting this one deletes all its objects';
  for (const field of ['spec.scope', 'spec.names.kind']) change.immutable(field, remedy);
  const [versions = [], newVersions = []] = change.at('spec.versions').map(mapsOf);
  const [stored = versions.filter(({ storage }) => storage).map(({ name }) => textOf(name))] =
    change.at('status.storedVersions');
  for (const version of textsOf(stored)) {
    if (newVersions.some(({ name }) => name === version)) continue;
    change.refuse(
      'spec.versions',
      `${show(version)} cannot be removed, since objects were stored in it`,
      'keep it with served: false until they are migrated and it has left status.storedVersions',
    );
  }
};

const keepSpec: Preparation = (after, before) => ({ ...after, spec: before.spec ?? null });

/** What the server does to a defaulted object before it validates the update. */
export const PREPARATIONS: ReadonlyMap<string, Preparation> = new Map([
  ['Service', prepareService],
  ['PersistentVolumeClaim', withDataSources],
  ['Namespace', keepSpec],
  ['CertificateSigningRequest', keepSpec],
]);

/** What an update may not change, for each built-in kind that has such rules. */
export const UPDATE_RULES: ReadonlyMap<string, UpdateRule> = new Map(
  Object.entries({
    ...WORKLOAD_UPDATES,
    ...STORAGE_UPDATES,
    ConfigMap: configMap,
    Secret: secret,
    ResourceQuota: resourceQuota,
    Node: node,
    Service: service,
    ServiceCIDR: serviceCidr,
    IPAddress: immutable('spec.parentRef'),
    EndpointSlice: immutable('addressType'),
    IngressClass: immutable('spec.controller'),
    RoleBinding: immutable('roleRef'),
    ClusterRoleBinding: immutable('roleRef'),
    PriorityClass: immutable('value', 'preemptionPolicy'),
    RuntimeClass: immutable('handler'),
    ResourceClaim: immutable('spec'),
    ResourceClaimTemplate: immutable('spec'),
    ResourceSlice: immutable('spec.driver', 'spec.nodeName', 'spec.pool.name'),
    ClusterTrustBundle: immutable('spec.signerName'),
    StorageVersionMigration: immutable('spec'),
    CustomResourceDefinition: crd,
  }),
);
