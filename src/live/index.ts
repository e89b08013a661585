export type { OperationResult } from '../kube/apply-plan.ts';
export { connect, type ConnectOptions, type KubeClient } from './client.ts';
export {
  createOrPatch,
  type CreateOrPatchResult,
  type KubernetesObject,
} from './create-or-patch.ts';
export { ApiError, ConnectionError } from './errors.ts';
