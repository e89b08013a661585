export { isGlob, matcherOf } from './glob.ts';
export {
  holds,
  LabelIndex,
  OPERATORS,
  parseSelector,
  readSelector,
  type LabelSelector,
  type Requirement,
} from './label-selector.ts';
export { checkMetadataMaps, MAX_ANNOTATION_BYTES } from './metadata-maps.ts';
export {
  asPrefix,
  checkDnsLabel,
  checkDnsSubdomain,
  checkLabelValue,
  checkQualifiedName,
  checkServiceName,
  must,
  type NameCheck,
} from './names.ts';
export { decodeRef, encodeRef, isComplete, refKey, type ObjectRef } from './object-ref.ts';
export * from './well-known.ts';
