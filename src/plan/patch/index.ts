export { planFromSnapshot, reportingSnapshotFaults } from './plan-from-snapshot.ts';
export { planWrite } from './plan-write.ts';
