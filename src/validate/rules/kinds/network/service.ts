import { parseIp } from '../../../../go/index.ts';
import {
  checkDnsLabel,
  checkDnsSubdomain,
  checkServiceName,
  must,
  TOPOLOGY_HINTS,
} from '../../../../kube/index.ts';
import { child, listOf, textOf } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  alike,
  cidr,
  condition,
  dnsLabel,
  endpointIp,
  fields,
  forbidden,
  gated,
  ip,
  isFilled,
  isNot,
  isSet,
  labels,
  list,
  oneOf,
  optional,
  portNumber,
  portNumberOrName,
  protocol,
  qualifiedName,
  range,
  required,
  rooted,
  show,
  text,
  unique,
  variants,
  when,
  type Fields,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';

const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';

export const namedIfSeveral: Rule = (ports, at) => {
  if (listOf(ports).length < 2) return;
  listOf(ports).forEach((port, index) => {
    if (!isFilled(child(port, 'name'))) {
      at.fail('required', 'name is required when there are several ports', index, 'name');
    }
  });
};

export const PORT: Fields = {
  name: optional(dnsLabel),
  port: required(portNumber),
  protocol: optional(protocol),
  appProtocol: qualifiedName,
};

function uniqueByProtocol(key: string): Rule {
  return unique((port) =>
    isFilled(port[key]) ? `${key} ${show(port[key])}/${textOf(port.protocol) || 'TCP'}` : undefined,
  );
}

const ports = list(
  fields({ ...PORT, targetPort: optional(portNumberOrName) }),
  namedIfSeveral,
  unique('name'),
  uniqueByProtocol('port'),
  uniqueByProtocol('nodePort'),
);

const clusterIp: Rule = (address, at) => {
  if (address !== 'None') ip(address, at);
};

const clusterIps: Relation = ({ clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy }, at) => {
  if (clusterIPs === undefined && ipFamilies === undefined) return;
  const listed = listOf(clusterIPs).map(textOf);
  if (listed.length > 0 && listed[0] !== clusterIP) {
    at.fail(
      'invalid',
      `the first of clusterIPs must equal clusterIP, which is ${show(clusterIP)}`,
      'clusterIPs',
    );
  }
  const families = (listed.length > 0 ? listed : [textOf(clusterIP)]).map(
    (address) => parseIp(address)?.family,
  );
  if (listed.length > 1 && (listed.includes('None') || new Set(families).size < listed.length)) {
    at.fail(
      'invalid',
      'clusterIPs must be "None" alone, or at most one address of each family',
      'clusterIPs',
    );
  }
  listOf(ipFamilies).forEach((family, index) => {
    const actual = families[index];
    if (actual !== undefined && actual !== family) {
      at.fail(
        'invalid',
        `${show(family)} must be ${actual}, as the cluster IP is`,
        'ipFamilies',
        index,
      );
    }
  });
  const isDualStack = listed.length > 1 || listOf(ipFamilies).length > 1;
  if (isDualStack && ipFamilyPolicy === 'SingleStack') {
    at.fail(
      'invalid',
      'two IP families need ipFamilyPolicy PreferDualStack or RequireDualStack',
      'ipFamilyPolicy',
    );
  }
};

/** Only a warning, since each cluster sets its own range, and a dry run does not check it. */
const nodePort: Rule = (port, at) => {
  if (typeof port !== 'number' || (port >= 30000 && port <= 32767)) return;
  at.warn('node-port-range', `${port} is outside 30000-32767, the default range of node ports`);
};

const onNodes: Fields = {
  ports: list(fields({ nodePort: optional(nodePort) })),
  clusterIP: text(must('not be used', (address) => address !== 'None')),
};

const type = variants(
  'type',
  {
    ClusterIP: { ports: list(fields({ nodePort: optional(forbidden()) })) },
    NodePort: onNodes,
    LoadBalancer: onNodes,
    ExternalName: {
      externalName: required(text(rooted(checkDnsSubdomain))),
      ...alike(['clusterIP', 'clusterIPs', 'ipFamilies'], optional(forbidden())),
      ipFamilyPolicy: forbidden(),
    },
  },
  'ClusterIP',
);

