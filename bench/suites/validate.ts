import { delimiter, dirname } from 'node:path';
import type { Contestant } from '../measure.ts';
import { variedPackage, writeFiles } from '../packages.ts';
import { peer } from '../peers.ts';
import { repeatedPackage } from '../repeated-package.ts';
import { ENVIRONMENTS, overlaidRepository, RESOURCES_PER_BUILD } from '../repository.ts';
import { expectCount, PREAPPLY, type Bench, type Suite } from '../suite.ts';

const KUBECONFORM_FLAGS = [
  '-strict',
  '-summary',
  '-ignore-missing-schemas',
  '-kubernetes-version',
  '1.34.3',
];
/** The summary is on stderr. */
const VALIDATE = ['sh', '-c', 'exec "$@" 2>&1', 'sh', ...PREAPPLY, 'validate'];

const APPS = 20;

export const validateSuite: Suite = (bench) => {
  const schemas = process.env.KUBECONFORM_SCHEMAS;
  if (schemas === undefined) {
    console.log('MISSING: KUBECONFORM_SCHEMAS is not set, so kubeconform is left out');
  }
  const kubeconform = schemas && peer('kubeconform');
  for (const size of bench.sizes) {
    const folder = bench.folder();
    const files = bench.from
      ? repeatedPackage(bench.from, size)
      : variedPackage(size, bench.seed, { applicable: true });
    writeFiles(folder, files);
    bench.compare(
      `validate, ${size}`,
      [
        {
          name: 'preapply',
          command: [...VALIDATE, folder],
          check: (text) => expectCount(text, new RegExp(`: ${size} valid`, 'g'), 1),
        },
        ...(bench.from
          ? []
          : [
              validatingUpdate(bench, '--against, a file in a hundred changed', size, 100),
              validatingUpdate(bench, '--against, most images changed', size, 1),
            ]),
      ],
      [
        kubeconform
          ? {
              name: 'kubeconform',
              command: [kubeconform, ...KUBECONFORM_FLAGS, '-schema-location', schemas, folder],
              check: (text) =>
                expectCount(
                  text,
                  new RegExp(`${size} resources .* Valid: [1-9].*Invalid: 0, Errors: 0`, 'g'),
                  1,
                ),
            }
          : undefined,
      ],
    );
  }
  if (kubeconform) {
    compareOnRepository(bench, [kubeconform, ...KUBECONFORM_FLAGS, '-schema-location', schemas]);
  }
};

/** The loop that teams write for a repository is the peer. */
function compareOnRepository(bench: Bench, kubeconform: readonly string[]): void {
  const kustomize = peer('kustomize');
  if (kustomize === undefined) return;
  const { ours, folder, builds } = validatingRepository(bench, 'preapply', APPS, kustomize);
  const loop = 'for overlay in "$0"/*/overlays/*; do kustomize build "$overlay" | "$@"; done';
  bench.compare(
    `validate, a repository of ${builds} builds`,
    [ours],
    [
      {
        name: 'kustomize and kubeconform',
        command: [...withOnPath(kustomize), 'sh', '-c', loop, folder, ...kubeconform],
        check: (text) => expectCount(text, /Valid: 5, Invalid: 0, Errors: 0/g, builds),
      },
    ],
  );
}

export function validatingRepository(
  bench: Bench,
  name: string,
  apps: number,
  kustomize: string,
): { ours: Contestant; folder: string; builds: number } {
  const folder = bench.folder();
  writeFiles(folder, overlaidRepository(apps));
  const builds = apps * ENVIRONMENTS.length;
  const summary = new RegExp(`: ${builds * RESOURCES_PER_BUILD} valid.* ${builds} built`, 'g');
  const command = [...withOnPath(kustomize), ...VALIDATE, folder];
  return {
    ours: { name, command, check: (text) => expectCount(text, summary, 1) },
    folder,
    builds,
  };
}

function withOnPath(program: string): string[] {
  return ['env', `PATH=${dirname(program)}${delimiter}${process.env.PATH ?? ''}`];
}

/**
 * `validate --against` a folder, where one file in `period` has new images. One workload also has a
 * new selector, which only a check of the update can refuse.
 */
export function validatingUpdate(
  bench: Bench,
  name: string,
  size: number,
  period: number,
): Contestant {
  const before = [...variedPackage(size, bench.seed, { applicable: true })];
  const relabelled = before.findIndex(([, text]) => text.includes('matchLabels'));
  const after = before.map(([path, text], index) => {
    // A Job's image cannot change.
    const isEdited = index % period === 0 && !text.includes('kind: Job');
    const edited = isEdited ? text.replaceAll(/(image: .*)\.0$/gm, '$1.1') : text;
    return [path, index === relabelled ? withNewSelector(edited) : edited] as const;
  });
  const oldFolder = bench.folder();
  const newFolder = bench.folder();
  writeFiles(oldFolder, before);
  writeFiles(newFolder, after);
  return {
    name,
    command: [...VALIDATE, newFolder, '--against', oldFolder],
    status: 1,
    check: (text) => expectCount(text, new RegExp(`: ${size - 1} valid, 1 invalid`, 'g'), 1),
  };
}

function withNewSelector(text: string): string {
  return text.replace(/matchLabels:\n +app: .*\n[^]*?app: .*/, (lines) =>
    lines.replaceAll('app:', 'tier:'),
  );
}
