import { hasErrors, isListOfResources, type Resource, type Result } from '../krm/index.ts';
import {
  isSentToServer,
  Release,
  SchemaCatalog,
  type KindSchema,
  type ReleaseSettings,
} from '../kube/index.ts';
import { child, listOf, type Value } from '../value/index.ts';
import { isSkip } from './codes.ts';
import { InputSlips } from './input-slips.ts';
import { ObjectIndex } from './object-index.ts';
import { ObjectValidator } from './object-validator.ts';
import { newerReleaseNotice } from './releases.ts';
import { isLive } from './update.ts';

export interface ValidateSettings extends ReleaseSettings {
  /** Makes errors of warnings and skips. */
  readonly strict?: boolean;
  /** CRDs and a cluster's OpenAPI v3 documents, which override the shipped schemas. */
  readonly schemas?: readonly Value[];
  /** Kinds from a catalog of JSON schemas, for those that nothing else defines. */
  readonly catalogKinds?: readonly KindSchema[];
  /** The state that the items are applied over: earlier manifests, or objects from a cluster. */
  readonly previous?: readonly Resource[];
  /** Objects that the cluster has too, such as policies and Namespaces. They are not judged. */
  readonly context?: readonly Resource[];
  /** Where an item goes that names no namespace. The default is `default`. */
  readonly namespace?: string;
}

/**
 * What an API server would say to each item, in the items' order. Throws `InputError` for a release
 * that is too old, or a feature gate or API that no release has.
 */
export async function validateResources(
  items: readonly Resource[],
  settings: ValidateSettings = {},
): Promise<Result[]> {
  const {
    kubernetesVersion,
    strict = false,
    schemas = [],
    catalogKinds,
    previous,
    context = [],
  } = settings;
  const release = new Release(settings);
  // `kubectl get crd -o yaml` wraps its output in a list.
  const unwrapped = schemas.flatMap((document) =>
    isListOfResources(document) ? listOf(child(document, 'items')) : [document],
  );
  const documents = [...unwrapped, ...items.map(({ value }) => value)];
  const catalog = new SchemaCatalog({ kubernetesVersion, documents, catalogKinds });
  const validator = new ObjectValidator(catalog, release);

  const sent = items.filter(isSentToServer);
  const index = (...lists: (readonly Resource[])[]): ObjectIndex =>
    new ObjectIndex(lists, settings.namespace || 'default');
  const updates =
    previous &&
    new (await import('./updates/index.ts')).Updates(
      validator,
      index(previous),
      index(context, sent),
    );
  // What a cluster holds stays there, whereas an earlier manifest may since have been deleted.
  const inCluster = [previous?.filter(isLive) ?? [], context, sent];
  const admission = inCluster.some((objects) => objects.some(configuresAdmission))
    ? new (await import('./admission/index.ts')).Admission({
        release,
        catalog,
        objects: index(...inCluster),
      })
    : undefined;

  const slips = new InputSlips();
  const results = release.requestedMinor > release.minor ? [newerReleaseNotice(release)] : [];
  const add = (result: Result): void => void results.push(result);
  for (const resource of sent) {
    const kind = validator.kindOf(resource);
    const verdict = kind && updates && (await updates.check(resource, kind));
    const own = verdict?.results ?? (await validator.check(resource, kind));
    own.forEach(add);
    if (kind && admission && !hasErrors(own)) {
      admission.check(resource, kind, verdict?.update).forEach(add);
    }
    slips.about(resource, kind?.namespaced ?? true).forEach(add);
  }
  return strict ? results.map(asError) : results;
}

function configuresAdmission(object: Resource): boolean {
  if (object.kind !== 'Namespace') return object.kind === 'ValidatingAdmissionPolicyBinding';
  return Object.entries(object.labels).some(
    ([key, level]) =>
      /^pod-security\.kubernetes\.io\/(enforce|warn)$/.test(key) && level !== 'privileged',
  );
}

function asError(result: Result): Result {
  return result.severity === 'warning' || isSkip(result.code)
    ? { ...result, severity: 'error' }
    : result;
}