const needsPorts = condition(
  'the Service is neither headless nor an ExternalName',
  (spec) => spec.clusterIP !== 'None' && spec.type !== 'ExternalName',
);

const isInternal = condition(
  'the Service has no node ports, load balancer or external IPs',
  (spec) => {
    if (spec.type === 'NodePort' || spec.type === 'LoadBalancer') return false;
    return spec.type === 'ExternalName' || !isFilled(spec.externalIPs);
  },
);

const hasNoHealthCheck = condition(
  'the Service is not a LoadBalancer with externalTrafficPolicy Local',
  (spec) => spec.type !== 'LoadBalancer' || spec.externalTrafficPolicy !== 'Local',
);

const paddedCidr: Rule = (block, at) => cidr(typeof block === 'string' ? block.trim() : block, at);

const trafficPolicy = oneOf('Cluster', 'Local');

const spec = fields(
  {
    ports,
    selector: labels,
    clusterIP: optional(clusterIp),
    clusterIPs: list(clusterIp),
    ipFamilies: list(oneOf('IPv4', 'IPv6'), unique()),
    ipFamilyPolicy: oneOf('SingleStack', 'PreferDualStack', 'RequireDualStack'),
    externalIPs: list(endpointIp),
    externalTrafficPolicy: optional(trafficPolicy),
    internalTrafficPolicy: trafficPolicy,
    trafficDistribution: gated(
      'PreferSameTrafficDistribution',
      oneOf('PreferClose', 'PreferSameZone', 'PreferSameNode'),
      gated('ServiceTrafficDistribution', oneOf('PreferClose')),
    ),
    healthCheckNodePort: optional(portNumber),
    loadBalancerClass: qualifiedName,
    loadBalancerSourceRanges: list(paddedCidr),
  },
  type,
  clusterIps,
  variants(
    'sessionAffinity',
    {
      None: {},
      ClientIP: {
        sessionAffinityConfig: fields({ clientIP: fields({ timeoutSeconds: range(1, 86400) }) }),
      },
    },
    'None',
  ),
  when(needsPorts, { ports: required() }),
  when(isInternal, { externalTrafficPolicy: optional(forbidden()) }),
  when(hasNoHealthCheck, { healthCheckNodePort: optional(forbidden()) }),
  when(isNot('type', 'LoadBalancer'), {
    loadBalancerSourceRanges: optional(forbidden()),
    ...alike(['loadBalancerClass', 'allocateLoadBalancerNodePorts'], forbidden()),
  }),
);

const sourceRanges: Rule = (blocks, at) => {
  if (textOf(blocks).trim() === '') return;
  for (const block of textOf(blocks).split(',')) paddedCidr(block, at);
};

const serviceAnnotations: Relation = (service, at) => {
  const {
    [SOURCE_RANGES]: ranges,
    [TOPOLOGY_MODE]: mode,
    [TOPOLOGY_HINTS]: hints,
  } = at.resource.annotations;
  if (isSet(mode) && isSet(hints) && mode !== hints) {
    at.fail(
      'invalid',
      `${show(mode)} must equal ${TOPOLOGY_HINTS}, which is ${show(hints)}`,
      'metadata',
      'annotations',
      TOPOLOGY_MODE,
    );
  }
  if (!isSet(ranges) || isFilled(child(service.spec, 'loadBalancerSourceRanges'))) return;
  const rule =
    child(service.spec, 'type') === 'LoadBalancer'
      ? sourceRanges
      : forbidden('unless type is LoadBalancer');
  at.below(['metadata', 'annotations', SOURCE_RANGES], ranges, rule);
};

export const SERVICE: Kinds = {
  Service: {
    name: checkServiceName,
    gatedName: ['RelaxedServiceNameValidation', checkDnsLabel],
    ...kind({ spec: required(spec) }, serviceAnnotations),
  },
};
