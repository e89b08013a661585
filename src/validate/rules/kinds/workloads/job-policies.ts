// When a Job counts as failed, and when as succeeded.
import { child, listOf, mapOf, numberOf } from '../../../../value/index.ts';
import { containersOf } from '../../pod/security.ts';
import {
  atLeastOne,
  exactlyOne,
  fields,
  has,
  isFilled,
  isSet,
  list,
  maxItems,
  oneOf,
  optional,
  qualifiedName,
  range,
  required,
  show,
  unique,
  variants,
  when,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';

const MAX_RULES = 20;

const rising: Rule = (codes, at) => {
  const numbers = listOf(codes).map((code) => numberOf(code ?? 0) ?? NaN);
  if (numbers.some((code, index) => code < (numbers[index - 1] ?? code))) {
    at.fail('invalid', 'values must be in rising order');
  }
};

const notSuccess: Rule = (code, at) => {
  if ((code ?? 0) === 0) at.fail('invalid', 'exit code 0 is not a failure');
};

const failureRule = fields(
  {
    action: required(oneOf('FailJob', 'FailIndex', 'Ignore', 'Count')),
    onExitCodes: fields(
      { values: required(unique(), rising, maxItems(255)) },
      variants('operator', { In: { values: list(notSuccess) }, NotIn: {} }),
    ),
    onPodConditions: list(
      fields({
        type: required(qualifiedName),
        status: optional(oneOf('True', 'False', 'Unknown')),
      }),
      maxItems(MAX_RULES),
    ),
  },
  exactlyOne(['onExitCodes', 'onPodConditions'], isFilled),
);

const failureRulesFitJob: Relation = (job, at) => {
  const names = new Set(containersOf(mapOf(child(job.template, 'spec'))).map(({ name }) => name));
  const checkRule: Relation = ({ action, onExitCodes }) => {
    if (action === 'FailIndex' && !isSet(job.backoffLimitPerIndex)) {
      at.fail('invalid', '"FailIndex" needs backoffLimitPerIndex', 'action');
    }
    const name = child(onExitCodes, 'containerName');
    if (typeof name !== 'string' || names.has(name)) return;
    at.fail(
      'not-found',
      `the pod has no container named ${show(name)}`,
      'onExitCodes',
      'containerName',
    );
  };
  at.visit('podFailurePolicy', mapOf(job.podFailurePolicy), (policy) =>
    at.each(policy, 'rules', checkRule),
  );
};

export const podFailurePolicy: Relation = fields(
  { podFailurePolicy: fields({ rules: list(failureRule, maxItems(MAX_RULES)) }) },
  (job, at) => {
    if (isSet(job.podFailurePolicy)) failureRulesFitJob(job, at);
  },
  when(has('podFailurePolicy'), {
    podReplacementPolicy: oneOf('Failed'),
    template: fields({ spec: fields({ restartPolicy: optional(oneOf('Never')) }) }),
  }),
);

/**
 * How many indexes a text such as "1,3-5" names. Undefined unless they rise and stay below `limit`.
 */
function countIndexes(written: string, limit: number): number | undefined {
  let [count, previous] = [0, -1];
  for (const interval of written === '' ? [] : written.split(',')) {
    const [, from, to] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(interval) ?? [];
    const [first, last] = [Number(from), Number(to ?? from)];
    if (!(previous < first && (to === undefined || first < last) && last < limit)) return undefined;
    [count, previous] = [count + last - first + 1, last];
  }
  return count;
}

export function successPolicy(completions: number): Rule {
  const withinCompletions: Relation = ({ succeededIndexes: indexes, succeededCount }, at) => {
    const available =
      typeof indexes === 'string' ? countIndexes(indexes, completions) : completions;
    if (available === undefined) {
      at.fail(
        'invalid',
        `${show(indexes)} must list rising indexes and ranges below ${completions}, as in "0,2-3"`,
        'succeededIndexes',
      );
    } else if (isSet(succeededCount)) {
      at.visit('succeededCount', succeededCount, range(0, available));
    }
  };
  const rule = fields({}, atLeastOne(['succeededIndexes', 'succeededCount']), withinCompletions);
  return fields({ rules: required(list(rule, maxItems(MAX_RULES))) });
}
