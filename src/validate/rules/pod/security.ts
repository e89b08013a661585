// Security contexts, of a pod and of its containers.
import { checkDnsLabel, must } from '../../../kube/index.ts';
import { child, mapsOf, type Value, type ValueMap } from '../../../value/index.ts';
import {
  alike,
  all,
  anyCase,
  checkUnpadded,
  condition,
  descendingPath,
  dnsSubdomain,
  fields,
  forbidden,
  gated,
  is,
  isNot,
  list,
  MAX_INT32,
  maxBytes,
  nonEmpty,
  oneOf,
  optional,
  present,
  range,
  required,
  since,
  text,
  unique,
  variants,
  when,
  type Condition,
  type Fields,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';

const id = range(0, MAX_INT32);

function profile(localhostProfile: Fields[string]): Rule {
  const builtIn = { localhostProfile: forbidden() };
  return fields(
    {},
    variants('type', {
      RuntimeDefault: builtIn,
      Unconfined: builtIn,
      Localhost: { localhostProfile },
    }),
  );
}

const NETBIOS_NAME = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/u;
const WINDOWS_USER = /^(?![. ]+$)[^"/\\:;|=,+*?<>@[\]]{1,104}$/;
const isWindowsDomain = (domain: string): boolean =>
  NETBIOS_NAME.test(domain) ||
  (domain.length < 256 &&
    domain.split('.').every((part) => anyCase(checkDnsLabel)(part) === undefined));

function isWindowsAccount(account: string): boolean {
  const split = account.indexOf('\\');
  const hasDomain = split < 0 || isWindowsDomain(account.slice(0, split));
  return hasDomain && WINDOWS_USER.test(account.slice(split + 1)) && !/\p{Cc}/u.test(account);
}

const shared: Fields = {
  runAsUser: id,
  runAsGroup: id,
  seccompProfile: profile(present(descendingPath)),
  appArmorProfile: profile(required(text(checkUnpadded, maxBytes(4095)))),
  windowsOptions: fields({
    gmsaCredentialSpecName: dnsSubdomain,
    gmsaCredentialSpec: nonEmpty(text(maxBytes(64 * 1024))),
    runAsUserName: text(must('be a Windows account, as USER or DOMAIN\\USER', isWindowsAccount)),
  }),
};

export const containerSecurity = fields(
  { ...shared, procMount: gated('ProcMountType', oneOf('Default', 'Unmasked')) },
  when(is('allowPrivilegeEscalation', false), {
    privileged: optional(forbidden('to true')),
    capabilities: fields({
      add: list(text(must('not be added', (name) => name !== 'CAP_SYS_ADMIN'))),
    }),
  }),
);

const sysctlName = text(
  maxBytes(253),
  must('be lower-case words joined by "." or "/"', (name) =>
    name.split(/[./]/).every((word) => /^[a-z\d]([-_a-z\d]*[a-z\d])?$/.test(word)),
  ),
);

export const podSecurity = fields({
  ...shared,
  fsGroup: id,
  fsGroupChangePolicy: oneOf('OnRootMismatch', 'Always'),
  supplementalGroups: list(id),
  supplementalGroupsPolicy: gated('SupplementalGroupsPolicy', oneOf('Merge', 'Strict')),
  seLinuxChangePolicy: gated(
    'SELinuxChangePolicy',
    gated('SELinuxMount', oneOf('Recursive', 'MountOption'), oneOf('Recursive')),
  ),
  sysctls: list(fields({ name: required(sysctlName) }), unique('name')),
});

function withoutSysctls(namespaced: RegExp): Fields {
  const name = text(
    must(
      'not be set for the whole node',
      (sysctl) => !namespaced.test(sysctl.replaceAll('/', '.')),
    ),
  );
  return { securityContext: fields({ sysctls: list(fields({ name })) }) };
}

function inContainers(rules: Fields): Fields {
  return alike(['containers', 'initContainers'], list(fields(rules)));
}

const unset = (...keys: string[]): Fields => alike(keys, forbidden());
const unsetOrZero = (...keys: string[]): Fields => alike(keys, optional(forbidden()));
const runsOn = (os: string): Condition =>
  condition(`os.name is ${os}`, (pod) => child(pod.os, 'name') === os);
const LINUX_ONLY = unset(
  'appArmorProfile',
  'seLinuxOptions',
  'seccompProfile',
  'runAsUser',
  'runAsGroup',
);
const notForLinux = { securityContext: fields(unset('windowsOptions')) };

const hostProcessOf = ({ securityContext }: ValueMap): Value | undefined =>
  securityContext && child(child(securityContext, 'windowsOptions'), 'hostProcess');

/** A Windows pod runs all of its containers as host processes, or none. */
const hostProcesses: Relation = (pod, at) => {
  const inherited = hostProcessOf(pod);
  const containers = containersOf(pod);
  if (inherited !== true && !containers.some((one) => hostProcessOf(one) === true)) return;
  const settings = containers.map((container) => hostProcessOf(container) ?? inherited);
  if (inherited === false || settings.some((setting) => setting !== true)) {
    at.fail(
      'invalid',
      'hostProcess must be true for the pod and all its containers, or for none',
      'containers',
    );
  }
  if (pod.hostNetwork !== true) {
    at.fail('invalid', 'hostNetwork must be true for hostProcess containers', 'hostNetwork');
  }
};

export function containersOf(pod: ValueMap): ValueMap[] {
  const containers = mapsOf(pod.containers);
  return pod.initContainers ? containers.concat(mapsOf(pod.initContainers)) : containers;
}

const hostNamespaces: Fields = {
  ...unsetOrZero('hostPID', 'hostIPC'),
  hostNetwork: gated('UserNamespacesHostNetworkSupport', all(), optional(forbidden())),
};

/** What a pod's operating system and its use of the node's namespaces rule out. */
export const ISOLATION: Relation[] = [
  when(is('hostPID', true), { shareProcessNamespace: optional(forbidden('to true')) }),
  when(is('hostNetwork', true), withoutSysctls(/^net\./)),
  when(
    is('hostIPC', true),
    withoutSysctls(
      /^(kernel\.(sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|fs\.mqueue\.)/,
    ),
  ),
  gated('UserNamespacesSupport', when(is('hostUsers', false), hostNamespaces)),
  since(34, when(is('hostUsers', false), inContainers(unsetOrZero('volumeDevices')))),
  gated(
    'ProcMountType',
    when(
      isNot('hostUsers', false),
      inContainers({
        securityContext: fields({
          procMount: text(must('not be used', (mode) => mode !== 'Unmasked')),
        }),
      }),
    ),
  ),
  when(runsOn('linux'), { ...notForLinux, ...inContainers(notForLinux) }),
  when(runsOn('windows'), {
    ...unsetOrZero('hostPID', 'hostIPC'),
    ...unset('shareProcessNamespace'),
    hostUsers: gated('UserNamespacesSupport', forbidden()),
    resources: gated('PodLevelResources', forbidden()),
    securityContext: fields({
      ...LINUX_ONLY,
      ...unset('fsGroup', 'fsGroupChangePolicy', 'supplementalGroups'),
      ...unsetOrZero('sysctls'),
      supplementalGroupsPolicy: gated('SupplementalGroupsPolicy', forbidden()),
      seLinuxChangePolicy: gated('SELinuxChangePolicy', forbidden()),
    }),
    ...inContainers({
      securityContext: fields({
        ...LINUX_ONLY,
        ...unset(
          'capabilities',
          'readOnlyRootFilesystem',
          'privileged',
          'allowPrivilegeEscalation',
          'procMount',
        ),
      }),
    }),
  }),
  hostProcesses,
];
