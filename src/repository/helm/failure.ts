import type { Result } from '../../krm/index.ts';
import { buildFailed, notBuilt } from '../codes.ts';
import type { Repository } from '../files/repository.ts';
import type { Chart } from './chart.ts';
import type { Release } from './recipe.ts';
import { templateFile } from './sources.ts';

const LONGEST_MESSAGE = 300;
const TEMPLATE = /([^\s("]+\/templates\/[^\s:)"]+)(?::(\d+))?/;

/** Faults in a chart's own text, which no values would cure. */
const BROKEN =
  /(?<!YAML )parse error (at|in)|cannot load (values|Chart)\.yaml|validation: chart\.metadata/;

/** What is left of `image: {{ .name }}:{{ .tag }}` or `name: {{ .a }}-{{ .b }}` if values are missing. */
const UNFILLED_LINE = /^[ -]*[\w./-]+: +(\S*:|-) *$/m;

/**
 * What Helm's refusal means. Most say only that the chart wants values, or a cluster to ask.
 * `rendered` gives the output that Helm could not read.
 */
export async function explainFailure(
  repository: Repository,
  chart: Chart,
  { name }: Release,
  stderr: string,
  rendered: () => Promise<string>,
): Promise<Result> {
  const said = stderr
    .slice(Math.max(stderr.indexOf('Error: '), 0))
    .replace(/^Error: |Use --debug flag[^]*/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  const message = `helm: ${said.length > LONGEST_MESSAGE ? `${said.slice(0, LONGEST_MESSAGE)}…` : said}`;
  const [, template = '', line] = TEMPLATE.exec(said) ?? [];
  const file = templateFile(repository, chart, template);
  const place =
    file === undefined
      ? chart.place
      : { file: repository.shown(file), line: line === undefined ? undefined : Number(line) };

  const isDeployed = name !== undefined;
  const isBroken =
    (BROKEN.test(said) && !/function "\w+" not defined/.test(said)) ||
    (said.includes('YAML parse error') && (isDeployed || !UNFILLED_LINE.test(await rendered()))) ||
    (isDeployed && said.includes("don't meet the specifications"));
  if (isBroken) return buildFailed(message, place);
  const remedy = said.includes('kubeVersion')
    ? 'choose another --kubernetes-version'
    : isDeployed
      ? 'it may need values or objects that only the cluster has'
      : 'if it needs values, give some in ci/NAME-values.yaml';
  return notBuilt(`${message}; ${remedy}`, place);
}
