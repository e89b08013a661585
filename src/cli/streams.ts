import { fstatSync, readSync, writeSync } from 'node:fs';
import { countInput } from '../render/engine.ts';
import { MAX_INPUT_BYTES, tooLarge } from '../render/limits.ts';
import { DESCRIPTORS, isTerminal, type Output } from '../report/terminal.ts';
import { decode } from '../yaml/encoding.ts';

export const STDIN = 'stdin';
const CHUNK_BYTES = 262_144;
const encoder = new TextEncoder();

export function readStdin(): string {
  let buffer = Buffer.allocUnsafe(Math.min(fstatSync(0).size, MAX_INPUT_BYTES) + 65_536);
  for (let size = 0; size <= MAX_INPUT_BYTES;) {
    if (size === buffer.length) {
      const larger = Buffer.allocUnsafe(Math.min(size * 4, MAX_INPUT_BYTES + 1));
      buffer.copy(larger);
      buffer = larger;
    }
    const count = whenReady(() => readSync(0, buffer, size, buffer.length - size, null));
    if (count === 0) return decode(buffer.subarray(0, size), STDIN);
    countInput(count);
    size += count;
  }
  throw tooLarge(STDIN);
}

/** Data, for another program to read. All is written, or an error thrown, before it returns. */
export function print(text: string): void {
  write('stdout', text);
}

/** Messages, for a person. */
export function say(text: string): void {
  write('stderr', text);
}

function write(output: Output, text: string): void {
  if (text === '') return;
  if (isTerminal(output)) return void process[output].write(text);
  // In chunks, because filling one small buffer again is quicker than touching a large one.
  const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, text.length * 3));
  for (let rest = text; rest !== '';) {
    const { read, written } = encoder.encodeInto(rest, chunk);
    for (let done = 0; done < written;) {
      done += whenReady(() => writeSync(DESCRIPTORS[output], chunk, done, written - done));
    }
    rest = rest.slice(read);
  }
}

/** A parent may hand over a pipe that does not block. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (problem) {
      if ((problem as NodeJS.ErrnoException).code !== 'EAGAIN') throw problem;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
