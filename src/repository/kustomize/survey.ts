import { resolve } from 'node:path';
import { readResources, type Result } from '../../krm/index.ts';
import { isFolder } from '../../render/index.ts';
import { getIn, textAt, type Place, type Value } from '../../value/index.ts';
import type { Builders } from '../builders.ts';
import { buildFailed, notBuilt } from '../codes.ts';
import { unlessRefused } from '../files/read-if-possible.ts';
import { hasRemoteSchema, readChart } from '../helm/chart.ts';
import {
  fieldsMatching,
  isInline,
  isRemote,
  readKustomization,
  referencesOf,
  referencesOfBuiltin,
  type Kustomization,
  type Reference,
} from './kustomization.ts';

/** The fields by which a kustomization can change any field of its resources. */
const EDITS = /^(patches|replacements|transformers|vars|configurations)/i;

/**
 * All that a build would read, and what stands in its way. kustomize has no flag that forbids the
 * network, so every reference is followed before it runs.
 */
export class Survey {
  /** In the order in which they act: bases and components before whatever names them. */
  readonly kustomizations: Kustomization[] = [];
  readonly inputs = new Set<string>();
  /** What the settings do not allow, or is not installed. With any of these kustomize never runs. */
  readonly obstacles: Result[] = [];
  readonly missing: { readonly path: string; readonly target: string; readonly place: Place }[] =
    [];
  usesHelm = false;
  /** Whether kustomize would download a chart into the folder of a kustomization. */
  downloadsCharts = false;
  readonly #builders: Builders;
  readonly #visited = new Set<string>();

  constructor(builders: Builders, kustomizations: readonly Kustomization[]) {
    this.#builders = builders;
    for (const kustomization of kustomizations) this.#visit(kustomization, false);
  }

  /** With `isConfig`, its resources are the generators or transformers of `user`, whose paths they use. */
  #visit(kustomization: Kustomization, isConfig: boolean, user = kustomization): void {
    const { file, value, placeOf } = kustomization;
    if (file !== undefined) {
      const visit = isConfig ? `${file} for ${user.folder}` : file;
      if (this.#visited.has(visit)) return;
      this.#visited.add(visit);
      this.inputs.add(file);
      // What we cannot read, we cannot clear for building.
      const { refusal } = this.#builders.repository.parsed(file);
      if (refusal) this.obstacles.push(buildFailed(refusal.reason, refusal.place));
    }
    if (
      isConfig &&
      !this.#builders.settings.allowNetwork &&
      Object.keys(value).some((key) => EDITS.test(key))
    ) {
      const message =
        'it edits transformers, which could then name a URL; --allow-network builds it';
      this.obstacles.push(notBuilt(message, placeOf([])));
    }
    for (const reference of referencesOf(kustomization)) {
      const isInherited = isConfig && ['resource', 'component'].includes(reference.role);
      const role = isInherited ? 'config' : reference.role;
      const place = (): Place => placeOf(reference.field);
      this.#follow(
        { ...reference, role },
        kustomization,
        place,
        isInherited ? user : kustomization,
      );
    }
    const [home] = fieldsMatching(value, 'helmGlobals.chartHome').map((at) => getIn(value, at));
    for (const list of ['helmCharts', 'helmChartInflationGenerator']) {
      for (const field of fieldsMatching(value, `${list}.*`)) {
        this.#addChart(getIn(value, field), home, kustomization, placeOf(field));
      }
    }
    this.kustomizations.push(kustomization);
  }

  #follow(
    { role, target }: Reference,
    owner: Kustomization,
    place: () => Place,
    user: Kustomization,
  ): void {
    const { repository, settings } = this.#builders;
    const path = resolve(owner.folder, target);
    if (isRemote(target)) {
      if (settings.allowNetwork) return;
      const shown = target.replace(/\/\/[^/@]*@/, '//');
      this.obstacles.push(notBuilt(`${shown} is remote; --allow-network fetches it`, place()));
    } else if (repository.isFile(path)) {
      this.inputs.add(path);
      if (repository.leadsOutside(path, owner.folder)) {
        this.obstacles.push(notBuilt(`${target} is outside the repository; move it in`, place()));
      } else if (role === 'config') {
        const { resources, refusal } = repository.parsed(path);
        if (refusal) this.obstacles.push(buildFailed(refusal.reason, refusal.place));
        for (const config of resources) this.#addConfig(config.value, user, config.placeOf());
      }
    } else if (role === 'config' && isInline(target)) {
      const configs = unlessRefused(() => readResources(target));
      if (configs === undefined) {
        this.obstacles.push(buildFailed('this is not valid YAML', place()));
      }
      for (const { value } of configs ?? []) this.#addConfig(value, user, place());
    } else if (role !== 'patch' || !isInline(target)) {
      const inner = role === 'data' ? undefined : readKustomization(repository, path);
      if (inner) this.#visit(inner, role === 'config', role === 'config' ? user : inner);
      else this.missing.push({ path, target, place: place() });
    }
  }

  /** The paths in a generator's or transformer's config start at the kustomization that uses it. */
  #addConfig(config: Value, user: Kustomization, place: Place): void {
    const kind = textAt(config, 'kind');
    if (textAt(config, 'apiVersion') !== 'builtin') {
      const { allowExec } = this.#builders.settings;
      // kubectl would leave an executable plugin out without saying so, so only kustomize will do.
      if (allowExec && this.#builders.find('kustomize') !== undefined) return;
      const remedy = allowExec ? 'install kustomize to run it' : '--allow-exec runs it';
      this.obstacles.push(notBuilt(`${kind || 'this'} is a plugin; ${remedy}`, place));
      return;
    }
    if (kind === 'HelmChartInflationGenerator') {
      this.#addChart(config, getIn(config, ['chartHome']), user, place);
    }
    for (const reference of referencesOfBuiltin(config)) {
      this.#follow(reference, user, () => place, user);
    }
  }

  #addChart(
    entry: Value | undefined,
    home: Value | undefined,
    user: Kustomization,
    at: Place,
  ): void {
    const { repository, settings } = this.#builders;
    this.usesHelm = true;
    const name = textAt(entry, 'name') || textAt(entry, 'chartName');
    const [version, repo] = [textAt(entry, 'version'), textAt(entry, 'repo')];
    const charts = resolve(user.folder, typeof home === 'string' ? home : 'charts');
    const folder = resolve(charts, version && repo ? `${name}-${version}` : '', name);
    const chart = isFolder(folder) ? readChart(repository, folder) : undefined;
    for (const input of chart?.inputs ?? []) this.inputs.add(input);
    this.downloadsCharts ||= chart === undefined;
    // A second spelling of a key, such as `Name`, could point kustomize at another chart.
    const isPlain = Object.keys(entry ?? {}).every((key) => /^[a-z]/.test(key));
    if (!settings.allowNetwork && (!chart || !isPlain || hasRemoteSchema(chart.folder))) {
      const message = `the chart ${name} needs a download; --allow-network fetches it`;
      this.obstacles.push(notBuilt(message, at));
    } else if (this.#builders.find('helm') === undefined) {
      this.obstacles.push(notBuilt('helm is not on the PATH; install it'));
    }
  }
}
