import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chartOf, type Comparison } from './chart.ts';
import { measure, type Measurement } from './measure.ts';
import type { Bench, Suite } from './suite.ts';
import { catalogSuite } from './suites/catalog.ts';
import { fnSuite } from './suites/fn.ts';
import { interfacesSuite } from './suites/interfaces.ts';
import { liveScaleSuite, liveSuite } from './suites/live.ts';
import { pipelineSuite, renderSuite } from './suites/render.ts';
import { scaleSuite } from './suites/scale.ts';
import { validateSuite } from './suites/validate.ts';

const SUITES = new Map<string, Suite>([
  ['fn', fnSuite],
  ['render', renderSuite],
  ['pipeline', pipelineSuite],
  ['catalog', catalogSuite],
  ['interfaces', interfacesSuite],
  ['validate', validateSuite],
  ['live', liveSuite],
  ['scale', scaleSuite],
  ['live-scale', liveScaleSuite],
]);

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '20,1000,10000' },
    rounds: { type: 'string', default: '9' },
    seed: { type: 'string', default: '1' },
    from: { type: 'string', multiple: true },
    chart: { type: 'string' },
  },
});

function print({ work, ours, peers }: Comparison): void {
  const figures = ({ seconds, megabytes }: Measurement): string =>
    `${seconds.toFixed(3)} s, ${megabytes.toFixed(0)} MB`;
  const rows = [
    [work, '', ...peers.map((other) => `${other.name}: ${figures(other)}`)],
    ['---', '---', ...peers.map(() => '---')],
    ...ours.map((own) => [
      own.name,
      figures(own),
      ...peers.map(
        (other) =>
          `${(other.seconds / own.seconds).toFixed(2)}x the time, ${(other.megabytes / own.megabytes).toFixed(1)}x the memory`,
      ),
    ]),
  ];
  console.log(`\n${rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'preapply-bench-'));
const comparisons: Comparison[] = [];
const bench: Bench = {
  sizes: flags.sizes.split(',').map(Number),
  seed: Number(flags.seed),
  from: flags.from,
  folder: () => mkdtempSync(join(scratch, 'work-')),
  compare(work, ours, peers, mostRounds = Infinity) {
    const contestants = [...ours, ...peers.filter((other) => other !== undefined)];
    const measured = measure(contestants, Math.min(Number(flags.rounds), mostRounds), scratch);
    const comparison = {
      work,
      ours: measured.slice(0, ours.length),
      peers: measured.slice(ours.length),
    };
    comparisons.push(comparison);
    print(comparison);
    return comparison;
  },
};

console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
console.log("Each ratio is the column's figure over the row's, from medians.");
try {
  for (const name of positionals.length > 0 ? positionals : SUITES.keys()) {
    const suite = SUITES.get(name);
    if (suite === undefined) throw new Error(`the suites are ${[...SUITES.keys()].join(', ')}`);
    suite(bench);
  }
  if (flags.chart !== undefined) writeFileSync(flags.chart, chartOf(comparisons));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
