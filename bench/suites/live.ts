import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubernetesTool, startApiServer, type ApiServer } from '../../e2e/support/api-server.ts';
import { output } from '../../test/support/process.ts';
import { Random } from '../../test/support/random.ts';
import * as manifest from '../manifests.ts';
import type { Contestant } from '../measure.ts';
import { kptfile, variedPackage, writeFiles } from '../packages.ts';
import { peer } from '../peers.ts';
import { expectCount, PREAPPLY, type Bench, type Suite } from '../suite.ts';

const SIZE = 1000;
const OBJECTS_PER_NAMESPACE = 100;
const ROUNDS = 3;
const PRUNING = [...PREAPPLY, 'live', 'apply', '--prune', '--wait'];
/** kpt always waits, and these are ready without a controller. */
const READY_AT_ONCE = [
  manifest.configMap,
  manifest.service,
  manifest.serviceAccount,
  manifest.role,
];

/** Runs commands against a real API server on loopback, which is new for every run. */
class Arena {
  readonly kubeconfig: string;
  #server: ApiServer | undefined;

  constructor(bench: Bench) {
    this.kubeconfig = join(bench.folder(), 'kubeconfig');
  }

  /** `earlier` are the commands that set the server up, untimed. */
  contestant(
    name: string,
    command: string[],
    earlier: string[][],
    check: Contestant['check'],
  ): Contestant {
    const flags = ['--kubeconfig', this.kubeconfig];
    const prepare = (): void => {
      this.stop();
      this.#server = startApiServer();
      copyFileSync(this.#server.kubeconfig, this.kubeconfig);
      for (const [program = '', ...args] of earlier) output(program, [...args, ...flags]);
    };
    return { name, command: [...command, ...flags], prepare, check };
  }

  stop(): void {
    this.#server?.stop();
    this.#server = undefined;
  }
}

function inArena(...parts: ((bench: Bench, arena: Arena) => void)[]): Suite {
  return (bench) => {
    const arena = new Arena(bench);
    try {
      for (const part of parts) part(bench, arena);
    } finally {
      arena.stop();
    }
  };
}

export const liveSuite = inArena(againstKubectl, againstKpt);
export const liveScaleSuite = inArena(atTenTimesTheSize);

function againstKubectl(bench: Bench, arena: Arena): void {
  const folder = bench.folder();
  // In one file, so that kubectl sets up its validation only once.
  const texts = variedPackage(SIZE, bench.seed, { applicable: true }).values();
  writeFiles(folder, [['all.yaml', [...texts].join('---\n')]]);
  // The server's own release: another on the PATH can be several times slower.
  const kubectl = [kubernetesTool('kubectl'), 'apply', '-f', folder, '--cache-dir', bench.folder()];

  for (const isFirstRun of [true, false]) {
    const done = isFirstRun
      ? / (created|serverside-applied)$/gm
      : / (unchanged|configured|serverside-applied)$/gm;
    const applying = (name: string, command: string[]): Contestant =>
      arena.contestant(name, command, isFirstRun ? [] : [command], (text) =>
        expectCount(text, done, SIZE),
      );
    bench.compare(
      `live apply, ${SIZE}, ${isFirstRun ? 'first run' : 'no change'}`,
      [applying('preapply', [...PREAPPLY, 'live', 'apply', folder])],
      [
        applying('kubectl', kubectl),
        applying('kubectl --server-side', [...kubectl, '--server-side']),
      ],
      ROUNDS,
    );
  }
}

/** One run on a package that has an inventory. */
interface InventoryCase {
  readonly work: string;
  /** The folders that are applied first, untimed. */
  readonly before: readonly string[];
  readonly folder: string;
  readonly check: Contestant['check'];
}

function inventoryCases(bench: Bench, size: number): InventoryCase[] {
  const random = new Random(bench.seed);
  const teams = size / OBJECTS_PER_NAMESPACE;
  const texts = Array.from({ length: size }, (_, n) => {
    if (n < teams) return manifest.namespace(`team-${n}`);
    const id = { name: `app-${n}`, namespace: `team-${random.below(teams)}`, extra: '' };
    return random.pick(READY_AT_ONCE)(id, random);
  });
  const [whole = '', half = ''] = [size, size / 2].map((count) => {
    const folder = bench.folder();
    writeFiles(folder, [
      ['Kptfile', kptfile([])],
      ['all.yaml', texts.slice(0, count).join('---\n')],
    ]);
    const init = ['live', 'init', folder, '--name=bench', '--inventory-id=bench'];
    output(process.execPath, [...PREAPPLY.slice(1), ...init]);
    return folder;
  });
  const expecting = (ours: string, kpts: string, count: number) => (text: string) =>
    expectCount(text, new RegExp(` (${ours}|${kpts} successful)$`, 'gm'), count);
  return [
    { work: 'first run', before: [], folder: whole, check: expecting('created', 'apply', size) },
    {
      work: 'no change',
      before: [whole],
      folder: whole,
      check: expecting('unchanged', 'apply', size),
    },
    {
      work: 'prune half',
      before: [whole],
      folder: half,
      check: expecting('deleted', 'prune', size / 2),
    },
  ];
}

function againstKpt(bench: Bench, arena: Arena): void {
  const kpt = peer('kpt');
  if (kpt === undefined) return;
  const install = [kpt, 'live', 'install-resource-group'];
  for (const { work, before, folder, check } of inventoryCases(bench, SIZE)) {
    const applying = (name: string, command: string[]): Contestant => {
      const earlier = [install, ...before.map((one) => [...command, one])];
      return arena.contestant(name, [...command, folder], earlier, check);
    };
    // Both prune, and both wait until every object is ready or gone.
    bench.compare(
      `live apply with an inventory, ${SIZE}, ${work}`,
      [applying('preapply', PRUNING)],
      [
        applying('kpt', [kpt, 'live', 'apply']),
        applying('kpt --server-side', [kpt, 'live', 'apply', '--server-side']),
      ],
      ROUNDS,
    );
  }
}

/** Ten times the objects should take at most ten times the time and memory. */
function atTenTimesTheSize(bench: Bench, arena: Arena): void {
  const at = (name: string, { before, folder, check }: InventoryCase): Contestant => {
    const earlier = before.map((one) => [...PRUNING, one]);
    return arena.contestant(name, [...PRUNING, folder], earlier, check);
  };
  const tenths = inventoryCases(bench, SIZE);
  for (const [index, all] of inventoryCases(bench, 10 * SIZE).entries()) {
    const tenth = tenths[index] ?? all;
    const title = `live apply --prune --wait, ${10 * SIZE}, ${all.work}`;
    bench.compare(title, [at('a tenth', tenth)], [at('all', all)], 1);
  }
}
