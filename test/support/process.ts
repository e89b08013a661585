import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { resolve } from 'node:path';

export const CLI = resolve('dist/bin/preapply.cjs');

export interface Finished {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program to its end. A missing program throws, so that no test passes without its tool. */
export function run(
  program: string,
  args: readonly string[],
  options: SpawnSyncOptions = {},
): Finished {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    maxBuffer: Infinity,
    env: process.env,
    ...options,
    encoding: 'utf8',
  });
  if (error !== undefined) throw error;
  return { status, stdout, stderr };
}

/** Runs a program that must succeed, and gives its output. */
export function output(...call: Parameters<typeof run>): string {
  const { status, stdout, stderr } = run(...call);
  if (status !== 0) throw new Error(`${call[0]} ${call[1].join(' ')} exited ${status}: ${stderr}`);
  return stdout;
}

/** Runs the built command. */
export function preapply(args: readonly string[], options?: SpawnSyncOptions): Finished {
  return run(process.execPath, [CLI, ...args], options);
}
