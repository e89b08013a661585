import { request as plainRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { gunzipSync } from 'node:zlib';
import type { Route } from './route.ts';

export interface OutgoingRequest {
  readonly method: string;
  readonly path: string;
  readonly accept: string;
  readonly payload?: { readonly type: string; readonly text: string };
  /** Gets the lines of a successful answer as they come, and the response then has no body. */
  readonly onLine?: (line: string) => void;
}

export interface Response {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export interface TimeLimits {
  /** Milliseconds for the whole answer. */
  readonly timeout: number;
  readonly signal: AbortSignal;
  /** Milliseconds that the answer may still take after `signal`. */
  readonly grace: number;
}

/** One HTTP request and its whole answer. Redirects are not followed. */
export async function roundTrip(
  route: Route,
  message: OutgoingRequest,
  limits: TimeLimits,
): Promise<Response> {
  const { timeout, signal, grace } = limits;
  const { method, path, accept, payload, onLine } = message;
  const request = route.protocol === 'https:' ? secureRequest : plainRequest;
  const outgoing = request({ ...route, method, path: route.path + path })
    .setHeader('User-Agent', 'preapply')
    .setHeader('Accept', accept);
  if (onLine !== undefined) outgoing.removeHeader('Accept-Encoding');
  if (payload !== undefined) outgoing.setHeader('Content-Type', payload.type);
  // With a string for a body, Node would encode the headers as UTF-8 a second time.
  const sent = payload && Buffer.from(payload.text);
  if (sent !== undefined) outgoing.setHeader('Content-Length', sent.length);
  let timer: NodeJS.Timeout | undefined;
  const giveUpIn = (milliseconds: number): void => {
    clearTimeout(timer);
    const giveUp = (): unknown => outgoing.destroy(new Error(`no answer in ${timeout / 1000} s`));
    timer = setTimeout(giveUp, milliseconds);
  };
  const onAbort = (): void => giveUpIn(grace);
  giveUpIn(timeout);
  signal.addEventListener('abort', onAbort);
  try {
    const chunks: Buffer[] = [];
    const { statusCode = 0, headers } = await new Promise<IncomingMessage>((resolve, reject) => {
      outgoing.on('error', reject).on('response', (incoming) => {
        if (onLine !== undefined && incoming.statusCode === 200) readLines(incoming, onLine);
        else incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
        incoming.on('error', reject).on('end', () => resolve(incoming));
      });
      outgoing.end(sent);
    });
    const bytes = Buffer.concat(chunks);
    const body = headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes;
    return { status: statusCode, headers, body: body.toString() };
  } catch (problem) {
    // The server closed an idle connection. Each of our writes is safe to repeat.
    const wasIdle =
      outgoing.reusedSocket && (problem as NodeJS.ErrnoException).code === 'ECONNRESET';
    if (!wasIdle || signal.aborted || onLine !== undefined) throw problem;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', onAbort);
  }
  return roundTrip(route, message, limits);
}

function readLines(incoming: IncomingMessage, onLine: (line: string) => void): void {
  let unfinished = '';
  incoming.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
}
