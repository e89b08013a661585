import { fstatSync, readSync, writeSync } from 'node:fs';
import { MAX_INPUT_BYTES, tooLarge } from '../render/limits.ts';
import { decode } from '../yaml/encoding.ts';

// What a host's call needs goes by descriptor: Node's streams take longer to load than a small
// package takes to answer.

export const STDIN = 'stdin';

export function isStdinTerminal(): boolean {
  return fstatSync(0).isCharacterDevice() && process.stdin.isTTY;
}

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
    size += count;
  }
  throw tooLarge(STDIN);
}

/** Like `print`, but all is written, or an error thrown, before it returns. */
export function printWhole(text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(1, bytes, done));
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

/** Data, for another program to read. */
export function print(text: string): void {
  if (text !== '') process.stdout.write(text);
}

/** Messages, for a person. */
export function say(text: string): void {
  if (text !== '') process.stderr.write(text);
}
