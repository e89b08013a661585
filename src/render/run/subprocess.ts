import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { FILE_BYTES } from '../package/limits.ts';
import { Interrupted, SIGNALS } from './interrupted.ts';
import { openPipes, type Pipes } from './pipes.ts';

const MAX_STDERR_BYTES = 2 ** 20;

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  /** What to do if the program is missing. */
  readonly advice?: string;
  /** Ends whatever outlives the program when it is killed, as a container does. */
  readonly cleanUp?: () => void;
}

export interface Finished {
  readonly exitCode: number;
  readonly stdout: Buffer;
  readonly stderr: string;
  /** Why it did not run to its own end, if it did not. */
  readonly failure?: string;
}

/**
 * Runs a command on `input`. However this process or that one ends, none of it is left behind.
 * A signal to this process ends it too, and is thrown as `Interrupted`.
 */
export async function runCommand(
  command: Command,
  input: string,
  timeoutSeconds: number,
): Promise<Finished> {
  const pipes = await openPipes();
  let running: RunningCommand | undefined;
  let interruption: Interrupted | undefined;
  const onExit = (): void => running?.abort('was interrupted');
  const onSignal = (signal: NodeJS.Signals): void => {
    interruption = new Interrupted(signal);
    onExit();
  };
  const onTimeout = (): void => running?.abort(`did not finish in ${timeoutSeconds} s`);
  // These come first, or a signal just after the start would leave the program running.
  process.on('exit', onExit);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  const timer = setTimeout(onTimeout, timeoutSeconds * 1000);
  try {
    running = new RunningCommand(command, pipes);
    const finished = await running.finish(input);
    if (interruption) throw interruption;
    return finished;
  } finally {
    clearTimeout(timer);
    process.off('exit', onExit);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

/** A program in a process group of its own, so that one signal reaches its children too. */
class RunningCommand {
  readonly #command: Command;
  readonly #child: ChildProcess;
  readonly #streams: { stdin: Writable; stdout: Readable; stderr: Readable };
  #failure: string | undefined;

  constructor(command: Command, pipes: Pipes | undefined) {
    this.#command = command;
    const { program, args, advice = '' } = command;
    const detached = process.platform !== 'win32';
    try {
      if (pipes) {
        this.#child = spawn(program, args, { detached, stdio: [...pipes.descriptors] });
        this.#streams = pipes;
      } else this.#child = this.#streams = spawn(program, args, { detached });
    } finally {
      pipes?.descriptors.forEach((descriptor) => closeSync(descriptor));
    }
    this.#child.on('error', ({ code }: NodeJS.ErrnoException) => {
      const reason = code === 'ENOENT' ? `was not found${advice}` : `cannot be run (${code})`;
      this.#failure = `could not start: "${program}" ${reason}`;
    });
    // What a failed program started may hold its output open, which would look like a hang.
    this.#child.on('exit', (code) => code !== 0 && this.#killGroup());
  }

  /** Sends the input, and waits for the program to end and its output to close. */
  async finish(input: string): Promise<Finished> {
    const child = this.#child;
    const streams = this.#streams;
    // A function returns what it was sent, perhaps indented further, and may add a file's worth.
    const allowance = 2 * input.length;
    const stdout = new Capture((size) => FILE_BYTES.isPassedBy(size - allowance));
    const stderr = new Capture((size) => size > MAX_STDERR_BYTES);
    streams.stdout.on('data', (chunk: Buffer) => {
      if (stdout.add(chunk)) return;
      this.abort(`printed more than ${Math.floor((FILE_BYTES.amount + allowance) / 2 ** 20)} MiB`);
    });
    streams.stderr.on('data', (chunk: Buffer) => stderr.add(chunk));
    // A function need not read its input.
    streams.stdin.on('error', () => {}).end(input);

    await Promise.all([child, streams.stdout, streams.stderr].map(closing));
    if (child.signalCode !== null) this.abort(`was killed by ${child.signalCode}`);
    this.#killGroup();
    streams.stdin.destroy();
    const failure = this.#failure;
    return failure === undefined
      ? { exitCode: child.exitCode ?? 1, stdout: stdout.bytes(), stderr: stderr.text() }
      : { exitCode: 1, stdout: Buffer.alloc(0), stderr: stderr.text(), failure };
  }

  abort(reason: string): void {
    if (this.#failure !== undefined) return;
    this.#failure = reason;
    this.#killGroup();
    this.#command.cleanUp?.();
    this.#streams.stdout.destroy();
    this.#streams.stderr.destroy();
  }

  #killGroup(): void {
    try {
      if (this.#child.pid !== undefined) process.kill(-this.#child.pid, 'SIGKILL');
    } catch {
      this.#child.kill('SIGKILL');
    }
  }
}

/** Unlike `events.once`, this does not reject when the emitter reports an error first. */
function closing(emitter: NodeJS.EventEmitter): Promise<void> {
  return new Promise((resolve) => emitter.once('close', resolve));
}

/** Keeps the start of a stream. */
class Capture {
  #size = 0;
  readonly #isTooMuch: (size: number) => boolean;
  readonly #chunks: Buffer[] = [];

  constructor(isTooMuch: (size: number) => boolean) {
    this.#isTooMuch = isTooMuch;
  }

  /** False once the limit is passed. */
  add(chunk: Buffer): boolean {
    if (!this.#isTooMuch(this.#size)) this.#chunks.push(chunk);
    this.#size += chunk.length;
    return !this.#isTooMuch(this.#size);
  }

  bytes(): Buffer {
    return Buffer.concat(this.#chunks);
  }

  text(): string {
    return this.bytes().toString() + (this.#isTooMuch(this.#size) ? '\n(the rest was cut)\n' : '');
  }
}
