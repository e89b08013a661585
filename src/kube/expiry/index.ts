export { checkDueAtOnce, missedDeadline } from './due-at-once.ts';
export { describeDuration, parseDuration } from './duration.ts';
export {
  endOfLife,
  EXPIRES_AT,
  expiryOf,
  hasTtl,
  isExempt,
  KEEP,
  propagationPolicyOf,
  startOf,
  STARTS_AT,
  withDeadline,
  withoutTtl,
  type Deadline,
} from './expiry.ts';
export {
  isLabelledCopy,
  isReplica,
  PROPAGATION_LABEL,
  REPLICATED_BY,
  REPLICATED_FROM,
} from './replica.ts';
export { formatLabelTime, formatTimestamp, parseLabelTime, parseTimestamp } from './timestamp.ts';
export {
  JANITOR_EXPIRES,
  JANITOR_TTL,
  parseJanitorTtl,
  parseKyvernoTtl,
  TTL_LABEL,
} from './ttl.ts';
