export {
  builtinFor,
  DEFAULT_IMAGE_PREFIX,
  imageFor,
  loadFunction,
  withTag,
  type FunctionTable,
} from './builtin.ts';
export {
  inProcess,
  runSteps,
  type Invocation,
  type ReadyStep,
  type Runnable,
  type StepHooks,
  type StepName,
  type StepOutput,
  type StepReport,
} from './run-steps.ts';
export { IDENTITY_FIELDS, isEmptySelector, type Selection, type Selector } from './selection.ts';
export { Settings } from './settings.ts';
export { enclosingList, readStep, type FunctionRef, type Step } from './step.ts';
