import type { TypeSelector } from './identity.ts';

export const CRON_JOB = { group: 'batch', kind: 'CronJob' };
export const JOB = { group: 'batch', kind: 'Job' };
export const REPLICATION_CONTROLLER = { version: 'v1', kind: 'ReplicationController' };
export const STATEFUL_SET = { group: 'apps', kind: 'StatefulSet' };
/** Upstream matches these by kind alone, so a custom resource of the same kind counts too. */
export const STATELESS_WORKLOADS: readonly TypeSelector[] = [
  { kind: 'Deployment' },
  { kind: 'ReplicaSet' },
  { kind: 'DaemonSet' },
];
