import { toKrmResult, type Resource, type Result } from '../krm/index.ts';
import { emitJson } from '../yaml/index.ts';
import type { Codes } from './codes.ts';
import { githubReport } from './formats/github.ts';
import { withKeysHidden } from './secrets/hidden-keys.ts';
import { junitReport } from './formats/junit.ts';
import { sarifReport } from './formats/sarif.ts';
import { textReport } from './text.ts';

export { allCodes } from './codes.ts';

export interface Report {
  readonly results: readonly Result[];
  /** What was checked, so that a format can list those with nothing wrong. */
  readonly resources?: readonly Resource[];
  /** The names of the steps that passed, for the same reason. */
  readonly steps?: readonly string[];
  /** What the results' codes mean, for the formats that describe them. */
  readonly codes?: Codes;
}

const WRITERS = {
  text: ({ results }) => textReport(results),
  json: ({ results }) =>
    emitJson({ results: results.map((result) => result.verbatim ?? toKrmResult(result)) }),
  sarif: ({ results, codes = {} }) => sarifReport(results, codes),
  junit: ({ results, resources = [], steps = [] }) => junitReport(results, resources, steps),
  github: ({ results }) => githubReport(results),
} satisfies Record<string, (report: Report) => string>;

export type Format = keyof typeof WRITERS;

export function formatReport(format: Format, report: Report): string {
  return WRITERS[format]({ ...report, results: report.results.map(withKeysHidden) });
}
