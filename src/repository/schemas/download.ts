import { mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { InputError, sha256 } from '../../value/index.ts';
import { textIfAny } from '../files/read-if-possible.ts';
import { shownLocation } from './location.ts';

const FRESH_MS = 24 * 60 * 60 * 1000;
const TIME_LIMIT_MS = 15_000;
/** The waits before the second and third attempts. */
const PAUSES_MS = [200, 1000];
const MAX_BYTES = 64 * 2 ** 20;

/**
 * The text at a URL, or undefined if the server has none. A copy is kept for a day, and for longer
 * while the server cannot be reached. `isUsable` keeps a proxy's error page out of the cache.
 */
export async function download(
  url: string,
  isUsable: (text: string) => boolean,
): Promise<string | undefined> {
  const home = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const file = join(home, 'preapply', 'schemas', sha256(url));
  const cached = textIfAny(file);
  if (cached !== undefined && Date.now() - statSync(file).mtimeMs < FRESH_MS) return cached;
  const answer = await withRetries(url);
  if ('failure' in answer) {
    if (cached !== undefined) return cached;
    throw new InputError(`cannot download it: ${answer.failure}`, { file: shownLocation(url) });
  }
  if (answer.text === undefined || !isUsable(answer.text)) return undefined;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, answer.text, { fsync: false });
  } catch {
    // Without a cache the next run is slower, and no less right.
  }
  return answer.text;
}

type Answer = { readonly text?: string } | { readonly failure: string; readonly mayPass: boolean };

async function withRetries(url: string): Promise<Answer> {
  let answer = await request(url);
  for (const pause of PAUSES_MS) {
    if (!('failure' in answer && answer.mayPass)) break;
    await setTimeout(pause);
    answer = await request(url);
  }
  return answer;
}

async function request(url: string): Promise<Answer> {
  if (!URL.canParse(url) || new URL(url).username !== '') {
    return { failure: 'give a valid URL, without a user or password', mayPass: false };
  }
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    const { ok, status, body } = response;
    if (!ok || body === null) {
      await body?.cancel();
      if (status === 404 || ok) return {};
      return { failure: `the server answered ${status}`, mayPass: status >= 500 || status === 429 };
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > MAX_BYTES) return { failure: 'it is larger than 64 MiB', mayPass: false };
      chunks.push(chunk);
    }
    return { text: new TextDecoder().decode(Buffer.concat(chunks)) };
  } catch (problem) {
    const { name, message, cause } = problem as Error;
    const reason = cause instanceof Error && cause.message !== '' ? cause.message : message;
    const failure = name === 'TimeoutError' ? `no answer in ${TIME_LIMIT_MS / 1000} s` : reason;
    return { failure, mayPass: true };
  }
}
