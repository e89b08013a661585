// The admission that the input itself configures: Pod Security and ValidatingAdmissionPolicies.
import { info, type Resource, type Result } from '../../krm/index.ts';
import type { KindSchema } from '../../kube/index.ts';
import { setIn, type ValueMap } from '../../value/index.ts';
import { isSkip, type Code } from '../codes.ts';
import { show } from '../rules/vocabulary/index.ts';
import type { Update } from '../update.ts';
import { withClusterDefaults } from './cluster-defaults.ts';
import { checkPodSecurity } from './pod-security.ts';
import { boundPolicies, checkPolicy, matchOf, type BoundPolicy } from './policies.ts';
import { storedObject, type AdmissionRequest, type Cluster } from './request.ts';

export class Admission {
  readonly #cluster: Cluster;
  readonly #validating: readonly BoundPolicy[];
  readonly #mutating: readonly BoundPolicy[];

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    this.#validating = boundPolicies(cluster, 'ValidatingAdmissionPolicy');
    this.#mutating = boundPolicies(cluster, 'MutatingAdmissionPolicy');
  }

  /** As on the server, this is only for an object that is valid by itself. */
  check(resource: Resource, kind: KindSchema, update: Update | undefined): Result[] {
    const cluster = this.#cluster;
    const namespace = kind.namespaced ? cluster.objects.namespaceOf(resource) : '';
    const placed = (object: ValueMap): ValueMap =>
      setIn(object, ['metadata', 'namespace'], namespace || undefined);
    let object: ValueMap | undefined;
    const request: AdmissionRequest = {
      resource,
      kind,
      namespace,
      isUpdate: update !== undefined,
      // Most objects match no policy, and defaulting them would be most of the work.
      get object() {
        return (object ??= placed(
          update?.after ??
            withClusterDefaults(storedObject(resource, kind, cluster), resource, cluster),
        ));
      },
      get oldObject() {
        return update && placed(update.before);
      },
    };
    const results = [
      ...checkPodSecurity(request, cluster),
      ...this.#validating.flatMap((policy) => checkPolicy(policy, request, cluster)),
    ];
    const mutating =
      results.length === 0
        ? undefined
        : this.#mutating.find((policy) => matchOf(policy, request, cluster));
    if (mutating === undefined) return results;
    const doubt = `not checked, as the MutatingAdmissionPolicy ${show(mutating.name)} may mend it first`;
    return results.map((result) =>
      isSkip(result.code)
        ? result
        : info(
            'skipped-policy' satisfies Code,
            `${doubt}: ${result.message}`,
            resource,
            result.field,
          ),
    );
  }
}
