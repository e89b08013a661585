import { printable } from './printable.ts';
import { isTerminal } from './terminal.ts';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal that says what is going on. Anywhere else it writes nothing. */
export class Progress {
  readonly #terminal = isTerminal('stderr') ? process.stderr : undefined;
  #drawnAt = -Infinity;
  #isShown = false;

  /** Cheap enough to call for every item: it redraws ten times a second at most. */
  show(status: string): void {
    if (!this.#terminal || (this.#isShown && Date.now() - this.#drawnAt < REDRAW_MS)) return;
    const width = (this.#terminal.columns || 80) - 1;
    this.#terminal.write(CLEAR_LINE + printable(status).slice(0, width));
    this.#drawnAt = Date.now();
    this.#isShown = true;
  }

  /** Call before printing anything else. */
  clear(): void {
    if (this.#isShown) this.#terminal?.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
