import { Random } from '../../test/support/random.ts';
import type { Contestant } from '../measure.ts';
import { fiveSteps, kptfile, variedPackage, withEachText } from '../packages.ts';
import { peer } from '../peers.ts';
import { expectCount, PREAPPLY, type Suite } from '../suite.ts';
import { annotatesAll, MODULE, SCRIPT } from './interfaces.ts';
import { allFive, inPlace } from './render.ts';
import * as manifest from '../manifests.ts';
import { validatingRepository, validatingUpdate } from './validate.ts';

interface Load {
  readonly files: Iterable<readonly [string, string]>;
  readonly check: (text: string) => void;
}

const times = <T>(count: number, make: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => make(n));
const only = (name: string, configMap = {}): [string, string] => [
  'Kptfile',
  kptfile([{ exec: `preapply fn ${name}`, configMap }]),
];

/** Each makes a package at some fraction of its full size. */
const LOADS: Record<string, (fraction: number, seed: number) => Load> = {
  '100,000 resources': (fraction, seed) => ({
    files: [...variedPackage(100_000 * fraction, seed), ['Kptfile', fiveSteps()]],
    check: allFive(100_000 * fraction),
  }),
  '100 ConfigMaps to 500 namespaces': (fraction, seed) => {
    const [random, extra] = [new Random(seed), manifest.replicateTo('team-*')];
    const originals = times(100, (n) =>
      manifest.configMap({ name: `map-${n}`, namespace: 'shared', extra }, random),
    );
    const namespaces = times(500 * fraction, (n) => manifest.namespace(`team-${n}`));
    return {
      files: [
        ['all.yaml', [...originals, ...namespaces].join('---\n')],
        only('replicate-configmaps'),
      ],
      check: (text) => expectCount(text, /replicated-from: /g, 50_000 * fraction),
    };
  },
  '50,000 revisions': (fraction) => ({
    files: [
      [
        'all.yaml',
        times(50_000 * fraction, (n) => manifest.revision(`package-${n % 500}`, n + 1)).join(
          '---\n',
        ),
      ],
      only('mark-latest-revision'),
    ],
    check: (text) => expectCount(text, /kpt.dev\/latest-revision: /g, 500),
  }),
  '500 subpackages': (fraction, seed) => ({
    files: [
      ...times(500 * fraction, (n) => {
        const files = new Map(variedPackage(20, seed + n)).set('Kptfile', fiveSteps());
        return [...files].map(([path, text]) => [`sub-${n}/${path}`, text] as const);
      }).flat(),
      ['Kptfile', kptfile([])],
    ],
    check: (text) => expectCount(text, /expires-at: /g, 500 * fraction),
  }),
  '100,000 resources, all edited': (fraction, seed) => ({
    files: [
      ...variedPackage(100_000 * fraction, seed, { applicable: true }),
      only('annotate-expiry', { ttl: '7d', includeKinds: 'CustomResourceDefinition' }),
    ],
    check: (text) => expectCount(text, /cleanup.kyverno.io\/ttl: /g, 100_000 * fraction),
  }),
  '50,000 resources, four steps of the catalog': (fraction, seed) => ({
    files: [
      ...withEachText(variedPackage(50_000 * fraction, seed, { applicable: true }), (text) =>
        text.replaceAll(/^ {2}replicas: .*/gm, '$& # kpt-set: ${replicas}'),
      ),
      [
        'Kptfile',
        kptfile([
          { image: 'apply-setters:v0.2', configMap: { replicas: '7' } },
          { image: 'set-image:v0.1', configMap: { name: 'example.com/app-700', newTag: 'bench' } },
          { image: 'ensure-name-substring:v0.2', configMap: { prepend: 'bench-' } },
          { image: 'set-annotations:v0.1', configMap: { stage: 'bench' } },
        ]),
      ],
    ],
    check: annotatesAll(50_000 * fraction),
  }),
  '50,000 resources, a Starlark script': (fraction, seed) => ({
    files: [
      ...variedPackage(50_000 * fraction, seed, { applicable: true }),
      only('starlark', { source: SCRIPT }),
    ],
    check: annotatesAll(50_000 * fraction),
  }),
  '50,000 resources, a TypeScript module': (fraction, seed) => ({
    files: [
      ...variedPackage(50_000 * fraction, seed, { applicable: true }),
      ['annotate.ts', MODULE],
      only('./annotate.ts'),
    ],
    check: annotatesAll(50_000 * fraction),
  }),
};

/** Ten times the work should take at most ten times the time and memory. */
export const scaleSuite: Suite = (bench) => {
  for (const [title, load] of Object.entries(LOADS)) {
    const at = (name: string, fraction: number) => {
      const { files, check } = load(fraction, bench.seed);
      return inPlace(bench, name, [...PREAPPLY, 'render', '--allow-exec'], new Map(files), check);
    };
    bench.compare(`render, ${title}`, [at('a tenth', 0.1)], [at('all', 1)], 3);
  }
  const update = (name: string, size: number): Contestant => validatingUpdate(bench, name, size, 1);
  bench.compare(
    'validate --against, 50,000 resources',
    [update('a tenth', 5000)],
    [update('all', 50_000)],
    3,
  );
  const kustomize = peer('kustomize');
  if (kustomize === undefined) return;
  const repository = (name: string, apps: number): Contestant =>
    validatingRepository(bench, name, apps, kustomize).ours;
  bench.compare('validate, 600 builds', [repository('a tenth', 20)], [repository('all', 200)], 3);
};
