// Dynamic resource allocation: classes of devices, and claims for them.
import {
  checkDnsSubdomain,
  checkQualifiedName,
  must,
  type NameCheck,
} from '../../../../kube/index.ts';
import { mapsOf, textOf } from '../../../../value/index.ts';
import { annotations, kind, type Kinds } from '../../metadata.ts';
import { csiDriverName } from '../../pod/storage-drivers.ts';
import {
  alike,
  anyCase,
  anyMap,
  atLeastOne,
  dnsLabel,
  dnsSubdomain,
  exactlyOne,
  fields,
  forbidden,
  gated,
  isExtended,
  isFilled,
  labels,
  labelValue,
  list,
  maxItems,
  nonNegative,
  optional,
  qualifiedName,
  required,
  since,
  text,
  unique,
  variants,
  type Fields,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';
import { sliceSpec, taintEffect, taintRuleSpec } from './pools.ts';

const MAX_ITEMS = 32;

const selectors = list(
  fields({ cel: required(fields({ expression: required() })) }),
  maxItems(MAX_ITEMS),
);
const opaque = required(fields({ driver: required(csiDriverName), parameters: required(anyMap) }));

const toleration = fields(
  { key: optional(qualifiedName), effect: optional(taintEffect) },
  variants(
    'operator',
    { Equal: { value: labelValue }, Exists: { value: optional(forbidden()) } },
    'Equal',
  ),
);

const DEVICES: Fields = {
  deviceClassName: required(dnsSubdomain),
  selectors,
  tolerations: gated('DRADeviceTaints', list(toleration, maxItems(16))),
};
const allocation = variants(
  'allocationMode',
  { ExactCount: { count: nonNegative }, All: { count: optional(forbidden()) } },
  'ExactCount',
);

const request = fields(
  {
    name: required(dnsLabel),
    exactly: fields(DEVICES, allocation),
    firstAvailable: list(
      fields({ name: required(dnsLabel), ...DEVICES }, allocation),
      unique('name'),
      maxItems(8),
    ),
  },
  exactlyOne(['exactly', 'firstAvailable'], isFilled),
);

const requestsExist: Relation = (devices, at) => {
  const names = new Set(
    mapsOf(devices.requests).flatMap(({ name, firstAvailable }) => [
      textOf(name),
      ...mapsOf(firstAvailable).map((option) => `${textOf(name)}/${textOf(option.name)}`),
    ]),
  );
  const known = text(must("name one of the claim's requests", (name) => names.has(name)));
  for (const key of ['constraints', 'config']) {
    at.each(devices, key, fields({ requests: list(known, unique()) }));
  }
};

/** Before 1.37 the domain may have capitals. */
const attribute = since(
  37,
  attributeName(checkDnsSubdomain),
  attributeName(anyCase(checkDnsSubdomain)),
);

function attributeName(checkDomain: NameCheck): Rule {
  return text(
    must('be a domain and an identifier, such as "example.com/model"', (name) => {
      const [domain = '', identifier = '', ...more] = name.split('/');
      // The server does not look at a name with more parts.
      return (
        more.length > 0 ||
        (checkDomain(domain) === undefined && /^[_a-zA-Z]\w{0,31}$/.test(identifier))
      );
    }),
  );
}

const eitherAttribute = fields(
  alike(['matchAttribute', 'distinctAttribute'], attribute),
  atLeastOne(['matchAttribute', 'distinctAttribute']),
);

/** 1.34 takes `distinctAttribute` even while its feature gate is off. */
const constraint = gated(
  'DRAConsumableCapacity',
  eitherAttribute,
  since(35, fields({ matchAttribute: required(attribute) }), eitherAttribute),
);

const extendedResourceName = text(
  checkQualifiedName,
  must(
    'have a domain outside kubernetes.io, as in "example.com/gpu"',
    (name) => isExtended(name) && !name.startsWith('requests.'),
  ),
);

const claimSpec = fields({
  devices: fields(
    {
      requests: list(request, unique('name'), maxItems(MAX_ITEMS)),
      constraints: list(constraint, maxItems(MAX_ITEMS)),
      config: list(fields({ opaque }), maxItems(MAX_ITEMS)),
    },
    requestsExist,
  ),
});

/** The versions before v1beta2, which are off by default, have another shape. */
const inV1 =
  (rule: Rule): Rule =>
  (value, at) => {
    if (['v1', 'v1beta2'].includes(at.resource.version)) rule(value, at);
  };

export const DEVICE_ALLOCATION: Kinds = {
  DeviceClass: kind({
    spec: fields({
      selectors,
      config: list(fields({ opaque }), maxItems(MAX_ITEMS)),
      extendedResourceName: gated('DRAExtendedResource', extendedResourceName),
    }),
  }),
  DeviceTaintRule: kind({ spec: required(taintRuleSpec) }),
  ResourceSlice: kind({ spec: required(inV1(sliceSpec)) }),
  ResourceClaim: kind({ spec: inV1(claimSpec) }),
  ResourceClaimTemplate: kind({
    spec: fields({ metadata: fields({ labels, annotations }), spec: inV1(claimSpec) }),
  }),
};
