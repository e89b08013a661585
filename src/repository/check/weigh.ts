import { warning, type Resource, type Result } from '../../krm/index.ts';
import { groupBy, holdsScalar, type Path } from '../../value/index.ts';
import type { Build } from '../build.ts';
import { dueToPlaceholders, isCiphertext, isPlaceholder, unjudged } from './placeholders.ts';

/**
 * The server judges an object as final and whole, and one in a repository may be neither. This drops
 * the findings about values that are not known, and makes warnings of those that may not come true.
 */
export function weigh(findings: readonly Result[], build: Build): Result[] {
  return [...groupBy(findings, ({ resource }) => resource)].flatMap(([resource, own]) => {
    const faults = own.filter(({ severity }) => severity !== 'info');
    if (resource === undefined || faults.length === 0) return own;
    if (isLeftoverPatch(resource, faults, build)) {
      const message =
        'not checked: no kustomization names this file, and it looks like a patch; remove it or name it';
      return warning('skipped-leftover', message, resource);
    }
    const isUnknown = build.placeholders === 'unjudged' ? isPlaceholder : isCiphertext;
    const unknown = dueToPlaceholders(resource, faults, isUnknown);
    const unfilled = dueToPlaceholders(
      resource,
      build.placeholders === 'warning' ? faults : [],
      isPlaceholder,
    );
    // Among builds, a loose file of an unknown kind that has no spec may only look like a manifest.
    const mayBeForOtherTool =
      build.name === undefined &&
      build.folder !== undefined &&
      !('spec' in resource.value) &&
      own.some(({ code }) => code === 'skipped-no-schema');
    const kept = own
      .filter((result) => !unknown.has(result))
      .map((result) => {
        if (unfilled.has(result)) {
          return asWarning(result, 'nothing here fills in the placeholder; --var does');
        }
        if (result.code === 'removed-api' && build.asksFor?.(resource.apiVersion)) {
          return asWarning(result, 'on a cluster, the chart may choose another version');
        }
        if (build.mayBeIncomplete && isMissing(result, resource)) {
          return asWarning(result, 'unless something else completes it');
        }
        if (mayPatchLiveObject(resource) && isMissing(result, resource)) {
          return asWarning(result, 'unless it is applied over an object that has it');
        }
        if (build.hasDefaultValues && lacksValue(result, resource, build)) {
          return asWarning(result, 'the chart may need values');
        }
        return mayBeForOtherTool ? asWarning(result, 'this file may be for another tool') : result;
      });
    return unknown.size > 0 ? [...kept, unjudged(resource)] : kept;
  });
}

/**
 * Whoever has Flux or Argo CD deploy a kind that is off by default has probably turned it on. Unless
 * the user has declared the cluster's switches, such an object is therefore only skipped.
 */
export function excusingOptInKind(result: Result): Result {
  const isOptIn = result.code === 'unknown-kind' && result.message.includes('--runtime-config');
  if (!isOptIn) return result;
  return {
    ...result,
    severity: 'warning',
    code: 'skipped-opt-in',
    message: `not checked: ${result.message}`,
  };
}

export function asWarning(result: Result, why: string): Result {
  if (result.severity !== 'error') return result;
  return { ...result, severity: 'warning', message: `${result.message} (${why})` };
}

/** A patch is faulty in many ways when it is taken for a whole object. */
function isLeftoverPatch(resource: Resource, faults: readonly Result[], build: Build): boolean {
  const errors = faults.filter(
    ({ severity, code }) => severity === 'error' || code === 'ratcheted',
  );
  if (build.name !== undefined || build.folder === undefined || errors.length === 0) return false;
  if (!build.mayBeIncomplete) {
    // Away from kustomizations it takes more: a workload that lacks its selector and something else.
    const lacksSelector = errors.some(({ field }) => field?.join('.') === 'spec.selector');
    return lacksSelector && errors.length > 1 && errors.every(({ code }) => code === 'required');
  }
  return (
    /patch[^\\/]*([\\/][^\\/]*)?$/i.test(resource.placeOf().file ?? '') ||
    errors.some(
      (error) => isMissing(error, resource) || String(error.field?.at(-1)).startsWith('$'),
    )
  );
}

/** With these annotations, Flux and Argo CD set a few fields of an object that something else made. */
function mayPatchLiveObject(resource: Resource): boolean {
  return (
    /^(merge|override)$/i.test(resource.annotation('kustomize.toolkit.fluxcd.io/ssa') ?? '') ||
    /ServerSideApply=true/.test(resource.annotation('argocd.argoproj.io/sync-options') ?? '')
  );
}

function isMissing({ code, field = [] }: Result, resource: Resource): boolean {
  if (code === 'unknown-field') return false;
  return (
    code === 'required' ||
    code === 'not-found' ||
    isBlank(resource, field) ||
    resource.get(field) === undefined
  );
}

/** A template writes the key and gets nothing for its value, or for a part of it. */
function lacksValue({ field = [], code }: Result, resource: Resource, build: Build): boolean {
  if (code === 'unknown-field') return false;
  if (build.usesEmptyValue?.(resource, field)) return true;
  const isAbsent = resource.get(field) === undefined;
  return isBlank(resource, isAbsent ? field.slice(0, -1) : field);
}

function isBlank(resource: Resource, field: Path): boolean {
  const value = resource.get(field);
  return value !== undefined && !holdsScalar(value, (scalar) => scalar !== null && scalar !== '');
}
