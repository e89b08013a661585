import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { SIGNALS } from '../../render/index.ts';

/** A new, empty folder that is removed however the process ends, short of SIGKILL. */
export class TemporaryFolder {
  readonly path: string;
  readonly #stopWriters: () => void;

  /** `stopWriters` ends any programs that may still be writing into it. */
  constructor(stopWriters = (): void => {}) {
    this.#stopWriters = stopWriters;
    process.on('exit', this.#delete);
    for (const signal of SIGNALS) process.on(signal, this.#onSignal);
    this.path = realpathSync(mkdtempSync(join(tmpdir(), 'preapply-')));
  }

  async remove(): Promise<void> {
    this.#delete();
    // Node hands over a signal only when it next polls, and drops it if nobody listens by then.
    await setImmediate();
    await setImmediate();
    this.#stopListening();
  }

  readonly #onSignal = (signal: NodeJS.Signals): void => {
    this.#delete();
    this.#stopListening();
    process.kill(process.pid, signal);
  };

  readonly #delete = (): void => {
    this.#stopWriters();
    try {
      rmSync(this.path, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // A file that cannot be removed is no reason to fail a run.
    }
  };

  #stopListening(): void {
    process.off('exit', this.#delete);
    for (const signal of SIGNALS) process.off(signal, this.#onSignal);
  }
}
