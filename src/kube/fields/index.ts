export { FieldSet } from './field-set.ts';
export {
  fieldStep,
  formatSteps,
  isFieldStep,
  keyFieldOf,
  keyOf,
  keyStep,
  locatorIn,
  mayDefaultTo,
  valueStep,
  type FieldStep,
} from './field-step.ts';
export { missingFrom, presentIn } from './fields-in-value.ts';
export {
  fieldsOf,
  identityOf,
  LAST_APPLIED,
  MANAGED_FIELDS,
  managedEntries,
  parseManagerName,
  withFields,
  type ManagedEntry,
} from './managed-fields.ts';
export { applyMergePatch, mergePatchBetween } from './merge-patch.ts';
export { defaultPullPolicy, isServerDefault } from './server-defaults.ts';
