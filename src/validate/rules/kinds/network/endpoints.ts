import { parseIp } from '../../../../go/index.ts';
import { must } from '../../../../kube/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  all,
  atLeastOne,
  checkCanonical,
  dnsLabel,
  dnsSubdomain,
  domainOf,
  endpointIp,
  fields,
  gated,
  isFilled,
  labelValue,
  list,
  maxItems,
  optional,
  protocol,
  qualifiedName,
  required,
  rooted,
  show,
  since,
  text,
  unique,
  variants,
  type Fields,
  type Rule,
} from '../../vocabulary/index.ts';
import { namedIfSeveral, PORT } from './service.ts';

const addresses = list(
  fields({ ip: required(endpointIp), hostname: optional(dnsLabel), nodeName: dnsSubdomain }),
);

const subset = fields(
  { addresses, notReadyAddresses: addresses, ports: list(fields(PORT), namedIfSeveral) },
  atLeastOne(['addresses', 'notReadyAddresses'], isFilled),
);

const hints = (name: Fields[string]): Rule => list(fields({ name }), unique('name'), maxItems(8));

const endpoint = fields({
  addresses: required(maxItems(100)),
  hostname: dnsLabel,
  nodeName: dnsSubdomain,
  hints: fields({
    forZones: hints(labelValue),
    forNodes: gated('PreferSameTrafficDistribution', hints(required(dnsSubdomain))),
  }),
});

const addressed = (address: Rule): Fields => ({
  endpoints: list(fields({ addresses: list(address) })),
});

function ofFamily(family: string, ...rules: Rule[]): Fields {
  const inFamily = must(
    `be an ${family} address`,
    (address) => (parseIp(address)?.family ?? family) === family,
  );
  return addressed(all(endpointIp, text(inFamily), ...rules));
}

export const ENDPOINTS: Kinds = {
  Endpoints: kind({ subsets: list(subset) }),
  EndpointSlice: kind(
    {
      endpoints: list(endpoint, maxItems(1000)),
      ports: list(
        fields({ name: optional(dnsLabel), protocol, appProtocol: qualifiedName }),
        unique(({ name }) => `the name ${show(name)}`),
      ),
    },
    variants('addressType', {
      IPv4: ofFamily('IPv4'),
      IPv6: ofFamily('IPv6', since(33, text(checkCanonical))),
      FQDN: addressed(text(rooted(domainOf(2)))),
    }),
  ),
};
