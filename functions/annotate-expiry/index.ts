import { defineFunction } from '../../src/krm/index.ts';
import { options } from './options.ts';
import { annotate } from './run.ts';

export const annotateExpiry = defineFunction({
  name: 'annotate-expiry',
  summary: 'Gives resources a time to live, and finds those that have expired.',
  description: `\
Use it to make temporary objects, such as a preview's Namespace, expire. It checks the time to live
(TTL) of each resource, and writes the deadline to the annotation \`preapply.dev/expires-at\`. In the
cluster, Kyverno's cleanup controller, kube-janitor or \`preapply live sweep\` does the deleting.

A TTL is Kyverno's label \`cleanup.kyverno.io/ttl\`, or kube-janitor's annotation \`janitor/ttl\` or
\`janitor/expires\`. The earliest one counts, and the deadline is written in RFC 3339 form, in UTC and
whole seconds. A value that Kyverno would ignore or misread is an error: Kyverno takes \`1.5d\` for
five days and \`1M\` for one minute. The function keeps no state, so any later run notices a deadline
that has passed.

With \`ttl=3d\` it gives that label to each resource that has no TTL yet. It refuses a TTL that would
already have run out. If you change \`ttl\` later, it reports each label that differs, and replaces
those only with \`overwrite=true\`.

A duration counts from when the object was first created in the cluster, or from the annotation
\`preapply.dev/ttl-starts-at\`, which only preapply reads. A manifest in git has no creation time, so
its deadline is unknown. \`pin=true\` fixes that by turning the duration into a date, which you then
commit. The duration is kept in \`preapply.dev/pinned-from\` (or \`pinned-from-default\`, if it came
from \`ttl\`), so that \`renew=true\` can count it again from now. Use \`renew\` only with \`eval\`, because
in a Kptfile it would change the files on every render.

Some resources are protected. \`ttl\` does not label them, and \`onExpired=remove\` leaves them in place:

- a resource with the annotation \`preapply.dev/keep: "true"\`;
- storage, CRDs and system namespaces, unless \`includeKinds\` names the kind;
- a Namespace, CRD or owner whose deletion would also delete one of those, or a resource whose TTL
  ends later or never.

If a resource got its label from \`ttl\`, and later gains the \`keep\` annotation or comes to hold
something that must never be deleted, the label is taken off again. When \`preapply\` runs the function
on a subpackage or subfolder, it also counts what the rest of the package puts into a Namespace.

kpt does not show a function the resources that a step's selectors leave out, so with such selectors
every Namespace counts as protected. Use the keys \`kinds\` and \`selector\` instead.

The function never changes Kptfiles, ResourceGroups, its own config, pod templates or selectors. Run
it before replicate-configmaps, so that copies are removed in the same render as their original.`,
  example: { ttl: '3d', pin: 'true', warnWithin: '1d' },
  options,
  codes: {
    'invalid-ttl':
      'Its controller would ignore or misread the TTL, or it is not a valid label value.',
    'invalid-start': 'The time that a duration counts from is not in RFC 3339 form.',
    'invalid-metadata': 'The labels or annotations to be edited are not a map.',
    'invalid-propagation-policy': 'Kyverno would ignore the policy and use the default.',
    'misplaced-ttl': 'A label is written as an annotation, or the reverse, and has no effect.',
    'due-at-once': '`ttl` would give a resource a deadline that has already passed.',
    'ttl-kept':
      'A label differs from `ttl` and was kept. This is a warning if an earlier `ttl` was pinned there.',
    'ttl-withdrawn': 'A resource has become protected, and loses the label that `ttl` gave it.',
    'zero-ttl': 'The resource is due as soon as it is created.',
    'exempt-with-ttl':
      'A resource that is marked `keep` has a TTL, which a controller would still act on.',
    'not-renewed':
      'A date cannot be renewed, because it was not pinned from a duration and `ttl` is not set.',
    'unexpired-dependants':
      'A Namespace, CRD or owner has a TTL and holds something protected, or was removed while other resources need it.',
    expired: 'The deadline has passed. This is an error with `onExpired=error`.',
    'expires-soon': 'The deadline is within `warnWithin`.',
    removed: 'An expired resource was removed from the files.',
    expires: 'This gives a deadline, and the time that it counts from.',
    'starts-at-apply': 'A duration has nothing to count from until the resource is created.',
    protected: '`ttl` did not label a resource, because it is protected or is a copy.',
    summary: 'This gives the time of the run, and how many resources have a TTL or have expired.',
  },
  run: annotate,
});
