import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { recordingIn, unpackCases } from '../../e2e/support/catalog-cases.ts';
import { inlineConfig, writeResourceList } from '../../src/krm/index.ts';
import { Random } from '../../test/support/random.ts';
import { median, type Contestant } from '../measure.ts';
import { itemsAsKptSends, variedPackage, withEachText, type Files } from '../packages.ts';
import { peer } from '../peers.ts';
import { expectCount, PREAPPLY, textIn, type Bench, type Suite } from '../suite.ts';
import { inPlace } from './render.ts';

/** The cases from Nephio's catalog, Google's blueprints and kpt's examples. */
const PUBLIC_PACKAGE = /^(catalog|blueprints|kpt)--/;
const PACKAGES = 20;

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
  const ratios: number[] = [];
  for (const name of samplePackages(cases, bench.seed)) {
    const files = filesUnder(join(cases, name, 'input'));
    const withCat = new Map(
      [...files].map(([path, text]) => [
        path,
        path.endsWith('Kptfile')
          ? text.replaceAll(/(?<=- )image: \S+|\bimage: \S*(kpt-fn|catalog)\/\S+/g, 'exec: cat')
          : text,
      ]),
    );
    const before = textIn(join(cases, name, 'input'));
    const isEdited = (after: string): void => {
      if (after === before) throw new Error(`rendering ${name} changed nothing`);
    };
    const { ours, peers } = bench.compare(
      `${name}, ${files.size} files`,
      [inPlace(bench, 'preapply', [...PREAPPLY, 'render'], files, isEdited)],
      [
        kpt
          ? inPlace(bench, 'kpt, cat steps', [kpt, 'fn', 'render', '--allow-exec'], withCat)
          : undefined,
      ],
    );
    if (ours[0] && peers[0]) ratios.push(peers[0].seconds / ours[0].seconds);
  }
  const [least, middle, most] = [Math.min(...ratios), median(ratios), Math.max(...ratios)].map(
    (ratio) => ratio.toFixed(2),
  );
  if (kpt) {
    console.log(
      `\nPublic packages: kpt takes ${least}x to ${most}x the time, with a median of ${middle}x.`,
    );
  }
}

/** Unpacks the cases into `folder`, and picks some of those in which a render has edits to make. */
function samplePackages(folder: string, seed: number): string[] {
  const candidates = unpackCases(folder)
    .sort()
    .filter((name) => {
      if (!PUBLIC_PACKAGE.test(name)) return false;
      const { command, changed = [] } = recordingIn(join(folder, name));
      return command[0] === 'render' && changed.some((path) => path.endsWith('.yaml'));
    });
  const random = new Random(seed);
  return Array.from({ length: PACKAGES }, () =>
    candidates.splice(random.below(candidates.length), 1),
  ).flat();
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
