import { INGRESS_CLASS, TOPOLOGY_HINTS } from '../../../kube/index.ts';
import { getIn } from '../../../value/index.ts';
import {
  condition,
  fields,
  is,
  isNot,
  isSet,
  list,
  optional,
  since,
  when,
  type Fields,
} from '../vocabulary/index.ts';
import {
  annotated,
  deprecated,
  ignored,
  serviceCidr,
  serviceIp,
  standardCidr,
  standardIp,
} from './common.ts';

const whenHeadless = ignored('for a headless Service');
const headless = fields({
  externalIPs: whenHeadless,
  loadBalancerIP: whenHeadless,
  sessionAffinity: (affinity, at) => whenHeadless(affinity === 'None' ? '' : affinity, at),
});

const usesExternalIps = condition(
  'the Service has a cluster IP',
  ({ type, clusterIP }) => type !== 'ExternalName' && clusterIP !== 'None',
);

const serviceSpec = fields(
  {
    clusterIP: (address, at) => serviceIp(address === 'None' ? '' : address, at),
    loadBalancerIP: serviceIp,
    loadBalancerSourceRanges: list(serviceCidr),
    externalIPs: list(serviceIp),
    trafficDistribution: since(35, (value, at) => {
      if (value === 'PreferClose') {
        at.warn('deprecated', '"PreferClose" is deprecated; use "PreferSameZone"');
      }
    }),
  },
  when(is('type', 'ExternalName'), { externalIPs: ignored('for an ExternalName') }),
  when(isNot('type', 'ExternalName'), { externalName: ignored('unless type is ExternalName') }),
  since(
    36,
    when(usesExternalIps, {
      externalIPs: optional(deprecated('is deprecated, and some clusters do not implement it')),
    }),
  ),
  since(34, when(is('clusterIP', 'None'), {}, headless)),
);

const classAnnotation = fields(
  annotated({ [INGRESS_CLASS]: optional(deprecated('is deprecated; use spec.ingressClassName')) }),
);

const peers = list(fields({ ipBlock: fields({ cidr: standardCidr, except: list(standardCidr) }) }));
const addresses = list(fields({ ip: standardIp }));

export const NETWORK_WARNINGS: Fields = {
  Service: fields({
    spec: serviceSpec,
    ...annotated({
      [TOPOLOGY_HINTS]: deprecated('is deprecated; use service.kubernetes.io/topology-mode'),
    }),
  }),
  Endpoints: fields({
    kind: since(33, (_, at) => at.warn('deprecated', 'Endpoints is deprecated; use EndpointSlice')),
    subsets: list(fields({ addresses, notReadyAddresses: addresses })),
  }),
  EndpointSlice: fields({
    addressType: (type, at) => {
      if (type === 'FQDN') at.warn('deprecated', 'the address type FQDN is deprecated');
    },
    endpoints: list(fields({ addresses: list(standardIp) })),
  }),
  Ingress: (ingress, at) => {
    if (!isSet(getIn(ingress, ['spec', 'ingressClassName']))) classAnnotation(ingress, at);
  },
  NetworkPolicy: fields({
    spec: fields({ ingress: list(fields({ from: peers })), egress: list(fields({ to: peers })) }),
  }),
};
