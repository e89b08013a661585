import { placeOf, type Origin, type Resource, type Result } from '../../krm/index.ts';
import { groupBy, textAt } from '../../value/index.ts';
import { printable } from '../printable.ts';
import { RepositoryPaths } from './repository-paths.ts';
import { describe } from '../text.ts';
import { verdictOf, type Verdict } from '../verdict.ts';

interface TestCase {
  readonly name: string;
  readonly file: string;
  readonly results: readonly Result[];
  readonly verdict: Verdict;
}

const ELEMENTS = { invalid: 'failure', skipped: 'skipped', valid: 'system-out' } as const;

const escape = (text: string): string =>
  printable(text).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** A suite for each file, and a case for each resource, step, or result that is about neither. */
export function junitReport(
  results: readonly Result[],
  resources: readonly Resource[],
  steps: readonly string[],
): string {
  const about = groupBy<Origin | Result, Result>(
    results,
    (result) => result.resource?.origin ?? result,
  );
  const subjects = new Map<Origin | Result, Resource | undefined>([
    ...resources.map((resource) => [resource.origin, resource] as const),
    ...[...about].map(([subject, [first]]) => [subject, first?.resource] as const),
  ]);
  const paths = new RepositoryPaths();
  const unique = uniqueNames();
  const cases = [...subjects].map(([subject, resource]): TestCase => {
    const own = about.get(subject) ?? [];
    const { file } = own[0] ? placeOf(own[0]) : (resource?.placeOf() ?? {});
    return {
      name: unique(resource ? nameOf(resource) : (own[0]?.code ?? '')),
      file: file === undefined ? 'preapply' : paths.of(file),
      results: own,
      verdict: verdictOf(own),
    };
  });
  for (const step of steps) {
    cases.push({ name: unique(step), file: 'pipeline', results: [], verdict: 'valid' });
  }
  const suites = [...groupBy(cases, ({ file }) => file)].map(
    ([file, inFile]) =>
      `  <testsuite name="${escape(file)}" ${totals(inFile)}>\n${inFile.map(element).join('')}  </testsuite>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="preapply" ${totals(cases)}>\n${suites.join('')}</testsuites>\n`;
}

function nameOf(resource: Resource): string {
  const stem = resource.name === '' ? textAt(resource.value, 'metadata', 'generateName') : '';
  return stem === '' ? String(resource) : `${String(resource)}/${stem}`;
}

/** GitLab keeps only the first case of each name, so a pass could hide a failure. */
function uniqueNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return function unique(name): string {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use === 1 ? name : unique(`${name} (${use})`);
  };
}

function totals(cases: readonly TestCase[]): string {
  const having = (verdict: Verdict): number =>
    cases.filter((one) => one.verdict === verdict).length;
  return `tests="${cases.length}" failures="${having('invalid')}" skipped="${having('skipped')}"`;
}

function element({ name, file, results, verdict }: TestCase): string {
  const open = `    <testcase name="${escape(name)}" classname="${escape(file)}" file="${escape(file)}"`;
  const first = results.find((result) => verdictOf([result]) === verdict);
  if (first === undefined) return `${open}/>\n`;
  const details = results.map((result) => {
    const { line } = placeOf(result);
    return escape(
      `${file}${line ? `:${line}` : ''}: ${result.severity}: ${describe(result)} [${result.code}]`,
    );
  });
  const tag = ELEMENTS[verdict];
  const message = verdict === 'valid' ? '' : ` message="${escape(first.message)}"`;
  return `${open}>\n      <${tag}${message}>${details.join('\n')}</${tag}>\n    </testcase>\n`;
}
