import { defineFunction, errorFrom, option } from '../../src/krm/index.ts';
import { MINORS, NEWEST_MINOR, requestedMinor } from '../../src/kube/index.ts';
import { snapshotAmong, type ClusterSnapshot } from '../../src/plan/index.ts';
import {
  CODES,
  RULE_CODES,
  validateResources,
  type ValidateSettings,
} from '../../src/validate/index.ts';
import { InputError } from '../../src/value/index.ts';

export const validate = defineFunction({
  name: 'validate',
  summary: 'Predicts, without a cluster, whether the API server would accept each resource.',
  description: `\
It reports what \`kubectl create --dry-run=server --validate=strict\` would, with all the faults at once.
It checks built-in kinds for unknown fields, wrong types, removed API versions and the server's own rules.
It checks custom resources against the CRDs in the input, including their CEL rules. To use a CRD only as
a schema, annotate it with \`config.kubernetes.io/local-config: "true"\`.

It also enforces the Pod Security labels of Namespaces and the ValidatingAdmissionPolicies in the input.
If a ClusterSnapshot is among the resources or is the config, each resource is checked as an update of the
live object.

A kind with no schema is reported as skipped, never as valid. Kptfiles, kustomizations and \`local-config\`
resources are never sent to a server, so they are not checked.`,
  role: 'validator',
  example: { kubernetesVersion: '1.33', strict: 'true' },
  options: {
    kubernetesVersion: option.parsed(
      'version',
      `Check against this Kubernetes release, from 1.${MINORS[0]} to 1.${NEWEST_MINOR}. A later one is treated as 1.${NEWEST_MINOR}.`,
      (version) => `1.${requestedMinor(version)}`,
      `1.${NEWEST_MINOR}`,
    ),
    featureGates: option.text(
      "Declare the API server's feature gates, such as `ImageVolume=true,EnvFiles=false`.",
    ),
    runtimeConfig: option.text(
      'Declare the APIs that the server turns on or off, such as `resource.k8s.io/v1beta2=true`.',
    ),
    strict: option.flag('Fail on warnings and on anything that could not be checked.'),
  },
  dataKinds: ['ClusterSnapshot'],
  codes: { ...CODES, ...RULE_CODES, 'invalid-snapshot': 'The ClusterSnapshot cannot be read.' },
  async run({ items, config, configResource }) {
    let snapshot: ClusterSnapshot | undefined;
    try {
      snapshot = snapshotAmong(items, configResource);
    } catch (problem) {
      if (!(problem instanceof InputError)) throw problem;
      return {
        items,
        results: [errorFrom('invalid-snapshot', problem)],
      };
    }
    return { items, results: await validateResources(items, { ...config, ...stateIn(snapshot) }) };
  },
});

function stateIn(snapshot: ClusterSnapshot | undefined): ValidateSettings {
  if (snapshot === undefined) return {};
  const { objects, definitions, namespace } = snapshot;
  return { previous: [...objects.values()], schemas: definitions, namespace };
}
