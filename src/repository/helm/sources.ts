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
): Pick<Output, 'resources' | 'seeAlso' | 'usesEmptyValue'> {
  const templates = templatesOf(rendered);
  const templateOf = new Map(rendered.map(({ value }, index) => [value, templates[index] ?? '']));

  /** Where the template writes a field, and the paths of the values that it names there. */
  const inTemplateOf = (resource: Resource, field: Path) => {
    const file = templateFile(repository, chart, templateOf.get(resource.value) ?? '');
    const text = (file && repository.text(file)) ?? '';
    const { line, depth, rest } = findInTemplate(text, resource, field);
    return {
      place: file ? { file: repository.shown(file), line } : chart.place,
      isWrittenOut: depth === field.length,
      named: [...rest.matchAll(/\.Values\.([\w.]+)/g)].map(([, path = '']) => path.split('.')),
      hasFallback: /\b(default|if)\b/.test(rest),
    };
  };

  const placesOf = (resource: Resource, field: Path): [Place, Place?] => {
    const { place, isWrittenOut, named } = inTemplateOf(resource, field);
    for (const layer of layers.toReversed()) {
      const path = isWrittenOut ? named[0] : findCopy(layer.value, field, resource.get(field));
      if (path === undefined || getIn(layer.value, path) === undefined) continue;
      const inValues = layer.placeOf(path);
      return isWrittenOut && layer === layers[0] ? [place, inValues] : [inValues, place];
    }
    return [place];
  };

  const isEmpty = (path: Path): boolean =>
    layers.every(({ value }) => (getIn(value, path) ?? '') === '');
  return {
    resources: rendered.map((one) => placed(one, (field) => placesOf(one, field)[0])),
    seeAlso: (resource, field) => placesOf(resource, field)[1],
    usesEmptyValue: (resource, field) => {
      const { isWrittenOut, named, hasFallback } = inTemplateOf(resource, field);
      return isWrittenOut && !hasFallback && named.some(isEmpty);
    },
  };
}
