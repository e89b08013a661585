import type { Resource, Result } from '../krm/index.ts';
import type { Path, Place } from '../value/index.ts';
import type { BatchMember } from './kustomize/batch.ts';

/** What a builder made. Each resource's `placeOf` leads to the source files. */
export interface Output {
  readonly resources: readonly Resource[];
  /** Why it failed or was not built, and what else building gave cause to say. */
  readonly results: readonly Result[];
  /** Whether something that we cannot see may complete it. Missing fields are then warnings. */
  readonly mayBeIncomplete?: boolean;
  /** Whether a chart asks if the cluster serves an API version. Offline, Helm affirms removed ones. */
  readonly asksFor?: (apiVersion: string) => boolean;
  /** Whether a chart's template makes a field from a value that is empty, as in `{{ .Values.name }}-db`. */
  readonly usesEmptyValue?: (resource: Resource, field: Path) => boolean;
  /** A second file to look at for a field, such as the values that a template was given. */
  readonly seeAlso?: (resource: Resource, field: Path) => Place | undefined;
}

/** Resources that are applied together, and so are checked together. */
export interface Build extends Output {
  /** Its folder, from the repository's top. Manifests that are checked as written have no name. */
  readonly name?: string;
  /** What tells it from other builds of that folder, such as `for Kustomization/flux-system/apps`. */
  readonly variant?: string;
  /** Whether Flux or Argo CD deploys it. */
  readonly isSynced?: boolean;
  /** Whether Flux creates anew an object that it cannot update. */
  readonly isForced?: boolean;
  /** Why it seems not to be meant for a cluster, as in a folder `.archive`. Nothing in it then fails a run. */
  readonly whyUnused?: string;
  /** Where its objects go that name no namespace. */
  readonly namespace?: string;
  /** The absolute folder that was built. */
  readonly folder?: string;
  /** Builds that Flux or Argo CD deploys from one root go to one cluster. */
  readonly cluster?: string;
  /** What becomes of an error about a value such as `${HOST}`. By default it stays one. */
  readonly placeholders?: 'unjudged' | 'warning';
  /** Variables that were filled in from Secrets, whose values no message may show. */
  readonly secrets?: ReadonlyMap<string, string>;
  /** Whether a chart was given no values, so that a field that it left empty is only a warning. */
  readonly hasDefaultValues?: boolean;
}

/** A build and the verdict on it. */
export interface CheckedBuild {
  readonly build: Build;
  /** What it would send to a server. */
  readonly resources: readonly Resource[];
  readonly results: readonly Result[];
}

/** One run of a builder, before it has started. */
export interface Recipe extends Pick<
  Build,
  'variant' | 'namespace' | 'mayBeIncomplete' | 'hasDefaultValues'
> {
  readonly name: string;
  readonly folder: string;
  /** The absolute files that it reads. They are judged through it alone. */
  readonly inputs: ReadonlySet<string>;
  readonly run: () => Promise<Output>;
  /** Undefined if it needs a run of kustomize to itself. */
  readonly asBatchMember?: () => BatchMember | undefined;
}

export function withoutOutput(result: Result): Output {
  return { resources: [], results: [result] };
}
