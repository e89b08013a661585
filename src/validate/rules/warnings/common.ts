// The warnings that several kinds share.
import { textOf } from '../../../value/index.ts';
import {
  amountOf,
  checkCanonical,
  checkCidr,
  checkIp,
  checkNoHostBits,
  checkUnambiguous,
  entries,
  fields,
  list,
  optional,
  preferably,
  show,
  since,
  type Fields,
  type Rule,
} from '../vocabulary/index.ts';

export const deprecated =
  (advice: string): Rule =>
  (_, at) =>
    at.warn('deprecated', `${at.field} ${advice}`);

export const ignored = (reason: string): Rule =>
  optional((_, at) => at.warn('doubtful', `${at.field} is ignored ${reason}`));

/** The labels of nodes that others have replaced. */
export const NODE_LABELS = new Map([
  ['beta.kubernetes.io/arch', 'kubernetes.io/arch'],
  ['beta.kubernetes.io/os', 'kubernetes.io/os'],
  ['beta.kubernetes.io/instance-type', 'node.kubernetes.io/instance-type'],
  ['failure-domain.beta.kubernetes.io/region', 'topology.kubernetes.io/region'],
  ['failure-domain.beta.kubernetes.io/zone', 'topology.kubernetes.io/zone'],
  ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane'],
]);

export const nodeLabel: Rule = (key, at) => {
  const successor = NODE_LABELS.get(textOf(key));
  if (key === 'node-role.kubernetes.io/master' && at.minor < 31) return;
  if (successor) {
    at.warn('deprecated', `the node label ${textOf(key)} is deprecated; use ${successor}`);
  }
};

export const nodeLabels = entries(nodeLabel);
export const nodeRequirements = list(fields({ key: nodeLabel }));
export const requiredNodes = fields({
  nodeSelectorTerms: list(fields({ matchExpressions: nodeRequirements })),
});

/** Mostly `m`, which is milli, where `M` or `Mi` was meant. */
export const wholeBytes: Rule = (value, at) => {
  if (amountOf(value)?.isInteger !== false) return;
  const advice = textOf(value).endsWith('m')
    ? '; "m" means thousandths, so did you mean "M" or "Mi"?'
    : '';
  at.warn('doubtful', `${show(value)} is no whole number of bytes${advice}`);
};

const storage = fields({ storage: wholeBytes });
export const claimSpec = fields({ resources: fields({ requests: storage, limits: storage }) });

/** An address or block that programs may read differently, or rewrite. */
export const standardIp = since(33, preferably(checkUnambiguous, checkCanonical));
export const standardCidr = since(
  33,
  preferably(checkUnambiguous, checkNoHostBits, checkCanonical),
);

/** Before 1.33 the server warns only of those in a Service, and by other rules. */
export const serviceIp = since(
  33,
  standardIp,
  preferably(checkIp, checkUnambiguous, checkCanonical),
);
export const serviceCidr = since(
  33,
  standardCidr,
  preferably(checkCidr, checkUnambiguous, checkCanonical),
);

const gone = (minor: number): Rule =>
  deprecated(`has not worked since Kubernetes 1.${minor}; use a CSI driver`);

/** The storage drivers that Kubernetes once had built in. */
export const REMOVED_DRIVERS: Fields = {
  photonPersistentDisk: gone(16),
  scaleIO: gone(22),
  storageos: gone(25),
  glusterfs: gone(26),
  cephfs: gone(31),
  rbd: gone(31),
};
export const REMOVED_POD_DRIVERS: Fields = {
  ...REMOVED_DRIVERS,
  flocker: gone(25),
  quobyte: gone(25),
};

export const annotated = (rules: Fields): Fields => ({
  metadata: fields({ annotations: fields(rules) }),
});
