export { SchemaCatalog } from './catalog.ts';
export { isCrd, kindsOfCrd, schemaOfVersion } from './crd.ts';
export { referenceOf, SELF_DECODING, shortName } from './definitions.ts';
export { FORMATS, knownFormat } from './formats.ts';
export type { KindInfo, KindSchema } from './kind.ts';
export { definedKinds, definitionsIn, isOpenApiDocument } from './openapi.ts';
export { Release, type ReleaseSettings } from './release.ts';
export { COMBINATORS, Schema, type SchemaType } from './schema.ts';
export {
  isShipped,
  MINORS,
  minorsWithField,
  NEWEST_MINOR,
  optInKinds,
  parseMinor,
  requestedMinor,
  shippedDefinitions,
  shippedKinds,
  type ShippedKind,
} from './shipped.ts';
