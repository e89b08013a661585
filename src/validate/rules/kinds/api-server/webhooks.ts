import { checkDnsSubdomain, must } from '../../../../kube/index.ts';
import { listOf, textsOf } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  checkAbsolutePath,
  domainOf,
  exactlyOne,
  fields,
  gated,
  list,
  oneOf,
  optional,
  portNumber,
  range,
  required,
  serviceName,
  text,
  unique,
  type Fields,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';
import {
  failurePolicy,
  matchConditions,
  MATCHING,
  REQUEST_RULE,
  UNRESERVED_NAME,
} from './admission-matching.ts';

/** The URL stays out of the message, since it may hold a password or token. */
const url: Rule = (value, at) => {
  if (
    typeof value !== 'string' ||
    /^https:\/\/(?=[^/?#])(\[[^\]]*\]|[^/?#@:\s[]*)(:\d*)?(\/[^?#]*)?\??#?$/i.test(value)
  ) {
    return;
  }
  at.fail('invalid', 'url must be https://HOST[:PORT][/PATH], with no user, query or fragment');
};

const servicePath = text(
  checkAbsolutePath,
  must(
    'consist of lower-case DNS names between single "/"',
    (path) =>
      path === '/' ||
      path
        .slice(1)
        .replace(/\/$/, '')
        .split('/')
        .every((step) => checkDnsSubdomain(step) === undefined),
  ),
);

export const SERVICE_REFERENCE: Fields = {
  name: required(),
  namespace: required(),
  port: portNumber,
};

const knownReviewVersion: Rule = (versions, at) => {
  if (!listOf(versions).some((version) => version === 'v1' || version === 'v1beta1')) {
    at.fail('invalid', `${at.field} must include v1 or v1beta1`);
  }
};

export const clientConfig = required(
  fields(
    { url, service: fields({ ...SERVICE_REFERENCE, path: optional(servicePath) }) },
    exactlyOne(['url', 'service']),
  ),
);

export const reviewVersions = required(list(serviceName, unique(), knownReviewVersion));

const REVIEW =
  /^((token|selfsubject)reviews\.authentication|((local|self)?subjectaccess|selfsubjectrules)reviews\.authorization)\.k8s\.io$/;

const namesNoReview: Relation = ({ apiGroups, resources }, at) => {
  if (listOf(resources).includes('*')) return;
  const names = textsOf(apiGroups).flatMap((group) =>
    textsOf(resources).map((one) => `${one}.${group}`),
  );
  for (const name of new Set(names.filter((one) => REVIEW.test(one)))) {
    at.warn('doubtful', `${name} are never sent to a webhook`, 'resources');
  }
};

const webhook = fields({
  ...MATCHING,
  name: required(text(domainOf(3))),
  clientConfig,
  rules: list(
    fields(REQUEST_RULE, gated('ExcludeAdmissionWebhookVirtualResources', namesNoReview)),
  ),
  matchConditions,
  failurePolicy,
  sideEffects: required(oneOf('None', 'NoneOnDryRun')),
  timeoutSeconds: range(1, 30),
  admissionReviewVersions: reviewVersions,
  reinvocationPolicy: oneOf('Never', 'IfNeeded'),
});

const configuration = kind({ ...UNRESERVED_NAME, webhooks: list(webhook, unique('name')) });

export const WEBHOOKS: Kinds = {
  ValidatingWebhookConfiguration: configuration,
  MutatingWebhookConfiguration: configuration,
};
