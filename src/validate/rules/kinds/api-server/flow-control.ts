import { must } from '../../../../kube/index.ts';
import { numberOf } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  alike,
  atLeastOne,
  checkAbsolutePath,
  dnsLabel,
  dnsSubdomain,
  fields,
  forbidden,
  isFilled,
  isNot,
  list,
  nonNegative,
  oneOf,
  optional,
  range,
  required,
  text,
  variants,
  when,
  wildcardAlone,
  type Fields,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';

const EXEMPT = 'exempt';
const MAX_HASH_BITS = 60;
const QUEUING_DEFAULTS = { queues: 64, handSize: 8 };

const orWildcard =
  (rule: Rule): Rule =>
  (value, at) => {
    if (value !== '*') rule(value, at);
  };

const verbs = required(
  list(
    oneOf(
      'get',
      'list',
      'watch',
      'create',
      'update',
      'patch',
      'delete',
      'deletecollection',
      'proxy',
      '*',
    ),
    wildcardAlone,
  ),
);

const only = (key: string, rules: Fields): Fields => ({
  ...alike(['user', 'group', 'serviceAccount'], forbidden()),
  [key]: required(fields(rules)),
});

const subject = fields(
  {},
  variants('kind', {
    User: only('user', { name: required() }),
    Group: only('group', { name: required() }),
    ServiceAccount: only('serviceAccount', {
      name: required(orWildcard(dnsSubdomain)),
      namespace: required(dnsLabel),
    }),
  }),
);

const resourceRule = fields(
  {
    verbs,
    apiGroups: required(wildcardAlone),
    resources: required(wildcardAlone),
    namespaces: list(orWildcard(dnsLabel), wildcardAlone),
  },
  when(isNot('clusterScope', true), { namespaces: required() }),
);

const urlPattern = text(
  checkAbsolutePath,
  must(
    'have no space or "//", and "*" only as its last segment',
    (path) => !/ |\/\/|\*./s.test(path) && !/[^/]\*/.test(path),
  ),
);

const flowRule = fields(
  {
    subjects: required(list(subject)),
    resourceRules: list(resourceRule),
    nonResourceRules: list(
      fields({ verbs, nonResourceURLs: required(list(orWildcard(urlPattern), wildcardAlone)) }),
    ),
  },
  atLeastOne(['resourceRules', 'nonResourceRules'], isFilled),
);

const flowSchemaSpec = fields({
  priorityLevelConfiguration: required(fields({ name: required(dnsSubdomain) })),
  matchingPrecedence: optional((precedence, at) =>
    range(at.resource.name === EXEMPT ? 1 : 2, 10_000)(precedence, at),
  ),
  distinguisherMethod: fields({ type: required(oneOf('ByUser', 'ByNamespace')) }),
  rules: list(flowRule),
});

/** Shuffle sharding deals each flow a hand of queues, all from one hash. */
const handCanBeDealt: Relation = (queuing, at) => {
  const queues = numberOf(queuing.queues) || QUEUING_DEFAULTS.queues;
  const handSize = numberOf(queuing.handSize) || QUEUING_DEFAULTS.handSize;
  const largest = Math.min(queues, Math.floor(MAX_HASH_BITS / Math.log2(queues)));
  if (handSize > largest) {
    at.fail(
      'invalid',
      `handSize is ${handSize}, but may be at most ${largest} with ${queues} queues`,
      'handSize',
    );
  }
};

const queuing = fields(
  { queues: range(0, 10_000_000), handSize: nonNegative, queueLengthLimit: nonNegative },
  handCanBeDealt,
);

const SHARES: Fields = { nominalConcurrencyShares: nonNegative, lendablePercent: range(0, 100) };

const limited = fields({
  ...SHARES,
  borrowingLimitPercent: nonNegative,
  limitResponse: required(
    fields(
      {},
      variants('type', { Queue: { queuing: required(queuing) }, Reject: { queuing: forbidden() } }),
    ),
  ),
});

const priorityLevelSpec = fields(
  { limited, exempt: fields(SHARES) },
  variants('type', {
    Limited: { limited: required(), exempt: forbidden() },
    Exempt: { limited: forbidden() },
  }),
  ({ type }, at) => {
    if ((type === 'Exempt') !== (at.resource.name === EXEMPT)) {
      at.fail(
        'invalid',
        `type is Exempt for the level named "${EXEMPT}", and for no other`,
        'type',
      );
    }
  },
);

export const FLOW_CONTROL: Kinds = {
  FlowSchema: kind({ spec: required(flowSchemaSpec) }),
  PriorityLevelConfiguration: kind({ spec: required(priorityLevelSpec) }),
};
