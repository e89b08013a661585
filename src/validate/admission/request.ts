import type { Resource } from '../../krm/index.ts';
import { type KindSchema, type Release, type SchemaCatalog } from '../../kube/index.ts';
import { mapOf, type ValueMap } from '../../value/index.ts';
import { withDefaults } from '../custom/prepare.ts';
import type { ObjectIndex } from '../object-index.ts';
import { asCreated } from '../stored/index.ts';
import { withoutStatus } from '../update.ts';

/** One create or update, as validating admission sees it. */
export interface AdmissionRequest {
  readonly resource: Resource;
  readonly kind: KindSchema;
  /** Empty for a cluster-scoped kind. */
  readonly namespace: string;
  readonly isUpdate: boolean;
  /** With the server's defaults. */
  readonly object: ValueMap;
  /** Undefined on creation. */
  readonly oldObject?: ValueMap;
}

/** What the input says of the cluster. */
export interface Cluster {
  readonly release: Release;
  readonly catalog: SchemaCatalog;
  readonly objects: ObjectIndex;
}

/** A manifest of any kind as the server would store it. */
export function storedObject(
  resource: Resource,
  kind: KindSchema | undefined,
  { release, objects }: Cluster,
): ValueMap {
  const { value } = kind?.namespaced
    ? resource.with(['metadata', 'namespace'], objects.namespaceOf(resource))
    : resource;
  if (kind === undefined) return value;
  if (!kind.isCustom) return asCreated(value, kind, release);
  const defaulted = mapOf(withDefaults(value, kind.schema));
  return kind.hasStatus ? withoutStatus(defaulted) : defaulted;
}
