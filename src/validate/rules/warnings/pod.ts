import {
  APPARMOR_PREFIX,
  checkLabelValue,
  POD_SECCOMP,
  SECCOMP_PREFIX,
} from '../../../kube/index.ts';
import {
  child,
  isList,
  mapOf,
  numberOf,
  textOf,
  type Value,
  type ValueMap,
} from '../../../value/index.ts';
import { withoutImageVolumes } from '../pod/image-volumes.ts';
import { containersOf } from '../pod/security.ts';
import {
  all,
  fields,
  isFilled,
  isSet,
  list,
  preferably,
  show,
  since,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';
import {
  claimSpec,
  deprecated,
  nodeLabel,
  nodeLabels,
  nodeRequirements,
  REMOVED_POD_DRIVERS,
  requiredNodes,
  standardIp,
  wholeBytes,
} from './common.ts';
import { overlappingFiles } from './overlapping-files.ts';
import { repeatedPorts } from './ports.ts';

const bytes = fields({ memory: wholeBytes, 'ephemeral-storage': wholeBytes });

/** Warns of each item whose `key` an earlier one has too, unless that is on purpose. */
function repeats(key: string, effect: string, isMeant?: (item: ValueMap) => boolean): Rule {
  return (value, at) => {
    if (!isList(value) || value.length < 2) return;
    const seen = new Set<Value | undefined>();
    value.forEach((entry, index) => {
      const item = mapOf(entry);
      if (seen.size < seen.add(item[key]).size || isMeant?.(item) === true) return;
      at.warn(
        'doubtful',
        `${show(item[key])} appears more than once in ${at.field}${effect}`,
        index,
        key,
      );
    });
  };
}

/** As in `PATH=$(PATH):/opt/bin`. */
function extendsItself({ name, value }: ValueMap): boolean {
  const reference = `$(${textOf(name)})`;
  return value !== reference && textOf(value).includes(reference);
}

const containers = list(
  fields({
    resources: fields({ limits: bytes, requests: bytes }),
    env: repeats('name', ', and hides the earlier value', extendsItself),
  }),
);

const selectsPods: Relation = ({ labelSelector }, at) => {
  if (!isSet(labelSelector)) {
    at.warn('doubtful', 'without a labelSelector this matches no pod', 'labelSelector');
  }
};

const podTerm = fields({}, selectsPods);
const podAffinity = fields({
  requiredDuringSchedulingIgnoredDuringExecution: list(podTerm),
  preferredDuringSchedulingIgnoredDuringExecution: list(fields({ podAffinityTerm: podTerm })),
});

const preference = fields({
  matchExpressions: all(
    nodeRequirements,
    since(33, list(fields({ values: list(preferably(checkLabelValue)) }))),
  ),
});

const pullSecret = fields({}, ({ name }, at) => {
  if (!isFilled(name)) {
    at.warn('doubtful', 'an image pull secret without a name is ignored', 'name');
  }
});

const spec = fields(
  {
    containers,
    initContainers: containers,
    overhead: bytes,
    volumes: list(
      fields(
        {
          ...REMOVED_POD_DRIVERS,
          gitRepo: deprecated(
            'is deprecated, and off by default from 1.33; clone in an init container',
          ),
          ephemeral: fields({ volumeClaimTemplate: fields({ spec: claimSpec }) }),
        },
        since(32, overlappingFiles),
      ),
    ),
    imagePullSecrets: list(pullSecret, repeats('name', '')),
    hostAliases: list(fields({ ip: standardIp }), repeats('ip', '')),
    dnsConfig: fields({ nameservers: list(standardIp) }),
    terminationGracePeriodSeconds: (seconds, at) => {
      if ((numberOf(seconds) ?? 0) < 0 && at.resource.kind !== 'Pod') {
        at.warn('doubtful', `${show(seconds)} is negative, and counts as 1`);
      }
    },
    nodeSelector: nodeLabels,
    topologySpreadConstraints: list(fields({ topologyKey: nodeLabel }, selectsPods)),
    affinity: fields({
      nodeAffinity: fields({
        requiredDuringSchedulingIgnoredDuringExecution: requiredNodes,
        preferredDuringSchedulingIgnoredDuringExecution: list(fields({ preference })),
      }),
      podAffinity,
      podAntiAffinity: podAffinity,
    }),
  },
  repeatedPorts,
);

const REPLACED_ANNOTATIONS = new Map([
  ['scheduler.alpha.kubernetes.io/critical-pod', 'priorityClassName'],
  ['security.alpha.kubernetes.io/sysctls', 'securityContext.sysctls'],
  ['security.alpha.kubernetes.io/unsafe-sysctls', 'securityContext.sysctls'],
]);

/** The field to use in place of an annotation. A profile's annotation may stay beside its field. */
function successorOf(key: string, pod: ValueMap): string | undefined {
  const prefix = [APPARMOR_PREFIX, SECCOMP_PREFIX].find((one) => key.startsWith(one));
  if (prefix === undefined && key !== POD_SECCOMP) return REPLACED_ANNOTATIONS.get(key);
  const appArmor = prefix === APPARMOR_PREFIX;
  const name = prefix && key.slice(prefix.length);
  const field = appArmor ? 'appArmorProfile' : 'seccompProfile';
  const owner = name === undefined ? pod : containersOf(pod).find((one) => one.name === name);
  const setters = appArmor ? [owner, pod] : [owner];
  const hasField = setters.some((one) => isSet(child(one?.securityContext, field)));
  return owner === undefined || hasField ? undefined : `securityContext.${field}`;
}

const replacedAnnotations: Relation = ({ metadata, spec: pod }, at) => {
  for (const key in mapOf(child(metadata, 'annotations'))) {
    const successor = key.includes('a.kubernetes.io/') && successorOf(key, mapOf(pod));
    if (successor) {
      at.warn(
        'deprecated',
        `the annotation ${key} is deprecated; use ${successor}`,
        'metadata',
        'annotations',
        key,
      );
    }
  }
};

/** For a Pod or a pod template. */
export const podWarnings = fields({ spec: withoutImageVolumes(spec) }, replacedAnnotations);
