import { resolve } from 'node:path';
import { listNames, placeOf, type Resource, type Result } from '../../krm/index.ts';
import type { Report } from '../../report/index.ts';
import type { Build, CheckedBuild } from '../build.ts';
import type { PathFilter } from '../files/find-files.ts';
import { skippedByRequest } from './strictness.ts';

/** Without what lies in an excluded file, though a build of something else has read it. */
export function withoutExcluded(checked: CheckedBuild, isExcluded: PathFilter): CheckedBuild {
  if (checked.build.name === undefined) return checked;
  const results = checked.results.flatMap((result): Result | [] => {
    const file = result.severity === 'info' ? undefined : placeOf(result).file;
    if (file === undefined || !isExcluded(resolve(file))) return result;
    return result.resource ? skippedByRequest(result.resource, 'its file is excluded') : [];
  });
  return { ...checked, results };
}

/** The results of all builds. A fault that several show is given once, with their names. */
export function reportOf(
  checked: readonly CheckedBuild[],
): Required<Pick<Report, 'results' | 'resources'>> {
  const entries = new Map<string | Result, { result: Result; builds: Set<string> }>();
  const [repeated, shown] = [new Set<Resource | undefined>(), new Set<Resource | undefined>()];
  for (const { build, results } of checked) {
    for (const given of results) {
      const result = given.severity === 'info' ? given : withSource(given, build);
      const isUnique = given.resource && (build.name === undefined || given.severity === 'info');
      const key = isUnique ? given : keyOf(result);
      const entry = entries.get(key) ?? { result, builds: new Set() };
      // If it is an error in any build, it is reported as one.
      if (result.severity === 'error' && entry.result.severity !== 'error') entry.result = result;
      if (build.name !== undefined && given.severity !== 'info') {
        entry.builds.add([build.name, build.variant].join(' ').trim());
      }
      if (entries.has(key)) repeated.add(given.resource);
      entries.set(key, entry);
    }
  }
  const results = [...entries.values()].map(({ result, builds }) => {
    if (result.severity !== 'info') shown.add(result.resource);
    if (builds.size === 0) return result;
    return { ...result, message: `${result.message} (in ${listNames([...builds].sort())})` };
  });
  // A format that lists every resource must not show one as passed because its fault is another's too.
  const resources = checked
    .flatMap((one) => one.resources)
    .filter((one) => !repeated.has(one) || shown.has(one));
  return { results, resources };
}

/** What identifies a fault across builds. Names and values are left out, as they may differ in each. */
function keyOf(result: Result): string {
  const { code, message, field = [] } = result;
  const place = placeOf(result);
  const gist =
    place.line === undefined || field.length === 0
      ? message
      : message.replace(/"[^"]*"| \(.*/g, '');
  return JSON.stringify([
    place.file,
    place.line,
    code,
    field.filter((step) => typeof step === 'string'),
    gist,
  ]);
}

/** Gives a built resource's result its place in the source files, and hides the values of Secrets. */
function withSource(result: Result, { seeAlso, secrets }: Build): Result {
  const { resource, field = [] } = result;
  if (resource !== undefined && resource.origin.placeOf === undefined) return result;
  let { message } = result;
  for (const [name, value] of secrets ?? []) {
    if (value !== '') message = message.replaceAll(value, () => `\${${name}}`);
  }
  const other = resource && seeAlso?.(resource, field);
  if (other?.line !== undefined) message += `; see also ${other.file}:${other.line}`;
  return { ...result, message, place: placeOf(result) };
}
