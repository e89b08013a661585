import { fail, StarlarkError, type Position } from './errors.ts';

export const MIB = 2 ** 20;

/** What one run may use. docs/starlark.md states the same figures. */
export const LIMITS = {
  steps: 200_000_000,
  /** Seconds of processor time. This catches work that takes longer than its steps suggest. */
  seconds: 10,
  callDepth: 500,
  /** Levels of brackets and blocks in the source, and of lists and dicts in a value. */
  nesting: 200,
  /** How far the heap may grow. */
  memory: 512 * MIB,
  stringBytes: 32 * MIB,
  elements: 4_000_000,
  printedBytes: 8 * MIB,
  intBits: 65_536,
  /** The size of the data that a script adds to the resources. */
  outputBytes: 64 * MIB,
} as const;

/** Few enough that no script can allocate more than some tens of megabytes between two checks. */
const STEPS_BETWEEN_CHECKS = 100_000;
const BYTES_PER_STEP = 8;

export interface ThreadOptions {
  /**
   * Whether to give what go.starlark.net gave until 2023, where that is other data than today:
   * `json.encode(1.0)` is `1`, and `a & b` has the order of the smaller set.
   */
  readonly isLegacy?: boolean;
  /** Gets what the script printed, however it ends. */
  readonly onPrinted?: (text: string) => void;
}

interface Thread extends Pick<ThreadOptions, 'isLegacy'> {
  /** The operation in progress. Compiled code sets it before anything that can fail. */
  position: Position | undefined;
  depth: number;
  /** What the script has printed. */
  printed: string;
}

/** The state of the run. A script runs synchronously, so there is only ever one. */
export const thread: Thread = { position: undefined, depth: 0, printed: '' };

let stepsUntilCheck = Infinity;
let stepsLeft = Infinity;
/** Measured at the first check, which most scripts never reach. */
let start: { heap: number; cpu: NodeJS.CpuUsage } | undefined;

/** Runs `work` under the limits. */
export function runThread<T>(work: () => T, { isLegacy, onPrinted }: ThreadOptions = {}): T {
  Object.assign(thread, { position: undefined, depth: 0, printed: '', isLegacy });
  stepsUntilCheck = STEPS_BETWEEN_CHECKS;
  stepsLeft = LIMITS.steps;
  start = undefined;
  try {
    return work();
  } catch (problem) {
    throw located(problem);
  } finally {
    stepsUntilCheck = Infinity;
    onPrinted?.(thread.printed);
  }
}

/** Gives an error the position of the operation in progress, if it has none yet. */
export function located(problem: unknown): unknown {
  // Calls and nesting are each limited, but together they can still exhaust JavaScript's stack.
  const error = isStackOverflow(problem) ? new StarlarkError('nested too deeply') : problem;
  if (error instanceof StarlarkError && error.trace.length === 0 && thread.position) {
    error.trace.push(thread.position);
  }
  return error;
}

function isStackOverflow(problem: unknown): boolean {
  const { name, message } = problem as Partial<Error>;
  return name === 'RangeError' && message === 'Maximum call stack size exceeded';
}

/** Accounts for work before it is done. A step is about one node of the syntax tree. */
export function spend(steps: number): void {
  if ((stepsUntilCheck -= steps) < 0) checkLimits();
}

function checkLimits(): void {
  stepsLeft -= STEPS_BETWEEN_CHECKS - stepsUntilCheck;
  stepsUntilCheck = STEPS_BETWEEN_CHECKS;
  if (stepsLeft < 0) exceeded(`${LIMITS.steps / 1e6} million steps`);
  const heap = process.memoryUsage().heapUsed;
  start ??= { heap, cpu: process.cpuUsage() };
  if (heap - start.heap > LIMITS.memory) exceeded(`${LIMITS.memory / MIB} MiB of memory`);
  const { user, system } = process.cpuUsage(start.cpu);
  if (user + system > LIMITS.seconds * 1e6) exceeded(`${LIMITS.seconds} seconds`);
}

/** Accounts for reading or making a string of this length. */
export function spendOnBytes(length: number): void {
  checkStringLength(length);
  spend(Math.ceil(length / BYTES_PER_STEP));
}

export function checkStringLength(length: number): void {
  if (length > LIMITS.stringBytes) exceeded(`${LIMITS.stringBytes / MIB} MiB in one string`);
}

/** Accounts for `added` elements of a collection that then has `total`. */
export function spendOnElements(added: number, total = added): void {
  if (total > LIMITS.elements) exceeded(`${LIMITS.elements / 1e6} million elements in one value`);
  spend(added);
}

/** Accounts for one value in a walk that is `depth` levels down. */
export function spendOnNested(depth: number): void {
  if (depth > LIMITS.nesting) exceeded(`${LIMITS.nesting} levels of nesting in one value`);
  spend(8);
}

export function print(line: string): void {
  if (thread.printed.length + line.length > LIMITS.printedBytes) {
    exceeded(`${LIMITS.printedBytes / MIB} MiB of printed text`);
  }
  thread.printed += `${line}\n`;
}

export function exceeded(limit: string): never {
  return fail(`the script exceeded the limit of ${limit}`);
}
