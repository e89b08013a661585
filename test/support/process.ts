import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';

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

/** Waits for something that another process does. */
export async function until(isDone: () => boolean): Promise<void> {
  for (const deadline = Date.now() + 60_000; !isDone(); await setTimeout(20)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${String(isDone)}`);
  }
}

/** Fails unless the process ends. One that nobody has reaped yet counts as ended. */
export async function expectEnded(pid: number): Promise<void> {
  if (!(pid > 0)) throw new Error(`${pid} is no process id`);
  await until(() => !isRunning(pid));
}

/** In a container nothing may reap an orphan, which then stays as a zombie. */
function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
