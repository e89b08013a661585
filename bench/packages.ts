import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readResources, withHostFacts, type Resource } from '../src/krm/index.ts';
import type { ValueMap } from '../src/value/index.ts';
import { emitDocument } from '../src/yaml/index.ts';
import { Random } from '../test/support/random.ts';
import * as manifest from './manifests.ts';

/** Text by path. */
export type Files = ReadonlyMap<string, string>;

/** The five functions of the benchmark's pipeline, each with its config. */
export const STEPS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  'rewrite-managed-fields': { mode: 'strip' },
  'mark-latest-revision': {},
  'annotate-expiry': {},
  'replicate-configmaps': {},
  validate: {},
};

const MIX = [
  manifest.workload,
  manifest.workload,
  manifest.workload,
  manifest.service,
  manifest.service,
  manifest.configMap,
  manifest.configMap,
  manifest.serviceAccount,
  manifest.role,
  manifest.job,
];

/**
 * `size` resources, one to three in a file. Of every twenty, one has a TTL, one has managedFields
 * and one is a PackageRevision; one in a hundred is replicated, and one in a thousand a large CRD.
 */
export function variedPackage(size: number, seed: number, { applicable = false } = {}): Files {
  const random = new Random(seed);
  const teams = Math.max(2, Math.floor(size / 100));
  const resource = (n: number): string => {
    if (n < teams) return manifest.namespace(`team-${n}`);
    const id = { name: `app-${n}`, namespace: `team-${random.below(teams)}`, extra: '' };
    if (n % 1000 === 500) return manifest.largeCrd(n);
    if (applicable) return random.pick(MIX)(id, random);
    if (n % 100 === 17) {
      return manifest.configMap(
        { ...id, namespace: 'shared', extra: manifest.replicateTo('team-0, team-1') },
        random,
      );
    }
    if (n % 20 === 5) return manifest.revision(`package-${Math.floor(n / 200)}`, n);
    if (n % 20 === 9) return manifest.configMap({ ...id, extra: manifest.MANAGED_FIELDS }, random);
    return random.pick(MIX)({ ...id, extra: n % 20 === 13 ? manifest.TTL_LABEL : '' }, random);
  };
  const files = new Map<string, string>();
  for (let n = 0; n < size;) {
    // In name order the Namespaces come first, as kubectl needs them to.
    const number = String(n).padStart(6, '0');
    const path = `group-${number.slice(0, -2)}/file-${number}.yaml`;
    files.set(path, random.some(1, Math.min(3, size - n), () => resource(n++)).join('---\n'));
  }
  return files;
}

export function kptfile(
  mutators: readonly ValueMap[],
  validators: readonly ValueMap[] = [],
): string {
  const pipeline = { mutators, validators };
  return emitDocument({
    apiVersion: 'kpt.dev/v1',
    kind: 'Kptfile',
    metadata: { name: 'bench' },
    pipeline,
  });
}

/** The five steps, each as `exec` gives it. */
export function fiveSteps(exec = (name: string): string => `preapply fn ${name}`): string {
  const steps = Object.entries(STEPS).map(([name, configMap]) => ({ exec: exec(name), configMap }));
  return kptfile(steps.slice(0, -1), steps.slice(-1));
}

export function writeFiles(folder: string, files: Iterable<readonly [string, string]>): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** The resources in these files, with the annotations that kpt gives them for a function. */
export function itemsAsKptSends(files: Iterable<readonly [string, string]>): Resource[] {
  return [...files]
    .flatMap(([path, text]) => readResources(text, path))
    .map((item, position) => {
      const { path = '', index = 0 } = item.origin.location ?? {};
      const facts = { path, index: String(index), id: String(position + 1) };
      return item.withValue(withHostFacts(item.value, facts));
    });
}

export function withEachText(files: Files, edit: (text: string) => string): Files {
  return new Map([...files].map(([path, text]) => [path, edit(text)]));
}
