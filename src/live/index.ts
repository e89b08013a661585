export { connect, KubeClient, type ConnectOptions } from './api/client.ts';
export { readClusterSchemas } from './api/cluster-schemas.ts';
export { ApiError, ConnectionError } from './api/errors.ts';
export { applyPackage, type PackageOptions } from './apply/apply-package.ts';
export { apply, choicesOf, packageFor, type ApplyOptions } from './apply/apply.ts';
export { onlyRetiresRecord } from './apply/field-changes.ts';
export { checkCluster, packageOf, planOf } from './apply/saved-plan.ts';
export type { Action, Change, ChangeListener, ChangeSet, FieldChange } from './change.ts';
export {
  createOrPatch,
  type CreateOrPatchResult,
  type KubernetesObject,
} from './patch/create-or-patch.ts';
export { applyPatchPlan } from './patch/patch-plan.ts';
export { takeOverAll } from './patch/take-over.ts';
export { surveyPackage, type Package, type PackageSurvey } from './survey/survey-package.ts';
export { refusalsOf, surveyManifests, type Survey } from './survey/survey.ts';
export { takeSnapshot } from './survey/take-snapshot.ts';
export { Sweep, type SweepOptions } from './sweep/sweep.ts';
