export {
  countResults,
  decodePlan,
  DEFAULT_MANAGER,
  isPlan,
  locked,
  resultOf,
  takeOverPatch,
  type ApplyPlan,
  type OperationResult,
  type PlanStep,
} from './apply-plan.ts';
export { encodeSnapshot, snapshotAmong, type ClusterSnapshot } from './cluster-snapshot.ts';
export { isSameCluster, type ClusterIdentity } from './stored-document.ts';
export { fingerprintOf } from './fingerprint.ts';
export { RECORD } from './record.ts';
export {
  decodeServerSidePlan,
  encodeServerSidePlan,
  isServerSidePlan,
  PLANNED_RESULTS,
  type ApplyChoices,
  type ServerSidePlan,
} from './server-side-plan.ts';
