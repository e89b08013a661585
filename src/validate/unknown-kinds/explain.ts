import { groupOf, type Resource } from '../../krm/index.ts';
import { isShipped, shippedKinds, type KindInfo, type SchemaCatalog } from '../../kube/index.ts';
import { closest, didYouMean, groupBy } from '../../value/index.ts';
import type { Code } from '../codes.ts';
import { findRemoval } from './removed-apis.ts';
import { show } from '../rules/vocabulary/index.ts';

export interface Explanation {
  readonly code: Code;
  readonly message: string;
  readonly key: 'apiVersion' | 'kind';
}

const unknown = (key: Explanation['key'], message: string): Explanation => ({
  code: 'unknown-kind',
  message,
  key,
});

/** A suggestion compares one kind with all the others, so only the first few unknown kinds get one. */
const MAX_SUGGESTIONS = 20;

/** What a catalog serves, indexed, and the explanations that have been given from it. */
interface Served {
  readonly byGroup: ReadonlyMap<string, readonly KindInfo[]>;
  readonly byLowerCaseKind: ReadonlyMap<string, readonly KindInfo[]>;
  readonly explanations: Map<string, Explanation>;
}

const servedBy = new WeakMap<SchemaCatalog, Served>();

/** Why a catalog lacks a kind: an error if no cluster would serve it, and otherwise a skip. */
export function explainUnknownKind(resource: Resource, catalog: SchemaCatalog): Explanation {
  const served = servedBy.get(catalog) ?? {
    byGroup: groupBy(catalog.kinds, ({ apiVersion }) => groupOf(apiVersion)),
    byLowerCaseKind: groupBy(catalog.kinds, ({ kind }) => kind.toLowerCase()),
    explanations: new Map<string, Explanation>(),
  };
  servedBy.set(catalog, served);
  const key = `${resource.apiVersion} ${resource.kind}`;
  const explanation = served.explanations.get(key) ?? explain(resource, catalog, served);
  served.explanations.set(key, explanation);
  return explanation;
}

function explain(
  { apiVersion, group, kind }: Resource,
  catalog: SchemaCatalog,
  { byGroup, byLowerCaseKind, explanations }: Served,
): Explanation {
  const release = `Kubernetes 1.${catalog.minor}`;
  const removal = findRemoval(apiVersion, kind);
  if (removal !== undefined) {
    const message = `Kubernetes 1.${removal.minor} removed ${kind} from ${apiVersion}; use ${removal.replacement} instead`;
    return { code: 'removed-api', message, key: 'apiVersion' };
  }
  const shipped = shippedKinds();
  const later = shipped.find((other) => other.apiVersion === apiVersion && other.kind === kind)
    ?.minors[0];
  if (later !== undefined && later > catalog.minor) {
    return unknown(
      'apiVersion',
      `${release} does not serve ${kind} in ${apiVersion}; it came in 1.${later}`,
    );
  }

  // The group of a CRD has a dot, and is none of Kubernetes' own.
  const isReserved =
    !group.includes('.') || shipped.some((other) => groupOf(other.apiVersion) === group);
  const sameKind = byLowerCaseKind.get(kind.toLowerCase()) ?? [];
  const apiVersions = sameKind
    .filter((other) => other.kind === kind)
    .map((other) => other.apiVersion);
  const isSlip = (home: string): boolean => isShipped(home) && isNear(group, groupOf(home));
  const sameGroup = apiVersions.filter((home) => groupOf(home) === group);
  const meant =
    sameGroup.length > 0 ? sameGroup : apiVersions.filter((home) => isReserved || isSlip(home));
  if (meant.length > 0) {
    return unknown(
      'apiVersion',
      `${kind} is not served in ${show(apiVersion)}; use ${meant.join(' or ')}`,
    );
  }

  const suggest = (candidates: () => readonly KindInfo[]): string =>
    explanations.size < MAX_SUGGESTIONS
      ? didYouMean(kind, new Set(candidates().map((other) => other.kind)))
      : '';
  const inOtherCase = sameKind.find((other) => groupOf(other.apiVersion) === group);
  const advice = inOtherCase
    ? didYouMean(kind, [inOtherCase.kind])
    : suggest(() => byGroup.get(group) ?? []);
  if (isReserved || inOtherCase) {
    const optIn = /alpha|beta/.test(apiVersion)
      ? "; if your cluster turns it on, give the cluster's schemas with --schemas"
      : '';
    const hint = advice || suggest(() => catalog.kinds) || optIn;
    return unknown(
      'kind',
      `${show(apiVersion)} has no kind ${show(kind)}${isReserved ? ` in ${release}` : ''}${hint}`,
    );
  }
  const hint = `; add its CRD to the input, or give it with --schemas${advice}`;
  return {
    code: 'skipped-no-schema',
    message: `not checked: there is no schema for ${kind} in ${apiVersion}${hint}`,
    key: 'kind',
  };
}

/** Misspelt, as `networking.k8.io` is, or with the middle left out, as in `rbac.k8s.io`. */
function isNear(group: string, real: string): boolean {
  // Kubernetes' own subprojects have groups such as `networking.x-k8s.io`.
  if (group.endsWith('.x-k8s.io')) return false;
  const isShortened = /(^|\.)k8s\.io$/.test(group) && real.startsWith(group.slice(0, -6));
  return isShortened || (real.includes('.') && closest(group, [real]) !== undefined);
}
