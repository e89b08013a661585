export { groupOf } from './api-version.ts';
export { configSection, inlineConfig } from './config.ts';
export { isEncrypted, keepEncrypted } from './encrypted.ts';
export {
  API_VERSION,
  defineFunction,
  runFunction,
  type Call,
  type FunctionInput,
  type FunctionOutput,
  type KrmFunction,
  type RestOfPackage,
  type RunContext,
  type RunOutput,
} from './function.ts';
export {
  hostFact,
  hostFacts,
  isHostAnnotation,
  isSelection,
  withHostFacts,
  withoutHostAnnotations,
  type HostFact,
} from './host-annotations.ts';
export { duplicateKeyWarnings, inputWarnings } from './input-warnings.ts';
export { option, splitList, type ConfigOf, type Option, type Options } from './option.ts';
export { impliedType, isListOfResources, readResources, resourcesOf } from './read-resources.ts';
export { documentText, writeResources } from './resource-text.ts';
export { formatRef, Resource, type Location, type Origin } from './resource.ts';
export {
  error,
  errorFrom,
  hasErrors,
  info,
  placeOf,
  toKrmResult,
  warning,
  type KrmResult,
  type Result,
  type Severity,
} from './result.ts';
export * from './steps/index.ts';
export { keepsPlaces, successorsOf } from './successors.ts';
export { listNames, summarise } from './summarise.ts';
export { VERSION } from './version.ts';
export * from './wire/index.ts';
