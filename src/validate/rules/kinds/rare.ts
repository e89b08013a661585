import type { Kinds } from '../metadata.ts';
import { ADMISSION_POLICIES } from './api-server/admission-policies.ts';
import { AGGREGATION } from './api-server/aggregation.ts';
import { CERTIFICATES } from './api-server/certificates.ts';
import { FLOW_CONTROL } from './api-server/flow-control.ts';
import { WEBHOOKS } from './api-server/webhooks.ts';
import { DEVICE_ALLOCATION } from './devices/claims.ts';

export const RARE_KINDS: Kinds = {
  ...ADMISSION_POLICIES,
  ...AGGREGATION,
  ...CERTIFICATES,
  ...DEVICE_ALLOCATION,
  ...FLOW_CONTROL,
  ...WEBHOOKS,
};
