import { setMaxListeners } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMap, parseJson, toJson, type Value, type ValueMap } from '../../value/index.ts';
import type { Endpoint } from './connection/endpoint.ts';
import { roundTrip, type OutgoingRequest, type Response } from './connection/round-trip.ts';
import type { Route } from './connection/route.ts';
import { ApiError, ConnectionError, messageOf } from './errors.ts';

/** How often a request is sent, if it is throttled or if a read's connection breaks. */
const MAX_ATTEMPTS = 10;
const RECONNECT_STEP_MS = 200;
const MAX_RETRY_AFTER_SECONDS = 300;
/** How long a write that is under way may take to be answered once the run is stopped. */
const GRACE_MS = 2000;

export interface TransportOptions {
  /** The most milliseconds to wait for one answer. The default is 30,000. */
  readonly timeout?: number;
  /** Ends reads at once and refuses new requests. Writes under way get a moment to finish. */
  readonly signal?: AbortSignal;
  /** Gets each distinct warning that the server sends. */
  readonly onWarning?: (warning: string) => void;
}

export interface Request {
  readonly method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Already encoded. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly body?: Value;
  /** The body, if the caller has serialised it. */
  readonly text?: string;
  readonly contentType?: string;
  readonly accept?: string;
  /** Keeps the server's messages, which may quote the object, out of errors and warnings. */
  readonly isSecret?: boolean;
  /** Drops the server's warnings, for a request about kinds that the user has not chosen. */
  readonly ignoresWarnings?: boolean;
}

/** Requests to one API server over kept-alive connections, slowed down when the server asks. */
export class Transport {
  readonly #endpoint: Endpoint;
  readonly #timeout: number;
  readonly #signal: AbortSignal;
  readonly #onWarning: TransportOptions['onWarning'];
  readonly #warnings = new Set<string>();
  #route: Promise<Route> | undefined;
  /** After a 429 every request waits until this time, not only the one that was refused. */
  #pausedUntil = 0;
  /** The `Date` header of the last answer. */
  #serverDate = '';

