import {
  child,
  didYouMean,
  mapsOf,
  numberOf,
  textOf,
  type Value,
  type ValueMap,
} from '../../../value/index.ts';
import {
  alike,
  all,
  atMostOne,
  checkNoBackstep,
  condition,
  descendingPath,
  dnsLabel,
  fields,
  forbidden,
  gated,
  has,
  is,
  isFilled,
  isSet,
  list,
  maxItems,
  oneOf,
  optional,
  portName,
  portNumber,
  present,
  protocol,
  required,
  show,
  text,
  unique,
  until,
  when,
  type Cursor,
  type Fields,
  type Relation,
} from '../vocabulary/index.ts';
import { checkEnvFiles, env, envFrom } from './environment.ts';
import { checkLifecycleFitsPod, PROBES_AND_HOOKS } from './probes.ts';
import { checkClaimsAreDeclared, containerResources } from './resources.ts';
import { containerSecurity } from './security.ts';

/** Bounds the work of suggesting a name. */
const MAX_SUGGESTIONS = 50;

const port = fields({
  name: optional(portName),
  containerPort: required(portNumber),
  hostPort: optional(portNumber),
  protocol: optional(protocol),
});

const recursiveReadOnly: Relation = (
  { recursiveReadOnly: mode, readOnly, mountPropagation },
  at,
) => {
  if (mode !== 'Enabled' && mode !== 'IfPossible') return;
  if (readOnly === true && (mountPropagation ?? 'None') === 'None') return;
  at.fail(
    'forbidden',
    `${show(mode)} needs readOnly: true and no mount propagation`,
    'recursiveReadOnly',
  );
};

const volumeMount = fields(
  {
    name: required(),
    mountPath: required(),
    bindMountOptions: gated('VolumeBindMountOptions', list(oneOf('nodev', 'noexec', 'nosuid'))),
    subPath: descendingPath,
    subPathExpr: descendingPath,
    mountPropagation: oneOf('None', 'HostToContainer', 'Bidirectional'),
    recursiveReadOnly: gated('RecursiveReadOnlyMounts', oneOf('Disabled', 'IfPossible', 'Enabled')),
  },
  atMostOne(['subPath', 'subPathExpr'], isFilled),
  gated('RecursiveReadOnlyMounts', recursiveReadOnly),
);

const resizePolicy = list(
  fields({
    resourceName: required(oneOf('cpu', 'memory')),
    restartPolicy: required(oneOf('NotRequired', 'RestartContainer')),
  }),
  unique('resourceName'),
);

const common: Fields = {
  name: required(dnsLabel),
  image: required(),
  imagePullPolicy: optional(oneOf('Always', 'IfNotPresent', 'Never')),
  terminationMessagePolicy: optional(oneOf('File', 'FallbackToLogsOnError')),
  ports: list(port, unique('name')),
  env,
  envFrom,
  resources: containerResources,
  resizePolicy: gated('InPlacePodVerticalScaling', resizePolicy),
  securityContext: containerSecurity,
  volumeMounts: list(volumeMount, unique('mountPath')),
  volumeDevices: list(
    fields({ name: required(), devicePath: required(text(checkNoBackstep)) }),
    unique('name'),
    unique('devicePath'),
  ),
  ...PROBES_AND_HOOKS,
};

const restartAction = gated(
  'RestartAllContainersOnContainerExits',
  oneOf('Restart', 'RestartAllContainers'),
  oneOf('Restart'),
);

const restartRules = fields(
  {
    restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
    restartPolicyRules: list(
      fields({
        action: required(restartAction),
        exitCodes: required(
          fields({ operator: required(oneOf('In', 'NotIn')), values: maxItems(255) }),
        ),
      }),
      maxItems(20),
    ),
  },
  when(has('restartPolicyRules', isFilled), { restartPolicy: present() }),
);

const sidecarHasNoRules = when(is('restartPolicy', 'Always'), {
  restartPolicyRules: optional(forbidden()),
});

const resizesWithoutRestart = list(fields({ restartPolicy: optional(oneOf('NotRequired')) }));

/** Without restart rules, 1.34 and later drop a restartPolicy that earlier releases refuse. */
export const container = fields(
  { ...common, restartPolicy: until(33, forbidden('except for an init container')) },
  gated('ContainerRestartRules', restartRules),
);

