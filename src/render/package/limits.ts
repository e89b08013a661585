// All input is held in memory, and Node aborts when its heap is full. Input within these limits
// fits whatever the output mode, and input past them is refused while that is still possible.
import { InputError } from '../../value/index.ts';

const MIB = 2 ** 20;

/** As in kpt. */
export const DEFAULT_FUNCTION_TIMEOUT_SECONDS = 300;

/** A limit that grows with Node's heap. */
class Limit {
  readonly #perGibibyte: number;
  readonly #describe: (amount: number) => string;

  constructor(perGibibyte: number, describe: (amount: number) => string) {
    this.#perGibibyte = perGibibyte;
    this.#describe = describe;
  }

  get amount(): number {
    const heap = process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit;
    // Past eight times the base, a file would near the longest string that Node can hold.
    return this.#perGibibyte * Math.min(8, Math.max(1, Math.floor(heap / (1024 * MIB))));
  }

  /** Few runs come near a limit, so the others never pay for loading `node:v8`. */
  isPassedBy(amount: number): boolean {
    return amount > this.#perGibibyte && amount > this.amount;
  }

  /** Throws an `InputError` about `file` if `amount` is past the limit. */
  enforce(amount: number, file: string): void {
    if (!this.isPassedBy(amount)) return;
    const advice = 'a larger --max-old-space-size in NODE_OPTIONS raises it';
    throw new InputError(`${this.#describe(this.amount)}; ${advice}`, { file });
  }
}

/** For one file, or standard input. */
export const FILE_BYTES = new Limit(
  32 * MIB,
  (most) => `it is larger than the limit of ${most / MIB} MiB`,
);
const FILE_ENTRIES = new Limit(
  4_000_000,
  (most) => `it is past the limit of ${most} lines, commas and brackets`,
);
export const FILE_RESOURCES = new Limit(
  100_000,
  (most) => `it is past the limit of ${most} documents and resources`,
);

/** For all the files that one render or eval reads. */
export const RUN_CHARACTERS = new Limit(
  96 * MIB,
  (most) => `its manifests together are larger than the limit of ${most / MIB} MiB`,
);
export const RUN_RESOURCES = new Limit(
  150_000,
  (most) => `it holds more than the limit of ${most} resources`,
);

/** For a step that is another program. Its answer is held in memory beside all that was read. */
export const PROGRAM_RESOURCES = new Limit(
  100_000,
  (most) => `a program can be run on at most ${most} resources`,
);
export const PROGRAM_CHARACTERS = new Limit(
  80 * MIB,
  (most) => `a program can be sent at most ${most / MIB} MiB`,
);

/** A line or a value takes far more memory than the two or three bytes in which it can be written. */
export function enforceEntryLimit(text: string, file: string): void {
  if (!FILE_ENTRIES.isPassedBy(text.length)) return;
  let entries = 0;
  for (const mark of '\n,[{') {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) entries++;
  }
  FILE_ENTRIES.enforce(entries, file);
}
