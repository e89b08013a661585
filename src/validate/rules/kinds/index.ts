import type { Kind, Kinds } from '../metadata.ts';
import { CLUSTER } from './cluster.ts';
import { CONFIG } from './config.ts';
import { ENDPOINTS } from './network/endpoints.ts';
import { NETWORKING } from './network/networking.ts';
import { SERVICE } from './network/service.ts';
import { POLICY } from './policy.ts';
import { RBAC } from './rbac.ts';
import { STORAGE } from './storage.ts';
import { APPS } from './workloads/apps.ts';
import { AUTOSCALING } from './workloads/autoscaling.ts';
import { BATCH } from './workloads/batch.ts';

const COMMON_KINDS: Kinds = {
  ...APPS,
  ...AUTOSCALING,
  ...BATCH,
  ...CLUSTER,
  ...CONFIG,
  ...ENDPOINTS,
  ...NETWORKING,
  ...POLICY,
  ...RBAC,
  ...SERVICE,
  ...STORAGE,
};

/** Few runs have a kind of these groups, so their rules are loaded on first use. */
const RARE_GROUPS =
  /^(admissionregistration|apiregistration|certificates|flowcontrol\.apiserver|resource)\.k8s\.io$/;

/** The rules of a built-in kind, if it has any beyond those for all metadata. */
export async function findKind(group: string, kind: string): Promise<Kind | undefined> {
  const kinds = RARE_GROUPS.test(group) ? (await import('./rare.ts')).RARE_KINDS : COMMON_KINDS;
  return kinds[kind];
}