export const initContainer = fields(
  { ...common, restartPolicy: until(33, oneOf('Always')) },
  gated('ContainerRestartRules', restartRules),
  gated(
    'ContainerRestartRules',
    gated('RestartAllContainersOnContainerExits', all(), sidecarHasNoRules),
  ),
  when(
    condition(
      'this init container lacks restartPolicy: Always',
      ({ restartPolicy }) => restartPolicy !== 'Always',
    ),
    {
      ...alike(Object.keys(PROBES_AND_HOOKS), forbidden()),
      resizePolicy: gated('InPlacePodVerticalScalingInitContainers', resizesWithoutRestart),
    },
  ),
);

type Volumes = ReadonlyMap<Value | undefined, ValueMap>;

function checkVolumeUse(owner: ValueMap, volumes: Volumes, at: Cursor): void {
  if (owner.volumeMounts === undefined && owner.volumeDevices === undefined) return;
  const find = (name: Value | undefined): ValueMap | undefined => {
    const volume = volumes.get(name);
    if (volume === undefined && textOf(name) !== '') {
      const advice = didYouMean(
        textOf(name),
        [...volumes.keys()].slice(0, MAX_SUGGESTIONS).map(textOf),
      );
      at.fail('not-found', `the pod has no volume named ${show(name)}${advice}`, 'name');
    }
    return volume;
  };
  at.each(owner, 'volumeMounts', ({ name, mountPropagation }) => {
    find(name);
    if (
      mountPropagation === 'Bidirectional' &&
      child(owner.securityContext, 'privileged') !== true
    ) {
      at.fail('forbidden', '"Bidirectional" needs a privileged container', 'mountPropagation');
    }
  });
  if (!isFilled(owner.volumeDevices)) return;
  const mounts = mapsOf(owner.volumeMounts);
  const mounted = {
    name: new Set(mounts.map(({ name }) => name)),
    devicePath: new Set(mounts.map(({ mountPath }) => mountPath)),
  };
  at.each(owner, 'volumeDevices', (device) => {
    const volume = find(device.name);
    if (volume !== undefined && !isSet(volume.persistentVolumeClaim ?? volume.ephemeral)) {
      at.fail(
        'invalid',
        `${show(device.name)} must be a persistentVolumeClaim or ephemeral volume`,
        'name',
      );
    }
    for (const [key, taken] of Object.entries(mounted)) {
      if (taken.has(device[key])) {
        at.fail('duplicate', `${show(device[key])} is in volumeMounts too`, key);
      }
    }
  });
}

function checkHostPorts(owner: ValueMap, pod: ValueMap, taken: Set<string>, at: Cursor): void {
  // In a Pod on the host's network, a host port defaults to its container port.
  const isImplied = pod.hostNetwork === true && at.resource.kind === 'Pod';
  at.each(owner, 'ports', (entry) => {
    const number = numberOf(entry.hostPort) || (isImplied ? numberOf(entry.containerPort) : 0);
    if (!number) return;
    const address = isFilled(entry.hostIP) ? ` on ${show(entry.hostIP)}` : '';
    const binding = `${number}/${textOf(entry.protocol) || 'TCP'}${address}`;
    if (taken.has(binding)) {
      at.fail('duplicate', `host port ${binding} is used more than once`, 'hostPort');
    }
    taken.add(binding);
  });
}

const withoutRestart = fields({ resizePolicy: resizesWithoutRestart });

/** What each container must have in common with its pod and with the other containers. */
export const containersFitPod: Relation = (pod, at) => {
  const volumes = new Map<Value | undefined, ValueMap>();
  at.each(pod, 'volumes', (volume) => volumes.set(volume.name, volume));
  const names = new Set<string>();
  const check = (member: ValueMap, hostPorts: Set<string>): void => {
    const name = textOf(member.name);
    if (names.has(name)) {
      at.fail('duplicate', `${show(name)} names more than one container`, 'name');
    }
    if (name !== '') names.add(name);
    checkVolumeUse(member, volumes, at);
    checkHostPorts(member, pod, hostPorts, at);
    checkLifecycleFitsPod(member, pod, at);
    checkEnvFiles(member, volumes, at);
    checkClaimsAreDeclared(member, pod, at);
    if (pod.restartPolicy === 'Never' && at.release.has('InPlacePodVerticalScaling')) {
      at.given("because the pod's restartPolicy is Never", member, withoutRestart);
    }
  };
  const hostPorts = new Set<string>();
  at.each(pod, 'containers', (member) => check(member, hostPorts));
  // Init containers run one after another, so each may use the same host ports.
  at.each(pod, 'initContainers', (member) => check(member, new Set()));
};