  constructor(endpoint: Endpoint, { timeout = 30_000, signal, onWarning }: TransportOptions = {}) {
    this.#endpoint = endpoint;
    this.#timeout = timeout;
    this.#signal = AbortSignal.any(signal === undefined ? [] : [signal]);
    this.#onWarning = onWarning;
    setMaxListeners(0, this.#signal);
  }

  /** The server's address, without any user name or password. */
  get server(): string {
    const { origin, pathname } = this.#endpoint.server;
    return origin + pathname.replace(/\/$/, '');
  }

  /** The earlier of our clock and the server's, so that a clock that is ahead expires nothing early. */
  get now(): Date {
    // The header has whole seconds, so the server's time is less than a second after it.
    const serverClock = Date.parse(this.#serverDate) + 1000 || Infinity;
    return new Date(Math.min(Date.now(), serverClock));
  }

  async json(request: Request): Promise<ValueMap> {
    const value = parseJson(await this.text(request));
    if (isMap(value)) return value;
    const reason = `${this.server} does not answer like a Kubernetes API server`;
    throw new ConnectionError(reason, isWrite(request));
  }

  /** Throws an `ApiError` for a refusal, and a `ConnectionError` when nothing more can be done. */
  async text(request: Request): Promise<string> {
    let hasReauthenticated = false;
    for (let attempt = 1; ; attempt++) {
      await this.pause(this.#pausedUntil - Date.now());
      const route = (this.#route ??= this.#authenticate());
      const { status, headers, body } = await this.#exchange(request, await route);
      this.#serverDate = headers.date ?? '';
      if (status >= 200 && status < 300) {
        if (!request.ignoresWarnings) this.#relayWarnings(request, headers);
        return body;
      }
      const delay = retryDelay(status, headers);
      if (delay !== undefined && attempt < MAX_ATTEMPTS) {
        this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + delay);
      } else if (status !== 401) {
        throw ApiError.from(status, parseJson(body), request.isSecret === true);
      } else if (hasReauthenticated) {
        throw new ConnectionError(`${this.server} does not accept the credentials (401)`);
      } else {
        // The token may have been rotated.
        if (this.#route === route) this.#route = undefined;
        hasReauthenticated = true;
      }
    }
  }

  /**
   * Hands over each line of a long answer as it comes, until `signal` or the timeout. It is sent
   * once, and a connection that breaks only ends it. Throws an `ApiError` for a refusal.
   */
  async stream(
    request: Request,
    signal: AbortSignal,
    onLine: (line: string) => void,
  ): Promise<void> {
    const route = await (this.#route ??= this.#authenticate());
    const limits = { timeout: this.#timeout, signal: this.#signalOr(signal), grace: 0 };
    if (limits.signal.aborted) return;
    const answer = await roundTrip(route, { ...outgoingOf(request), onLine }, limits).catch(
      () => {},
    );
    if (answer !== undefined && answer.status >= 300) {
      throw ApiError.from(answer.status, parseJson(answer.body), request.isSecret === true);
    }
  }

  /** Waits, or returns early on `signal`. Throws a `ConnectionError` if the run is stopped. */
  async pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
    if (milliseconds > 0) {
      await sleep(milliseconds, null, { signal: this.#signalOr(signal) }).catch(() => {});
    }
    if (this.#signal.aborted) throw this.#stopped(false);
  }

  #signalOr(other: AbortSignal | undefined): AbortSignal {
    return other === undefined ? this.#signal : AbortSignal.any([this.#signal, other]);
  }

  async #authenticate(): Promise<Route> {
    try {
      return await this.#endpoint.authenticate({ timeout: this.#timeout, signal: this.#signal });
    } catch (cause) {
      this.#route = undefined;
      if (this.#signal.aborted) throw this.#stopped(false);
      const reason = `cannot get the kubeconfig's credentials: ${messageOf(cause)}`;
      throw new ConnectionError(reason, false, { cause });
    }
  }

  async #exchange(request: Request, route: Route, attempt = 1): Promise<Response> {
    const message = outgoingOf(request);
    const grace = isWrite(request) ? GRACE_MS : 0;
    if (this.#signal.aborted) throw this.#stopped(false);
    try {
      return await roundTrip(route, message, {
        timeout: this.#timeout,
        signal: this.#signal,
        grace,
      });
    } catch (cause) {
      const { code, syscall } = cause as NodeJS.ErrnoException;
      const mayHaveArrived = isWrite(request) && syscall !== 'connect';
      if (this.#signal.aborted) throw this.#stopped(mayHaveArrived);
      if (message.method === 'GET' && code === 'ECONNRESET' && attempt < MAX_ATTEMPTS) {
        await this.pause(attempt * RECONNECT_STEP_MS);
        return this.#exchange(request, route, attempt + 1);
      }
      const reason = `cannot reach ${this.server}: ${messageOf(cause)}`;
      throw new ConnectionError(reason, mayHaveArrived, { cause });
    }
  }

  #stopped(isOutcomeUnknown: boolean): ConnectionError {
    return new ConnectionError(messageOf(this.#signal.reason), isOutcomeUnknown);
  }

  #relayWarnings({ isSecret }: Request, { warning }: IncomingHttpHeaders): void {
    if (warning === undefined) return;
    // Node gives each byte of a header as one character, and the server writes UTF-8.
    const decoded = Buffer.from(warning, 'latin1').toString();
    for (const [, quoted = ''] of decoded.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)) {
      const text = isSecret
        ? 'a warning about a Secret is withheld'
        : quoted.replace(/\\(.)/g, '$1');
      if (!this.#warnings.has(text)) this.#onWarning?.(text);
      this.#warnings.add(text);
    }
  }
}

function outgoingOf(request: Request): OutgoingRequest {
  const { method = 'GET', body, contentType = 'application/json' } = request;
  const { text = body === undefined ? undefined : toJson(body) } = request;
  return {
    method,
    path: request.path + queryOf(request),
    accept: request.accept ?? 'application/json',
    payload: text === undefined ? undefined : { type: contentType, text },
  };
}

function isWrite({ method = 'GET', query }: Request): boolean {
  return method !== 'GET' && query?.dryRun === undefined;
}

function queryOf({ query = {} }: Request): string {
  const pairs = Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]);
  return pairs.length === 0 ? '' : `?${new URLSearchParams(pairs).toString()}`;
}

/** Milliseconds to wait, if the server asks for the request to be sent again. */
function retryDelay(status: number, headers: IncomingHttpHeaders): number | undefined {
  const header = headers['retry-after'];
  if (status !== 429 && (status < 500 || header === undefined)) return undefined;
  const seconds = /^\d+$/.test(header ?? '') ? Number(header) : 1;
  return seconds <= MAX_RETRY_AFTER_SECONDS ? seconds * 1000 : undefined;
}
