import { checkDnsLabel, checkDnsSubdomain, must } from '../../../../kube/index.ts';
import {
  getIn,
  isMap,
  mapOf,
  numberOf,
  type Value,
  type ValueMap,
} from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import { podTemplate } from '../../pod/spec.ts';
import {
  alike,
  all,
  condition,
  domainPrefixedPath,
  fields,
  forbidden,
  gated,
  has,
  is,
  isNot,
  isSet,
  labelSelector,
  maxBytes,
  nonNegative,
  notAbove,
  onCreation,
  oneOf,
  optional,
  range,
  required,
  show,
  text,
  unmetKey,
  when,
  type Cursor,
  type Relation,
} from '../../vocabulary/index.ts';
import { checkSelectsTemplate } from './apps.ts';
import { podFailurePolicy, successPolicy } from './job-policies.ts';
import { checkSchedule, checkTimeZone } from './schedule.ts';

const MANY_INDEXES = 100_000;

const finishes = fields({
  spec: fields({
    restartPolicy: required(
      text(must('be OnFailure or Never for a Job', (policy) => policy !== 'Always')),
    ),
  }),
});

/** In a Job, but not in a CronJob's template, both default to 1 if neither is given. */
function completionsOf(job: ValueMap, at: Cursor): Value | undefined {
  return job.completions ?? (at.resource.kind === 'Job' && !isSet(job.parallelism) ? 1 : undefined);
}

const indexes: Relation = (job, at) => {
  const completions = completionsOf(job, at);
  if (completions === undefined) {
    return at.fail('required', 'completions is required', 'completions');
  }
  notAbove('maxFailedIndexes', 'completions')({ ...job, completions }, at);
  if (isSet(job.successPolicy) && at.release.has('JobSuccessPolicy')) {
    at.visit('successPolicy', job.successPolicy, successPolicy(numberOf(completions) ?? Infinity));
  }
};

const tracksManyIndexes = condition(
  `backoffLimitPerIndex is set for over ${MANY_INDEXES} completions`,
  (job) => isSet(job.backoffLimitPerIndex) && (numberOf(job.completions) ?? 0) > MANY_INDEXES,
);

const jobSpec = fields(
  {
    template: required(podTemplate, finishes),
    ...alike(
      [
        'parallelism',
        'completions',
        'activeDeadlineSeconds',
        'backoffLimit',
        'backoffLimitPerIndex',
        'ttlSecondsAfterFinished',
      ],
      nonNegative,
    ),
    maxFailedIndexes: range(0, MANY_INDEXES),
    completionMode: oneOf('NonIndexed', 'Indexed'),
    podReplacementPolicy: oneOf('TerminatingOrFailed', 'Failed'),
    managedBy: gated('JobManagedBy', all(domainPrefixedPath, text(maxBytes(63)))),
  },
  podFailurePolicy,
  when(has('maxFailedIndexes'), { backoffLimitPerIndex: required() }),
  when(is('completionMode', 'Indexed'), { parallelism: range(0, MANY_INDEXES) }, indexes),
  when(isNot('completionMode', 'Indexed'), {
    backoffLimitPerIndex: forbidden(),
    successPolicy: gated('JobSuccessPolicy', forbidden()),
  }),
  when(tracksManyIndexes, {
    parallelism: range(0, 10_000),
    maxFailedIndexes: required(range(0, 10_000)),
  }),
);

/** Stands for the UID that the server will choose. */
const NEW_UID = '00000000-0000-0000-0000-000000000000';

export const GENERATED_SELECTOR = { 'batch.kubernetes.io/controller-uid': NEW_UID };

/** The server labels a Job's pods with its name and new UID, and selects them by that. */
export const generatedLabels = (name: string): ValueMap => ({
  ...GENERATED_SELECTOR,
  'controller-uid': NEW_UID,
  'batch.kubernetes.io/job-name': name,
  'job-name': name,
});

const generatedSelector: Relation = ({ selector, template }, at) => {
  const generated = generatedLabels(at.resource.name);
  const given = mapOf(getIn(template, ['metadata', 'labels']));
  for (const [key, value] of Object.entries(generated)) {
    if (given[key] === undefined || given[key] === value) continue;
    at.fail(
      'invalid',
      `${show(given[key])} differs from the value that the server gives this label`,
      'template',
      'metadata',
      'labels',
      key,
    );
  }
  if (!isMap(selector)) return;
  if (unmetKey(selector, generated) === undefined) {
    checkSelectsTemplate(selector, { metadata: { labels: { ...given, ...generated } } }, at);
  } else {
    at.fail('invalid', 'selector may only test the labels that the server generates', 'selector');
  }
};

const hasOwnSelector = condition(
  'the server does not generate the selector',
  (job, at) => job.manualSelector === true || at.isUpdate,
);

const selectsOwnPods = fields(
  { selector: labelSelector },
  when(isNot('manualSelector', true), {}, onCreation(generatedSelector)),
  when(hasOwnSelector, { selector: required() }, (job, at) =>
    checkSelectsTemplate(mapOf(job.selector), job.template, at),
  ),
);

const nameFitsPods: Relation = ({ spec }, at) => {
  const [job, { name }] = [mapOf(spec), at.resource];
  const completions =
    job.completionMode === 'Indexed' ? (numberOf(completionsOf(job, at)) ?? 0) : 0;
  const hostname = `${name}-${completions - 1}`;
  const problem = completions > 0 && name !== '' ? checkDnsLabel(hostname) : undefined;
  if (problem !== undefined) {
    at.fail(
      'invalid',
      `the pods' host names, up to ${show(hostname)}, ${problem}`,
      'metadata',
      'name',
    );
  } else if (name.length > 63 && job.manualSelector !== true) {
    at.fail(
      'invalid',
      `${show(name)} must be at most 63 characters long, since it becomes a label of the pods`,
      'metadata',
      'name',
    );
  }
};

const inCronJob = fields({
  selector: forbidden('in a CronJob'),
  manualSelector: optional(forbidden('in a CronJob')),
});

const cronJobSpec = fields({
  schedule: required(text(checkSchedule)),
  timeZone: text(checkTimeZone),
  concurrencyPolicy: optional(oneOf('Allow', 'Forbid', 'Replace')),
  ...alike(
    ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'],
    nonNegative,
  ),
  jobTemplate: required(fields({ spec: required(jobSpec, inCronJob) })),
});

const leavesRoomForJobs = must(
  "be at most 52 characters long, to leave room for its Jobs' suffix",
  (name) => name.length <= 52,
);

export const BATCH: Kinds = {
  Job: kind({ spec: required(jobSpec, selectsOwnPods) }, nameFitsPods),
  CronJob: {
    name: (name) => checkDnsSubdomain(name) ?? leavesRoomForJobs(name),
    ...kind({ spec: required(cronJobSpec) }),
  },
};
