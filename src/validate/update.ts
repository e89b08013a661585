import type { Resource, Result } from '../krm/index.ts';
import type { KindSchema } from '../kube/index.ts';
import { setIn, textAt, type ValueMap } from '../value/index.ts';

/** An object before and after an update, as the server stores it. */
export interface Update {
  readonly before: ValueMap;
  readonly after: ValueMap;
}

/** Whether an object was read from a cluster, and is no manifest. */
export const isLive = (object: Resource): boolean => textAt(object.value, 'metadata', 'uid') !== '';

/** A manifest, and what it is applied over. */
export interface Replacement {
  readonly old: Resource;
  readonly resource: Resource;
  readonly kind: KindSchema;
}

export interface Verdict {
  readonly results: readonly Result[];
  /** Undefined for an object that is created. */
  readonly update?: Update;
}

export const withoutStatus = (object: ValueMap): ValueMap => setIn(object, ['status'], undefined);
