// The PodSecurity admission plugin, which a Namespace's labels configure.
import { error, warning, type Resource, type Result } from '../../krm/index.ts';
import { equal, getIn, mapOf, type Value, type ValueMap } from '../../value/index.ts';
import type { Code } from '../codes.ts';
import { podTemplatePath } from '../pod-template.ts';
import { containersOf } from '../rules/pod/security.ts';
import { show } from '../rules/vocabulary/index.ts';
import { violationsOf, type Level } from './pod-security-standards.ts';
import type { AdmissionRequest, Cluster } from './request.ts';

interface Standard {
  readonly level: Level;
  /** `latest`, or such as `v1.30`. */
  readonly version: string;
}

function standardsOf(namespace: Resource): { enforce?: Standard; warn?: Standard } {
  const label = (name: string): string | undefined =>
    namespace.label(`pod-security.kubernetes.io/${name}`);
  const standard = (level?: string, version = 'latest'): Standard | undefined =>
    level === 'baseline' || level === 'restricted' ? { level, version } : undefined;
  const enforce = standard(label('enforce'), label('enforce-version'));
  // Without a level of its own, the server warns of what it enforces.
  const warn =
    label('warn') === undefined
      ? standard(enforce?.level, label('warn-version') ?? enforce?.version)
      : standard(label('warn'), label('warn-version'));
  return { enforce, warn };
}

const imagesOf = (pod: ValueMap): Value[] =>
  containersOf(mapOf(pod.spec)).map(({ image }) => image ?? null);

/** Errors for a Pod that its namespace refuses, or else warnings, which workloads get too. */
export function checkPodSecurity(
  request: AdmissionRequest,
  { objects, release }: Cluster,
): Result[] {
  const { resource } = request;
  const path = podTemplatePath(resource);
  const namespace = path && objects.find('', 'Namespace', request.namespace);
  if (path === undefined || namespace === undefined) return [];
  const { enforce, warn } = standardsOf(namespace);
  if (enforce === undefined && warn === undefined) return [];
  const { object, oldObject } = request;
  const isPod = path.length === 0;
  // A running Pod is judged again only when one of its images changes.
  if (isPod && oldObject !== undefined && equal(imagesOf(object), imagesOf(oldObject))) return [];

  const check = (standard: Standard | undefined, report: typeof error): Result[] => {
    if (standard === undefined) return [];
    const { level, version } = standard;
    const minor = Math.min(Number(/^v1\.(\d+)$/.exec(version)?.[1] ?? Infinity), release.minor);
    const origin = `Pod Security "${level}:${version}" in the namespace ${show(namespace.name)}`;
    return violationsOf(mapOf(getIn(object, path)), level, minor).map(({ field, problem }) =>
      report('pod-security' satisfies Code, `${problem} (${origin})`, resource, [
        ...path,
        ...field,
      ]),
    );
  };
  const refusals = isPod ? check(enforce, error) : [];
  return refusals.length > 0 ? refusals : check(warn, warning);
}
