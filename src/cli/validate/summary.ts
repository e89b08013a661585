import { info, type Result } from '../../krm/index.ts';
import { count, printable, verdictOf } from '../../report/index.ts';
import type { CheckedBuild } from '../../repository/index.ts';
import { groupBy } from '../../value/index.ts';

const CATALOG = 'https://raw.githubusercontent.com/datreeio/CRDs-catalog/main';

/** Notes that the summary counts, so that they need not be listed one by one. */
const COUNTED = new Set(['skipped-no-schema', 'skipped-by-request', 'unjudged-value']);
const MOST_OF_A_CODE = 10;

/**
 * The results that are worth a line of text each. The other formats have them all. In a whole
 * repository, only the first few warnings of each code are listed.
 */
export function forPeople(
  results: readonly Result[],
  { quiet, isRepository }: { quiet: boolean; isRepository: boolean },
): Result[] {
  if (quiet) return results.filter(({ severity }) => severity === 'error');
  const warnings = isRepository ? results.filter(({ severity }) => severity === 'warning') : [];
  const hidden = new Set<Result>();
  const counts: Result[] = [];
  for (const [code, alike] of groupBy(warnings, (one) => one.code)) {
    const rest = alike.slice(MOST_OF_A_CODE);
    if (rest.length === 0) continue;
    for (const one of rest) hidden.add(one);
    counts.push(
      info(
        code,
        `${count(rest.length, 'more warning')} with this code; --format json lists them all`,
      ),
    );
  }
  const shown = results.filter(
    (one) => !hidden.has(one) && (one.severity !== 'info' || !COUNTED.has(one.code)),
  );
  return [...shown, ...counts];
}

/** What was checked and what was not, in a few lines. `others` counts documents for other tools. */
export function summary(checked: readonly CheckedBuild[], others: number): string {
  const tally = { valid: 0, invalid: 0, skipped: 0 };
  for (const { resources, results } of checked) {
    const about = groupBy(results, ({ resource }) => resource);
    for (const resource of resources) tally[verdictOf(about.get(resource) ?? [])]++;
  }
  const results = checked.flatMap((one) => one.results);
  const having = (code: string): Result[] => results.filter((result) => result.code === code);
  const builds = checked.filter(({ build }) => build.name !== undefined).map(({ build }) => build);
  const ending = (code: string): number =>
    builds.filter((build) => build.results.some((result) => result.code === code)).length;
  const [failed, notBuilt] = [ending('build-failed'), ending('not-built')];
  const unjudged = new Set(having('unjudged-value').map(({ resource }) => resource)).size;
  const unread = having('bad-input').length;

  const verdicts = Object.entries(tally).map(([verdict, number]) => `${number} ${verdict}`);
  const parts = [
    `${count(tally.valid + tally.invalid + tally.skipped, 'resource')}: ${verdicts.join(', ')}`,
    builds.length > 0 &&
      `${count(builds.length, 'build')}: ${builds.length - failed - notBuilt} built, ${failed} failed, ${notBuilt} not built`,
    unjudged > 0 && `${count(unjudged, 'resource')} with values left unjudged`,
    others > 0 && `${count(others, 'other document')} not checked`,
    unread > 0 && `${count(unread, 'document')} could not be read`,
  ];
  return `${withoutSchema(having('skipped-no-schema'))}${parts.filter(Boolean).join('; ')}\n`;
}

/** Each kind once, on one line for its API version. */
function withoutSchema(skips: readonly Result[]): string {
  const resources = skips.flatMap(({ resource }) => resource ?? []);
  const lines = [...groupBy(resources, ({ apiVersion }) => apiVersion)].map(([apiVersion, own]) => {
    const kinds = [...groupBy(own, ({ kind }) => kind)].map(
      ([kind, { length }]) => `${kind} (${length})`,
    );
    return `  ${printable(`${apiVersion}: ${kinds.sort().join(', ')}`)}\n`;
  });
  if (lines.length === 0) return '';
  return `There is no schema for these kinds:\n${lines.sort().join('')}Give their CRDs with --schemas, or a catalog: --schemas ${CATALOG}\n`;
}
