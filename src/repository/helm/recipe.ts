import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder } from '../../render/index.ts';
import { InputError, toJson, type Path, type Place, type Value } from '../../value/index.ts';
import { withoutOutput, type Output, type Recipe } from '../build.ts';
import type { Builders, Finished } from '../builders.ts';
import { buildFailed, notBuilt } from '../codes.ts';
import { filesBelow, hasRemoteSchema, type Chart } from './chart.ts';
import { withDependencies } from './dependencies.ts';
import { capabilityFlags, helmEnvironment } from './environment.ts';
import { explainFailure } from './failure.ts';
import { placedInChart } from './sources.ts';

/** Values for a chart: a file of them, or part of an object such as an Application. */
export interface Values {
  readonly file?: string;
  readonly value: Value;
  readonly placeOf: (field: Path) => Place;
}

/** How a chart is installed. */
export interface Release {
  readonly name?: string;
  readonly namespace?: string;
  /** Later ones win. */
  readonly values?: readonly Values[];
  /** Further arguments for `helm template`, such as `--set=a=b`. */
  readonly flags?: readonly string[];
}

/** A chart with its default values, and with each of the `ci/*-values.yaml` that chart-testing uses. */
export function chartRecipes(builders: Builders, chart: Chart): Recipe[] {
  const ci = join(chart.folder, 'ci');
  const names = isFolder(ci) ? readdirSync(ci).filter((name) => /values\.ya?ml$/.test(name)) : [];
  const variants = names.sort().map((name): Recipe => {
    const recipe = helmRecipe(builders, chart, { values: [valuesIn(builders, join(ci, name))] });
    return { ...recipe, variant: `with ci/${name}` };
  });
  return [helmRecipe(builders, chart, {}), ...variants].map((recipe) => ({
    ...recipe,
    hasDefaultValues: true,
  }));
}

export function valuesIn({ repository }: Builders, file: string): Values {
  // The file is parsed only if a finding asks for a place in it.
  const document = () => repository.parsed(file).documents[0];
  return {
    file,
    get value() {
      return document()?.value ?? null;
    },
    placeOf: (field) => document()?.placeOf(field) ?? { file: repository.shown(file) },
  };
}

/** Renders a chart with the real Helm. */
export function helmRecipe(builders: Builders, chart: Chart, release: Release): Recipe {
  const { folder } = chart;
  const files = (release.values ?? []).flatMap(({ file }) => file ?? []);
  const inputs = new Set([...chart.inputs, ...files]);
  const run = (): Promise<Output> => render(builders, chart, release, files);
  return {
    name: builders.repository.nameOf(folder),
    namespace: release.namespace,
    folder,
    inputs,
    run,
  };
}

async function render(
  builders: Builders,
  chart: Chart,
  release: Release,
  valuesFiles: readonly string[],
): Promise<Output> {
  const { repository, settings } = builders;
  const helm = builders.find('helm');
  if (helm === undefined) return withoutOutput(notBuilt('helm is not on the PATH; install it'));
  const outside = [...filesBelow(chart.folder), ...valuesFiles].find(
    (file) => isFile(file) && repository.leadsOutside(file, chart.folder),
  );
  if (outside !== undefined) {
    const message = `${repository.shown(outside)} leads outside the repository; move it in`;
    return withoutOutput(notBuilt(message, chart.place));
  }
  const folder = await withDependencies(builders, chart, helm);
  if (typeof folder !== 'string') return withoutOutput(folder);

  const values = (release.values ?? []).map(
    (one) => one.file ?? builders.temporaryFile(toJson(one.value)),
  );
  const args = [
    '--include-crds',
    ...capabilityFlags(settings.minor),
    `--namespace=${release.namespace || 'default'}`,
    // Helm splits this flag at commas, as CSV.
    ...values.map((file) => `--values="${file.replaceAll('"', '""')}"`),
    ...(!settings.allowNetwork && hasRemoteSchema(folder) ? ['--skip-schema-validation'] : []),
    ...(release.flags ?? []),
    '--',
    release.name || 'release',
    folder,
  ];
  const template = (...flags: string[]): Promise<Finished> =>
    builders.run(helm, ['template', ...flags, ...args], helmEnvironment(builders));
  const { stdout, stderr, interruption } = await template();
  if (interruption !== undefined) return withoutOutput(notBuilt(interruption, chart.place));
  if (stdout === undefined) {
    // Only with this flag does Helm print output that is not YAML.
    const rendered = async (): Promise<string> => (await template('--debug')).partial ?? '';
    return withoutOutput(await explainFailure(repository, chart, release, stderr, rendered));
  }
  const asksFor = (apiVersion: string): boolean =>
    [...chart.inputs].some((file) =>
      repository.text(file)?.includes(`APIVersions.Has "${apiVersion}"`),
    );
  try {
    const layers = [
      valuesIn(builders, join(chart.folder, 'values.yaml')),
      ...(release.values ?? []),
    ];
    return {
      ...placedInChart(repository, chart, layers, builders.parse(stdout)),
      results: [],
      asksFor,
    };
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    return withoutOutput(buildFailed(`its output cannot be read: ${problem.reason}`, chart.place));
  }
}
