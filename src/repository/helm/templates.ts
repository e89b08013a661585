import { join } from 'node:path';
import { Resource } from '../../krm/index.ts';
import { memoise, type Path, type Place } from '../../value/index.ts';
import { textIfAny } from '../files/read-if-possible.ts';
import { findInTemplate } from './template-line.ts';

const SOURCE = /^# Source: (\S+\/(?:templates|crds)\/.+?)\r?$/m;

/**
 * The file that each resource in Helm's output came from, as `CHART/templates/FILE`. Helm names a
 * file of CRDs only before its first document.
 */
export function templatesOf(resources: readonly Resource[]): (string | undefined)[] {
  let latest: string | undefined;
  return resources.map(({ origin }) => {
    const named = SOURCE.exec(origin.source?.document.text ?? '')?.[1];
    latest = named ?? (latest?.includes('/crds/') ? latest : undefined);
    return latest;
  });
}

/** Piped resources, each placed in the template that its `# Source:` comment names, if it has one. */
export function placedInTemplates(resources: readonly Resource[], stdin?: string): Resource[] {
  const templates = templatesOf(resources);
  const find = memoise(findTemplate);
  return resources.map((resource, index) => {
    const template = templates[index];
    if (template === undefined || resource.origin.location?.path !== stdin) return resource;
    const { file, text } = find(template);
    const placeOf = (field: Path): Place =>
      text === undefined ? { file } : { file, line: findInTemplate(text, resource, field).line };
    return new Resource(resource.value, { ...resource.origin, location: { path: file }, placeOf });
  });
}

/** Helm gives the chart's name and not its folder, so the usual places for a chart are tried. */
function findTemplate(template: string): { file: string; text?: string } {
  const [chart = '', ...inChart] = template.split('/');
  for (const folder of inChart.includes('..') ? [] : [chart, join('charts', chart), '.', 'chart']) {
    const name = /^name: *["']?([^\s"']+)/m.exec(textIfAny(join(folder, 'Chart.yaml')) ?? '')?.[1];
    const file = join(folder, ...inChart);
    const text = name === chart ? textIfAny(file) : undefined;
    if (text !== undefined) return { file, text };
  }
  return { file: template };
}
