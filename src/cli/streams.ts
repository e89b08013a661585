import { MAX_INPUT_BYTES, tooLarge } from '../render/limits.ts';
import { decode } from '../yaml/encoding.ts';

export const STDIN = 'stdin';

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw tooLarge(STDIN);
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks), STDIN);
}

/** Data, for another program to read. */
export function print(text: string): void {
  if (text !== '') process.stdout.write(text);
}

/** Messages, for a person. */
export function say(text: string): void {
  if (text !== '') process.stderr.write(text);
}
