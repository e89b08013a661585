import { mapOf, textOf } from '../../../../value/index.ts';
import { kind, type Kinds } from '../../metadata.ts';
import {
  alike,
  atMostOne,
  checkPathSegment,
  dnsSubdomain,
  fields,
  forbidden,
  isFilled,
  isNot,
  lacks,
  optional,
  range,
  required,
  serviceName,
  show,
  when,
  type Relation,
} from '../../vocabulary/index.ts';
import { SERVICE_REFERENCE } from './webhooks.ts';

const spec = fields(
  {
    group: optional(dnsSubdomain),
    version: required(serviceName),
    groupPriorityMinimum: required(range(1, 20_000)),
    versionPriority: required(range(1, 1000)),
    service: fields(SERVICE_REFERENCE),
  },
  when(isNot('version', 'v1'), { group: required() }),
  when(lacks('service'), alike(['caBundle', 'insecureSkipTLSVerify'], optional(forbidden()))),
  atMostOne(['caBundle', 'insecureSkipTLSVerify'], isFilled),
);

const namedAfterApi: Relation = (apiService, at) => {
  const { version, group } = mapOf(apiService.spec);
  const expected = `${textOf(version)}.${textOf(group)}`;
  if (textOf(version) === '' || at.resource.name === expected) return;
  at.fail(
    'invalid',
    `${show(at.resource.name)} must be the version and the group: ${show(expected)}`,
    'metadata',
    'name',
  );
};

export const AGGREGATION: Kinds = {
  APIService: { name: checkPathSegment, ...kind({ spec: required(spec) }, namedAfterApi) },
};
