import { contains, parseCidr, parseIp } from '../../../../go/index.ts';
import { checkDnsSubdomain, INGRESS_CLASS, must, type NameCheck } from '../../../../kube/index.ts';
import { child, listOf, textOf } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  alike,
  atLeastOne,
  checkAbsolutePath,
  checkCanonical,
  checkCidr,
  checkIp,
  checkNoHostBits,
  cidr,
  condition,
  dnsLabel,
  dnsSubdomain,
  domainPrefixedPath,
  exactlyOne,
  fields,
  forbidden,
  has,
  isFilled,
  isSet,
  labelSelector,
  list,
  maxBytes,
  maxItems,
  nonEmpty,
  notAbove,
  onCreation,
  oneOf,
  optional,
  pathSegment,
  portName,
  portNumber,
  portNumberOrName,
  protocol,
  relaxedServiceName,
  required,
  show,
  text,
  variants,
  when,
  type Fields,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';

const OBJECT_REFERENCE: Fields = {
  apiGroup: dnsSubdomain,
  kind: required(pathSegment),
  name: required(pathSegment),
};

const backend = fields(
  {
    resource: fields(OBJECT_REFERENCE),
    service: fields({
      name: required(relaxedServiceName),
      port: required(
        fields(
          { name: optional(portName), number: optional(portNumber) },
          exactlyOne(['name', 'number'], isFilled),
        ),
      ),
    }),
  },
  exactlyOne(['service', 'resource']),
);

const checkHost: NameCheck = (host) => {
  const problem = checkDnsSubdomain(host.startsWith('*.') ? `a${host.slice(1)}` : host);
  return problem && `${problem}; a wildcard host begins with "*."`;
};

const normalPath: Fields = {
  path: required(
    text(
      checkAbsolutePath,
      must(
        'not contain "//", "%2F" or a "." or ".." segment',
        (path) => !/\/\/|%2f|\/\.\.?(\/|$)/i.test(path),
      ),
    ),
  ),
};

const httpPath = fields(
  { backend: required(backend) },
  variants('pathType', {
    Exact: normalPath,
    Prefix: normalPath,
    ImplementationSpecific: { path: optional(text(checkAbsolutePath)) },
  }),
);

const ingressSpec = fields(
  {
    ingressClassName: dnsSubdomain,
    defaultBackend: backend,
    rules: list(
      fields({
        host: optional(
          text(
            checkHost,
            must('be a DNS name, not an IP address', (host) => parseIp(host) === undefined),
          ),
        ),
        http: fields({ paths: required(list(httpPath)) }),
      }),
    ),
    tls: list(fields({ hosts: list(text(checkHost)), secretName: optional(dnsSubdomain) })),
  },
  atLeastOne(['rules', 'defaultBackend'], isFilled),
);

const oneIngressClass: Relation = ({ spec }, at) => {
  const [annotated, named] = [
    at.resource.annotations[INGRESS_CLASS],
    child(spec, 'ingressClassName'),
  ];
  if (annotated === undefined || !isSet(named) || annotated === named) return;
  at.fail(
    'invalid',
    `${show(annotated)} must equal ingressClassName, which is ${show(named)}`,
    'metadata',
    'annotations',
    INGRESS_CLASS,
  );
};

const ingressClassSpec = fields({
  controller: required(domainPrefixedPath, text(maxBytes(250))),
  parameters: fields(
    { ...OBJECT_REFERENCE, scope: nonEmpty() },
    variants(
      'scope',
      { Cluster: { namespace: forbidden() }, Namespace: { namespace: required(dnsLabel) } },
      'Cluster',
    ),
  ),
});

const policyPort = fields(
  { protocol, port: portNumberOrName, endPort: portNumber },
  notAbove('port', 'endPort'),
  when(
    condition('port is not a number', ({ port }) => typeof port !== 'number'),
    { endPort: forbidden() },
  ),
);

const exceptionsInside: Relation = (block, at) => {
  const outer = parseCidr(textOf(block.cidr));
  listOf(block.except).forEach((exception, index) => {
    const inner = parseCidr(textOf(exception));
    if (
      outer === undefined ||
      inner === undefined ||
      (contains(outer, inner) && inner.prefix > outer.prefix)
    ) {
      return;
    }
    at.fail(
      'invalid',
      `${show(exception)} must be a smaller block within ${show(block.cidr)}`,
      'except',
      index,
    );
  });
};

const peer = fields(
  {
    podSelector: labelSelector,
    namespaceSelector: labelSelector,
    ipBlock: fields({ cidr: required(cidr), except: list(cidr) }, exceptionsInside),
  },
  atLeastOne(['podSelector', 'namespaceSelector', 'ipBlock']),
  when(has('ipBlock'), alike(['podSelector', 'namespaceSelector'], forbidden())),
);

const networkPolicySpec = fields({
  podSelector: labelSelector,
  ingress: list(fields({ from: list(peer), ports: list(policyPort) })),
  egress: list(fields({ to: list(peer), ports: list(policyPort) })),
  policyTypes: list(oneOf('Ingress', 'Egress'), maxItems(2)),
});

export const onePerFamily: Rule = (blocks, at) => {
  const families = listOf(blocks).flatMap((block) => parseCidr(textOf(block))?.family ?? []);
  if (new Set(families).size < families.length) {
    at.fail('invalid', `${at.field} may have one block of each IP family`);
  }
};

const networkAddress = text(checkCidr, checkCanonical, checkNoHostBits);

const parentRef = fields({
  group: optional(dnsSubdomain),
  resource: required(pathSegment),
  name: required(pathSegment),
  namespace: pathSegment,
});

export const NETWORKING: Kinds = {
  Ingress: kind({ spec: required(ingressSpec) }, onCreation(oneIngressClass)),
  IngressClass: kind({ spec: required(ingressClassSpec) }),
  NetworkPolicy: kind({ spec: networkPolicySpec }),
  ServiceCIDR: kind({
    spec: required(fields({ cidrs: required(list(networkAddress, onePerFamily)) })),
  }),
  IPAddress: {
    name: (name) => checkIp(name) ?? checkCanonical(name),
    ...kind({ spec: required(fields({ parentRef: required(parentRef) })) }),
  },
};
