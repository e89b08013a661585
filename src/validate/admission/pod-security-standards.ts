// The controls of the Pod Security Standards, each as it stands at a version of the standards.
import { APPARMOR_PREFIX, POD_SECCOMP, SECCOMP_PREFIX } from '../../kube/index.ts';
import {
  child,
  getIn,
  isList,
  isMap,
  listOf,
  mapOf,
  memoise,
  textAt,
  textOf,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { volumeSourceOf } from '../rules/pod/volumes.ts';
import { isSet, show } from '../rules/vocabulary/index.ts';

export type Level = 'baseline' | 'restricted';

export interface Violation {
  /** Below the Pod or the pod template. */
  readonly field: Path;
  readonly problem: string;
}

/** A value inside a pod, and the path to it. */
interface Part {
  readonly field: Path;
  readonly value: Value;
}

interface Subject {
  readonly pod: Part;
  readonly containers: readonly Part[];
  /** The pod's spec and its containers: all that can have a `securityContext`. */
  readonly owners: readonly Part[];
  /** The minor version of the standards. */
  readonly version: number;
  /** Whether the controls on root and /proc are lifted, since the pod has a user namespace. */
  readonly isRelaxed: boolean;
}

type Control = (subject: Subject) => Violation[];

/**
 * The values at a dotted path below each part. `*` stands for every item or key, and `|` separates
 * choices.
 */
function select(parts: readonly Part[], path: string): readonly Part[] {
  const found: Part[] = [];
  const steps = stepsOf(path);
  const descend = (value: Value, field: Path, depth: number): void => {
    const step = steps[depth];
    if (step === undefined) found.push({ field, value });
    else if (typeof value === 'object') {
      const keys =
        step[0] !== '*' ? step : isList(value) ? [...value.keys()] : Object.keys(mapOf(value));
      keys.forEach((key: string | number) => {
        const inner = child(value, key);
        if (inner !== undefined) descend(inner, field.concat(key), depth + 1);
      });
    }
  };
  parts.forEach(({ value, field }) => descend(value, field, 0));
  return found;
}

const stepsOf = memoise((path: string) => path.split('.').map((step) => step.split('|')));

/** Each part whose value is not allowed. `expectation` follows the value in the message. */
function limit(
  parts: readonly Part[],
  isAllowed: (value: Value) => boolean,
  expectation: string,
): Violation[] {
  return parts
    .filter(({ value }) => !isAllowed(value))
    .map(({ field, value }) => {
      const name = field.findLast((step) => typeof step === 'string');
      return { field, problem: `${name}${isMap(value) ? '' : ` ${show(value)}`} ${expectation}` };
    });
}

const unset = (parts: readonly Part[]): Violation[] =>
  limit(parts, (value) => !value, 'is not allowed');

const among = (parts: readonly Part[], allowed: readonly string[]): Violation[] =>
  limit(
    parts,
    (value) => allowed.includes(textOf(value)),
    `is not allowed: expected ${allowed.join(', ')}`,
  );

/** The names that a version allows, from a map of the versions that added each. */
const byVersion = (additions: Record<number, string>): ((version: number) => string[]) =>
  memoise((version) =>
    Object.entries(additions).flatMap(([since, names]) =>
      Number(since) <= version ? names.split(/\s+/) : [],
    ),
  );

const CAPABILITIES =
  `AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP
  SETGID SETPCAP SETUID SYS_CHROOT`.split(/\s+/);
const seLinuxTypes = byVersion({
  0: 'container_t container_init_t container_kvm_t',
  31: 'container_engine_t',
});
const safeSysctls = byVersion({
  0: `kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_unprivileged_port_start
    net.ipv4.ping_group_range net.ipv4.tcp_syncookies`,
  27: 'net.ipv4.ip_local_reserved_ports',
  29: `net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes
    net.ipv4.tcp_keepalive_time`,
  32: 'net.ipv4.tcp_rmem net.ipv4.tcp_wmem',
  37: 'net.ipv4.tcp_notsent_lowat net.ipv4.tcp_slow_start_after_idle',
});
const RESTRICTED_VOLUMES =
  'configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret'.split(
    ' ',
  );
const PROFILE_TYPES = ['RuntimeDefault', 'Localhost'];

function profileAnnotations({ pod }: Subject, isRelevant: (key: string) => boolean): Violation[] {
  return limit(
    select([pod], 'metadata.annotations.*').filter(({ field }) => isRelevant(String(field.at(-1)))),
    (name) => /^($|(runtime|docker)\/default$|localhost\/)/.test(textOf(name)),
    'is not allowed: expected runtime/default or localhost/PROFILE',
  );
}

const seccompProfiles: Control = (subject) => {
  if (subject.version >= 19) {
    return among(select(subject.owners, 'securityContext.seccompProfile.type'), PROFILE_TYPES);
  }
  const keys = subject.containers.map(({ value }) => SECCOMP_PREFIX + textAt(value, 'name'));
  return profileAnnotations(subject, (key) => key === POD_SECCOMP || keys.includes(key));
};

const procMounts: Control = ({ containers }) =>
  among(select(containers, 'securityContext.procMount'), ['Default']);

const addedCapabilities = ({ containers }: Subject, allowed: readonly string[]): Violation[] =>
  among(select(containers, 'securityContext.capabilities.add.*'), allowed);

/** The controls of both levels. */
const common: Control = (subject) => {
  const { pod, containers, owners, version } = subject;
  const handlers = [
    ...select(containers, 'livenessProbe|readinessProbe|startupProbe'),
    ...select(containers, 'lifecycle.postStart|preStop'),
  ];
  return [
    ...unset(select([pod], 'spec.hostNetwork|hostPID|hostIPC')),
    ...unset(select(containers, 'securityContext.privileged')),
    ...unset(select(containers, 'ports.*.hostPort')),
    ...unset(select(owners, 'securityContext.windowsOptions.hostProcess')),
    ...unset(select(owners, 'securityContext.seLinuxOptions.user|role')),
    ...unset(version >= 34 ? select(handlers, 'httpGet|tcpSocket.host') : []),
    ...among(select(owners, 'securityContext.seLinuxOptions.type'), seLinuxTypes(version)),
    ...among(select(owners, 'securityContext.appArmorProfile.type'), PROFILE_TYPES),
    ...profileAnnotations(subject, (key) => key.startsWith(APPARMOR_PREFIX)),
    ...limit(
      select([pod], 'spec.securityContext.sysctls.*.name'),
      (name) => safeSysctls(version).includes(textOf(name)),
      'is not among the safe sysctls',
    ),
  ];
};

const baseline: Control = (subject) => [
  ...unset(select([subject.pod], 'spec.volumes.*.hostPath')),
  ...addedCapabilities(subject, CAPABILITIES),
  ...seccompProfiles(subject),
  ...(subject.isRelaxed ? [] : procMounts(subject)),
];

/** Each container whose `securityContext` lacks a setting. */
function demand(
  { containers }: Subject,
  setting: Path,
  holds: (value?: Value) => boolean,
  wanted: string,
): Violation[] {
  const path = ['securityContext', ...setting];
  return containers
    .filter(({ value }) => !holds(getIn(value, path)))
    .map(({ field, value }) => ({
      field: [...field, ...path],
      problem: `the container ${show(child(value, 'name'))} needs ${wanted}`,
    }));
}

/** As `demand`, for a setting that the pod can make for all its containers. */
function demandInherited(subject: Subject, setting: string, wanted: string): Violation[] {
  const isInherited = isSet(getIn(subject.pod.value, ['spec', 'securityContext', setting]));
  return isInherited
    ? []
    : demand(subject, [setting], isSet, `${wanted} in its own securityContext or the pod's`);
}

const nonRoot: Control = (subject) => [
  ...limit(select(subject.owners, 'securityContext.runAsNonRoot'), Boolean, 'is not allowed'),
  ...demandInherited(subject, 'runAsNonRoot', 'runAsNonRoot: true'),
  ...limit(
    subject.version >= 23 ? select(subject.owners, 'securityContext.runAsUser') : [],
    Boolean,
    'is not allowed, since that is root',
  ),
];

/** From 1.25 these do not apply to Windows pods. */
const linuxOnly: Control = (subject) => {
  const from = (version: number, violations: Violation[]) =>
    subject.version >= version ? violations : [];
  return [
    ...from(
      8,
      demand(
        subject,
        ['allowPrivilegeEscalation'],
        (value) => value === false,
        'allowPrivilegeEscalation: false',
      ),
    ),
    ...from(
      22,
      demand(
        subject,
        ['capabilities', 'drop'],
        (names) => listOf(names).includes('ALL'),
        'capabilities.drop: [ALL]',
      ),
    ),
    ...addedCapabilities(subject, subject.version >= 22 ? ['NET_BIND_SERVICE'] : CAPABILITIES),
    ...seccompProfiles(subject),
    ...from(
      19,
      demandInherited(
        subject,
        'seccompProfile',
        'a seccompProfile of type RuntimeDefault or Localhost',
      ),
    ),
  ];
};

const restricted: Control = (subject) => {
  const { pod, version, isRelaxed } = subject;
  const sources = select([pod], 'spec.volumes.*').flatMap((volume) => {
    const source = volumeSourceOf(mapOf(volume.value));
    return RESTRICTED_VOLUMES.includes(source) ? [] : select([volume], source);
  });
  const isWindows = version >= 25 && textAt(pod.value, 'spec', 'os', 'name') === 'windows';
  return [
    ...unset(sources),
    ...(isRelaxed ? [] : nonRoot(subject)),
    ...(isWindows ? [] : linuxOnly(subject)),
    ...procMounts(subject),
  ];
};

/** What a stored Pod or pod template breaks at a level and a minor version of the standards. */
export function violationsOf(template: ValueMap, level: Level, version: number): Violation[] {
  const pod = { field: [], value: template };
  const containers = select([pod], 'spec.initContainers|containers|ephemeralContainers.*');
  const subject = {
    pod,
    containers,
    owners: [...select([pod], 'spec'), ...containers],
    version,
    isRelaxed: version >= 35 && getIn(template, ['spec', 'hostUsers']) === false,
  };
  return [...common(subject), ...(level === 'baseline' ? baseline : restricted)(subject)];
}
