import { printable } from './printable.ts';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal that says what is going on. Anywhere else it writes nothing. */
export class Progress {
  readonly #stream: NodeJS.WriteStream;
  #drawnAt = -Infinity;
  #isShown = false;

  constructor(stream: NodeJS.WriteStream = process.stderr) {
    this.#stream = stream;
  }

  /** Cheap enough to call for every item: it redraws ten times a second at most. */
  show(status: string): void {
    if (!this.#stream.isTTY || (this.#isShown && Date.now() - this.#drawnAt < REDRAW_MS)) return;
    const width = (this.#stream.columns || 80) - 1;
    this.#stream.write(CLEAR_LINE + printable(status).slice(0, width));
    this.#drawnAt = Date.now();
    this.#isShown = true;
  }

  /** Call before printing anything else. */
  clear(): void {
    if (this.#isShown) this.#stream.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
