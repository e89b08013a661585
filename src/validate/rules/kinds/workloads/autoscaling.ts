import { must } from '../../../../kube/index.ts';
import { mapsOf, type ValueMap } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  alike,
  atLeastOne,
  containerResourceName,
  dnsLabel,
  exactlyOne,
  fields,
  forbidden,
  gated,
  isNot,
  list,
  nonEmpty,
  nonNegative,
  nonNegativeAmount,
  notAbove,
  oneOf,
  pathSegment,
  positive,
  positiveAmount,
  range,
  required,
  since,
  text,
  variants,
  when,
  type Fields,
  type Relation,
} from '../../vocabulary/index.ts';

const OBJECT_REFERENCE: Fields = {
  apiVersion: since(34, text(must('have at most one "/"', /^[^/]*(\/[^/]*)?$/))),
  kind: required(pathSegment),
  name: required(pathSegment),
};

const namesGroup = when(isNot('kind', 'ReplicationController'), {
  apiVersion: required(text(must('be a group and a version, such as "apps/v1"', /^[^/]+\//))),
});

/** A metric's target, with the rule for which of its values may be given. */
function target(values: Relation): Fields[string] {
  const type = required(oneOf('Utilization', 'Value', 'AverageValue'));
  return required(
    fields(
      { type, value: positiveAmount, averageValue: positiveAmount, averageUtilization: positive },
      values,
    ),
  );
}

const metric = required(fields({ name: required(pathSegment) }));
const usage = target(exactlyOne(['averageUtilization', 'averageValue']));

const sources: Fields = {
  resource: fields({ name: required(), target: usage }),
  containerResource: fields({
    name: required(containerResourceName),
    container: required(dnsLabel),
    target: usage,
  }),
  pods: fields({ metric, target: target(fields({ averageValue: required() })) }),
  object: fields({
    metric,
    describedObject: required(fields(OBJECT_REFERENCE)),
    target: target(atLeastOne(['value', 'averageValue'])),
  }),
  external: fields({ metric, target: target(exactlyOne(['value', 'averageValue'])) }),
};

const only = (source: string): Fields => ({
  ...alike(Object.keys(sources), forbidden()),
  [source]: required(),
});

const metricSpec = fields(
  sources,
  variants('type', {
    Resource: only('resource'),
    ContainerResource: only('containerResource'),
    Pods: only('pods'),
    Object: only('object'),
    External: only('external'),
  }),
);

const scalingRules = fields({
  stabilizationWindowSeconds: range(0, 3600),
  tolerance: gated('HPAConfigurableTolerance', nonNegativeAmount),
  selectPolicy: oneOf('Max', 'Min', 'Disabled'),
  policies: nonEmpty(
    list(
      fields({
        type: required(oneOf('Pods', 'Percent')),
        value: required(positive),
        periodSeconds: required(range(1, 1800)),
      }),
    ),
  ),
});

/** With no pods left to measure, only a metric of something else can start the first one. */
const wakesFromZero: Relation = ({ minReplicas, metrics }, at) => {
  const isOutside = ({ type }: ValueMap): boolean => type === 'Object' || type === 'External';
  if (minReplicas !== 0 || mapsOf(metrics).some(isOutside)) return;
  at.fail('forbidden', 'minReplicas: 0 needs a metric of type Object or External', 'metrics');
};

/** For v1 and v2: each has only some of these fields. */
const spec = fields(
  {
    scaleTargetRef: required(fields(OBJECT_REFERENCE, since(34, namesGroup))),
    minReplicas: gated('HPAScaleToZero', nonNegative, positive),
    maxReplicas: required(positive),
    targetCPUUtilizationPercentage: positive,
    metrics: list(metricSpec),
    behavior: fields({ scaleUp: scalingRules, scaleDown: scalingRules }),
  },
  gated('HPAScaleToZero', wakesFromZero),
  notAbove('minReplicas', 'maxReplicas'),
);

export const AUTOSCALING: Kinds = { HorizontalPodAutoscaler: kind({ spec: required(spec) }) };
