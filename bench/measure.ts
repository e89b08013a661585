import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One side of a comparison: a whole process, and what must be true after it. */
export interface Contestant {
  readonly name: string;
  readonly command: readonly string[];
  /** A file for its standard input. */
  readonly input?: string;
  /** The exit code that it must end with. The default is 0. */
  readonly status?: number;
  /** Puts back what an earlier run changed. Not timed. */
  readonly prepare?: () => void;
  /** Gets its standard output, and throws unless the work was really done. Not timed. */
  readonly check?: (stdout: string) => void;
}

export interface Measurement {
  readonly name: string;
  readonly seconds: number;
  readonly megabytes: number;
}

/** A contestant stops repeating once it has used this long, so that slow peers run less often. */
const PATIENCE_SECONDS = 20;

/** Few users set this variable, and it would add a fixed delay to every start of Node. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** Runs each in turn, round after round. Gives the median wall time and median peak memory. */
export function measure(
  contestants: readonly Contestant[],
  rounds: number,
  scratch: string,
): Measurement[] {
  const samples = contestants.map((contestant) => ({ contestant, runs: [] as Measurement[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { contestant, runs } of samples) {
      if (runs.reduce((sum, { seconds }) => sum + seconds, 0) > PATIENCE_SECONDS) continue;
      runs.push(runOnce(contestant, scratch, round === 0));
    }
  }
  return samples.map(({ contestant: { name }, runs }) => ({
    name,
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: median(runs.map(({ megabytes }) => megabytes)),
  }));
}

function runOnce(
  { name, command, input, status: expected = 0, prepare, check }: Contestant,
  scratch: string,
  isChecked: boolean,
): Measurement {
  prepare?.();
  const [stdout = '', stderr = '', memory = ''] = ['stdout', 'stderr', 'memory'].map((file) =>
    join(scratch, file),
  );
  const stdio = [openSync(input ?? '/dev/null', 'r'), openSync(stdout, 'w'), openSync(stderr, 'w')];
  const start = performance.now();
  const { status, error } = spawnSync('time', ['-q', '-f', '%M', '-o', memory, ...command], {
    stdio,
    env,
  });
  const seconds = (performance.now() - start) / 1000;
  stdio.forEach(closeSync);
  if (error) throw new Error('the benchmark needs GNU time on the PATH', { cause: error });
  if (status !== expected) {
    const said = [stderr, stdout].map((file) => readFileSync(file, 'utf8').slice(-1500));
    throw new Error(`${name} exited with ${status}:\n${said.join('\n')}`);
  }
  if (isChecked) check?.(readFileSync(stdout, 'utf8'));
  return { name, seconds, megabytes: Number(readFileSync(memory, 'utf8')) / 1024 };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [low = NaN, high = low] = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return (low + high) / 2;
}
