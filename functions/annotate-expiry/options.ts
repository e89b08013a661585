import {
  configSection,
  error,
  option,
  type ConfigOf,
  type FunctionInput,
  type Result,
} from '../../src/krm/index.ts';
import {
  parseDuration,
  parseKyvernoTtl,
  parseLabelTime,
  parseSelector,
  parseTimestamp,
} from '../../src/kube/index.ts';
import { InputError } from '../../src/value/index.ts';

function readTime(text: string): Date {
  const time = parseTimestamp(text) ?? parseLabelTime(text);
  if (time !== undefined) return new Date(time);
  throw new InputError(`"${text}" must be a time such as 2030-01-31T12:00:00Z or 2030-01-31`);
}

function readTtl(text: string): string {
  const ttl = parseKyvernoTtl(text);
  if (ttl.type === 'invalid') throw new InputError(`"${text}" ${ttl.reason}`);
  return text;
}

function readDuration(text: string): number {
  const length = parseDuration(text);
  if (length !== undefined) return length;
  throw new InputError(`"${text}" must be a duration such as 90m, 36h or 2w`);
}

export const options = {
  now: option.parsed('time', 'Use this as the current time.', readTime),
  ttl: option.parsed(
    'duration or date',
    'Give this TTL to each resource that has none and is not protected.',
    readTtl,
  ),
  kinds: option.list('Give `ttl` only to these kinds. The default is all kinds.', (kind) =>
    kind.toLowerCase(),
  ),
  selector: option.parsed(
    'label selector',
    'Give `ttl` only to resources with these labels, such as `environment=preview`.',
    parseSelector,
  ),
  overwrite: option.flag('Let `ttl` replace a TTL label that has another value.'),
  pin: option.flag('Turn each duration in a TTL label into a fixed date.'),
  renew: option.flag(
    'Count each duration again from now, and pin the new date. No deadline gets earlier.',
  ),
  warnWithin: option.parsed(
    'duration',
    'Warn of deadlines that are at most this far off.',
    readDuration,
  ),
  onExpired: option.choice('Warn of an expired resource, fail, or remove it from the files.', [
    'warn',
    'error',
    'remove',
  ]),
  includeKinds: option.list(
    'Label and remove these protected kinds too, such as PersistentVolumeClaim.',
  ),
  includeCopies: option.flag('Give `ttl` to the copies that replicate-configmaps made, too.'),
  includeLocalConfig: option.flag('Treat `local-config` resources like any other.'),
};

export type Config = ConfigOf<typeof options>;

/** An unset variable in a script leaves a filter empty, which must not give everything a TTL. */
export function checkFilters({ config, configResource }: FunctionInput<Config>): Result[] {
  if (config.ttl === undefined) return [];
  return (['kinds', 'selector'] as const).flatMap((key) => {
    const field = [...configSection(configResource), key];
    if (config[key]?.length || configResource?.get(field) === undefined) return [];
    const message = `${key} is empty; give it a value, or remove it to label everything`;
    return error('invalid-config', message, configResource, field);
  });
}
