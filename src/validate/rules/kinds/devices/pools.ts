// Dynamic resource allocation: the devices that drivers publish, and their taints.
import { checkDnsSubdomain, must } from '../../../../kube/index.ts';
import { csiDriverName } from '../../pod/storage-drivers.ts';
import {
  alike,
  all,
  atMostOne,
  condition,
  dnsLabel,
  dnsSubdomain,
  exactlyOne,
  fields,
  forbidden,
  gated,
  isFilled,
  isNot,
  labelValue,
  list,
  maxBytes,
  maxItems,
  nodeSelector,
  nonNegative,
  oneOf,
  positive,
  qualifiedName,
  required,
  since,
  text,
  unique,
  when,
  type Rule,
} from '../../vocabulary/index.ts';

export const taintEffect = oneOf('None', 'NoSchedule', 'NoExecute');
const taint = fields({
  key: required(qualifiedName),
  value: labelValue,
  effect: required(taintEffect),
});

const poolName = text(
  maxBytes(253),
  must('be lower-case DNS names joined by "/"', (name) =>
    name.split('/').every((part) => checkDnsSubdomain(part) === undefined),
  ),
);

const NODE_CHOICES = ['nodeName', 'nodeSelector', 'allNodes'];

const trueOrUnset: Rule = (value, at) => {
  if (value === false) at.fail('invalid', `${at.field} must be true or left out`);
};

const BINDING_CONDITIONS = ['bindingConditions', 'bindingFailureConditions'];
const waitsToBind = condition('the device has binding conditions', (map) =>
  BINDING_CONDITIONS.some((key) => isFilled(map[key])),
);

const device = fields(
  {
    name: required(dnsLabel),
    taints: since(35, gated('DRADeviceTaints', list(taint, maxItems(16)))),
    consumesCounters: gated(
      'DRAPartitionableDevices',
      list(fields({ counterSet: required(dnsLabel), counters: required() })),
    ),
  },
  gated(
    'DRADeviceBindingConditions',
    when(waitsToBind, alike(BINDING_CONDITIONS, required(list(qualifiedName, maxItems(4))))),
  ),
);

export const sliceSpec = fields(
  {
    driver: required(csiDriverName),
    pool: required(
      fields({
        name: required(poolName),
        generation: nonNegative,
        resourceSliceCount: required(positive),
      }),
    ),
    nodeName: dnsSubdomain,
    nodeSelector: all(nodeSelector, fields({ nodeSelectorTerms: maxItems(1) })),
    allNodes: trueOrUnset,
    perDeviceNodeSelection: gated('DRAPartitionableDevices', trueOrUnset),
    sharedCounters: gated(
      'DRAPartitionableDevices',
      list(fields({ name: required(dnsLabel), counters: required() })),
    ),
    devices: list(device, unique('name'), maxItems(128)),
  },
  gated(
    'DRAPartitionableDevices',
    exactlyOne([...NODE_CHOICES, 'perDeviceNodeSelection'], isFilled),
    exactlyOne(NODE_CHOICES, isFilled),
  ),
  gated('DRAPartitionableDevices', atMostOne(['devices', 'sharedCounters'], isFilled)),
  gated(
    'DRAPartitionableDevices',
    when(isNot('perDeviceNodeSelection', true), {
      devices: list(fields(alike(NODE_CHOICES, forbidden()))),
    }),
  ),
);

export const taintRuleSpec = fields({
  deviceSelector: fields({ driver: csiDriverName, pool: poolName, device: dnsLabel }),
  taint: required(taint),
});
