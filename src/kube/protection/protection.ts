import { listNames, type Resource } from '../../krm/index.ts';
import { isExempt, KEEP } from '../expiry/expiry.ts';
import { Blockers, type Blocker, type BlockerOptions } from './blockers.ts';
import { CopiedTtls } from './copied-ttl.ts';
import { hazardOf, isContainer } from './kinds.ts';
import { ObjectGraph } from './object-graph.ts';
import { kindMatcher, type UnseenKind } from './unseen-kind.ts';

/**
 * What is known of a cluster or a package. An object's metadata is enough, except for StatefulSets,
 * volumes and CRDs.
 */
export interface KnownObjects {
  readonly objects: readonly Resource[];
  readonly unseen?: readonly UnseenKind[];
}

export interface ProtectionOptions extends BlockerOptions {
  /** Protected kinds whose loss the user accepts, or kinds of objects that hold such. */
  readonly includeKinds?: readonly string[];
  /** Unseen kinds that the user has named as safe to ignore. See `kindMatcher` for the forms. */
  readonly ignoreKinds?: readonly string[];
}

export interface Deletion {
  /** When it would happen, in milliseconds since 1970. The default is now. */
  readonly at?: number;
  /** Whether it has the propagation policy `Orphan`, which leaves what the object owns. */
  readonly orphans?: boolean;
}

export interface Objection {
  /** A whole clause: `deleting it deletes PersistentVolumeClaim/a/data, which is storage`. */
  readonly reason: string;
  /** The other object that would be lost, if that is the reason. */
  readonly dependant?: Resource;
  /** What to add to `includeKinds` to overrule it, if anything does. */
  readonly includeKind?: string;
  /** What to add to `ignoreKinds` to overrule it, if anything does. */
  readonly unseen?: readonly UnseenKind[];
}

/**
 * The one rule for what must not be deleted: an object that is kept or holds data, and any object
 * whose deletion would or might take such an object with it, through any number of owners.
 */
export class Protection {
  readonly #options: ProtectionOptions;
  readonly #included: ReadonlySet<string>;
  readonly #unseen: readonly UnseenKind[];
  readonly #graph: ObjectGraph;
  readonly #copiedTtls: CopiedTtls;
  /** Found on first use, since most objects hold nothing. */
  #blockers: Blockers | undefined;

  constructor({ objects, unseen = [] }: KnownObjects, options: ProtectionOptions) {
    this.#options = options;
    this.#included = new Set(options.includeKinds?.map((kind) => kind.toLowerCase()));
    const isIgnored = kindMatcher(options.ignoreKinds ?? []);
    this.#unseen = unseen.filter((kind) => !isIgnored(kind));
    this.#graph = new ObjectGraph(objects);
    const mayHideServices = unseen.some(({ kind }) => kind === 'Service');
    this.#copiedTtls = new CopiedTtls(this.#graph, mayHideServices);
  }

  /** Why the object must not be deleted, or undefined if it may be. Its own TTL plays no part. */
  objectionTo(object: Resource, deletion: Deletion = {}): Objection | undefined {
    if (isExempt(object)) return { reason: `it is marked ${KEEP}` };
    const hazard = hazardOf(object);
    if (hazard !== undefined && !this.includes(hazard.kind) && !this.includes(object.kind)) {
      return { reason: `it ${hazard.clause}`, includeKind: hazard.kind };
    }
    return this.objectionToCascade(object, deletion);
  }

  /** The part of `objectionTo` that is about the other objects that would go with it. */
  objectionToCascade(object: Resource, deletion: Deletion = {}): Objection | undefined {
    const { at = this.#options.now.getTime(), orphans = false } = deletion;
    if (orphans && !isContainer(object)) return undefined;
    if (this.#graph.mayHoldOthers(object)) {
      this.#blockers ??= new Blockers(this.#graph, this.#copiedTtls, this.#options, (kind) =>
        this.includes(kind),
      );
      const staying = this.#blockers.stayingWith(object);
      if (staying !== undefined && staying.until > at) return objectionFor(staying);
      const hazard = this.#blockers.hazardWith(object);
      if (hazard !== undefined && !this.includes(object.kind)) return objectionFor(hazard);
    }
    if (this.#unseen.length === 0) return undefined;
    // Any object can be an owner, but one in a namespace owns nothing outside it.
    const unseen = this.#unseen.filter(({ namespaced }) => namespaced || object.namespace === '');
    if (unseen.length === 0) return undefined;
    const names = listNames(unseen.map(({ name }) => name));
    return { reason: `it may hold or own objects that could not be listed: ${names}`, unseen };
  }

  /** The object without any TTL that its controller may have copied from its owner. */
  withOwnTtl(object: Resource): Resource {
    return this.#copiedTtls.withoutLikelyCopies(object);
  }

  /** Whether `includeKinds` names the kind. */
  includes(kind: string): boolean {
    return this.#included.has(kind.toLowerCase());
  }
}

function objectionFor({ object, clause, includeKind }: Blocker): Objection {
  const reason = `deleting it deletes ${String(object)}, which ${clause}`;
  return { reason, dependant: object, includeKind };
}
