import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { unpackCases } from '../../e2e/support/catalog-cases.ts';
import { inlineConfig, writeResourceList } from '../../src/krm/index.ts';
import type { Contestant } from '../measure.ts';
import { itemsAsKptSends, variedPackage, withEachText, type Files } from '../packages.ts';
import { peer } from '../peers.ts';
import { expectCount, PREAPPLY, type Bench, type Suite } from '../suite.ts';
import { inPlace } from './render.ts';

/** Public packages with new setter values or a new name, so that each render has edits to make. */
const PACKAGES = [
  'blueprints--bucket--changed',
  'blueprints--gke--changed',
  'blueprints--landing-zone-lite--changed',
  'catalog--infra_capi_nephio-workload-cluster--changed',
  'catalog--workloads_free5gc_free5gc-cp--changed',
  'kpt--package-examples_tenant--changed',
];

const SIZE = 1000;
const LABEL_EACH = `for item in ctx.resource_list["items"]:
  item["metadata"].setdefault("labels", {})["stage"] = "bench"
`;
/** Each function's config, and what its output must then hold for nearly every resource. */
const CALLS = {
  'set-namespace': [{ namespace: 'bench' }, /^ +namespace: bench\b/gm],
  'set-labels': [{ stage: 'bench' }, /stage"?: "?bench/g],
  'apply-setters': [{ namespace: 'bench' }, /^ +namespace: bench\b/gm],
  starlark: [{ source: LABEL_EACH }, /stage"?: "?bench/g],
} as const;

export const catalogSuite: Suite = (bench) => {
  comparePackages(bench);
  compareFunctions(bench);
};

/** kpt's steps are `cat`, so its time is the least that it could take with any function. */
function comparePackages(bench: Bench): void {
  const kpt = peer('kpt');
  const cases = bench.folder();
  unpackCases(cases);
  for (const name of PACKAGES) {
    const files = filesUnder(join(cases, name, 'input'));
    const withCat = new Map(
      [...files].map(([path, text]) => [
        path,
        path.endsWith('Kptfile')
          ? text.replaceAll(/\bimage: \S*(kpt-fn|catalog)\/\S+/g, 'exec: cat')
          : text,
      ]),
    );
    const isEdited = (after: string): void => {
      if (
        after.split('\n').every((line) => [...files.values()].some((text) => text.includes(line)))
      ) {
        throw new Error(`rendering ${name} changed nothing`);
      }
    };
    bench.compare(
      `${name}, ${files.size} files`,
      [inPlace(bench, 'preapply', [...PREAPPLY, 'render'], files, isEdited)],
      [
        kpt
          ? inPlace(bench, 'kpt, cat steps', [kpt, 'fn', 'render', '--allow-exec'], withCat)
          : undefined,
      ],
    );
  }
}

function compareFunctions(bench: Bench): void {
  const items = itemsAsKptSends(
    withEachText(variedPackage(SIZE, bench.seed), (text) =>
      text.replaceAll(/^ {2}namespace: .*/gm, '$& # kpt-set: ${namespace}'),
    ),
  );
  for (const [name, [config, edit]] of Object.entries(CALLS)) {
    const input = join(bench.folder(), 'input.yaml');
    writeFileSync(input, writeResourceList(items, inlineConfig(config)));
    const running = (label: string, command: string[]): Contestant => ({
      name: label,
      command,
      input,
      check(text) {
        expectCount(text, / "?config.k8s.io\/id"?: /g, SIZE);
        if ((text.match(edit)?.length ?? 0) < 0.9 * SIZE) {
          throw new Error(`${label} skipped its work`);
        }
      },
    });
    const real = realFunction(name);
    bench.compare(
      `fn ${name}, ${SIZE}`,
      [running('preapply', [...PREAPPLY, 'fn', name])],
      [real ? running(`the real ${name}`, [real]) : undefined],
    );
  }
}

/** The program from the function's image, which is named for the function. */
function realFunction(name: string): string | undefined {
  const folder = process.env.PREAPPLY_CATALOG_PROGRAMS;
  if (folder !== undefined && existsSync(join(folder, name))) return join(folder, name);
  console.log(`MISSING: PREAPPLY_CATALOG_PROGRAMS names no folder with ${name}, so it is left out`);
  return undefined;
}

function filesUnder(folder: string): Files {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(files.map((file) => [relative(folder, file), readFileSync(file, 'utf8')]));
}
