export { annotateExpiry } from '../../functions/annotate-expiry/index.ts';
export {
  latestRevisions,
  markLatestRevision,
  type LatestRevisionsOptions,
} from '../../functions/mark-latest-revision/index.ts';
export { createOrPatchFunction } from '../../functions/create-or-patch/index.ts';
export { replicateConfigMaps } from '../../functions/replicate-configmaps/index.ts';
export { rewriteManagedFields } from '../../functions/rewrite-managed-fields/index.ts';
export { validate } from '../../functions/validate/index.ts';
export {
  validateResources,
  type ValidateSettings,
} from '../../functions/validate/validate-resources.ts';
export { pipeline } from './pipeline.ts';

export { defineFunction, runFunction } from '../krm/function.ts';
export type { Call, FunctionInput, FunctionOutput, KrmFunction } from '../krm/function.ts';
export { option, type ConfigOf, type Option, type Options } from '../krm/option.ts';
export { readResources } from '../krm/read-resources.ts';
export { writeResources } from '../krm/resource-text.ts';
export { Resource } from '../krm/resource.ts';
export { error, info, toKrmResult, warning } from '../krm/result.ts';
export type { KrmResult, Result, Severity } from '../krm/result.ts';
export { InputError, type Place } from '../yaml/input-error.ts';
export type { Path, Value, ValueList, ValueMap } from '../yaml/value.ts';

export type { FileChange } from '../render/changes.ts';
export { render } from '../render/render.ts';
export type { Rendering } from '../render/rendering.ts';
export type { RunOptions, StepReport } from '../render/runnable.ts';

export { checkGolden, type GoldenOptions } from './golden.ts';
export { serve } from './serve.ts';
export { transform, type Transformed } from './transform.ts';

export * from '../live/index.ts';
