import { join } from 'node:path';
import type { Resource } from '../../krm/index.ts';
import { isFile } from '../../render/index.ts';
import { getIn, type Path, type Place } from '../../value/index.ts';
import type { Output } from '../build.ts';
import { placed } from '../builders.ts';
import type { Repository } from '../files/repository.ts';
import { findCopy } from '../find-copy.ts';
import { readChart, type Chart } from './chart.ts';
import type { Values } from './recipe.ts';
import { findInTemplate } from './template-line.ts';
import { templatesOf } from './templates.ts';

/** The file that Helm calls `CHART/templates/FILE`. Undefined if it is inside an archive. */
export function templateFile(
  repository: Repository,
  chart: Chart,
  template: string,
): string | undefined {
  const [, ...steps] = template.split('/');
  const file = join(chart.folder, ...steps);
  if (isFile(file)) return file;
  const folder =
    steps[0] === 'charts' && chart.absent.find(({ name }) => name === steps[1])?.folder;
  const dependency = folder ? readChart(repository, folder) : undefined;
  return dependency && templateFile(repository, dependency, steps.slice(1).join('/'));
}

/**
 * Rendered resources that know their templates and values. A field is placed where its key is
 * written, unless the chart's user chose its value. `layers` begins with the chart's own values.
 */
export function placedInChart(
  repository: Repository,
  chart: Chart,
  layers: readonly Values[],
  rendered: readonly Resource[],
): Pick<Output, 'resources' | 'seeAlso'> {
  const placesOf = (resource: Resource, template: string, field: Path): [Place, Place?] => {
    const file = templateFile(repository, chart, template);
    const found = findInTemplate((file && repository.text(file)) ?? '', resource, field);
    const inTemplate = file ? { file: repository.shown(file), line: found.line } : chart.place;
    const actual = resource.get(field);
    const isWrittenOut = found.depth === field.length;
    const named = /\.Values\.([\w.]+)/.exec(found.rest)?.[1]?.split('.');
    for (const layer of layers.toReversed()) {
      const path = isWrittenOut ? named : findCopy(layer.value, field, actual);
      if (path === undefined || getIn(layer.value, path) === undefined) continue;
      const inValues = layer.placeOf(path);
      return isWrittenOut && layer === layers[0] ? [inTemplate, inValues] : [inValues, inTemplate];
    }
    return [inTemplate];
  };

  const templates = templatesOf(rendered);
  const templateOf = new Map(rendered.map(({ value }, index) => [value, templates[index] ?? '']));
  const places = (resource: Resource, field: Path): [Place, Place?] =>
    placesOf(resource, templateOf.get(resource.value) ?? '', field);
  return {
    resources: rendered.map((resource) => placed(resource, (field) => places(resource, field)[0])),
    seeAlso: (resource, field) => places(resource, field)[1],
  };
}
