import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from '@jest/globals';
import { folderWith } from './folders.ts';
import { CLI, type Finished } from './process.ts';

export interface Running extends Promise<Finished> {
  readonly child: ChildProcessWithoutNullStreams;
}

/** Starts the built command without blocking, so that a server in the test can answer it. */
export function startPreapply(args: readonly string[], env: NodeJS.ProcessEnv = {}): Running {
  const child = spawn(process.execPath, [CLI, ...args], {
    env: { PATH: process.env.PATH, HOME: folderWith(), ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => (output.stderr += chunk));
  const finished = once(child, 'close').then(() => ({ status: child.exitCode, ...output }));
  return Object.assign(finished, { child });
}

export interface Received {
  readonly method: string;
  readonly url: string;
  readonly headers: IncomingMessage['headers'];
  readonly body: string;
}

const stoppers: (() => void)[] = [];
afterAll(() => stoppers.forEach((stop) => stop()));

/** An HTTP server on loopback, which is stopped after the test file if not before. */
export async function serve(
  answer: (request: Received, response: ServerResponse) => unknown,
): Promise<{ url: string; stop: () => void }> {
  const server = createServer((incoming, response) => {
    const { method = '', url = '', headers } = incoming;
    text(incoming).then(
      (body) => answer({ method, url, headers, body }, response),
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = (): void => server.close().closeAllConnections();
  stoppers.push(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

/** The path of a new kubeconfig with one context. */
export function kubeconfigFor(cluster: object, user: object = {}, context: object = {}): string {
  const config = {
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', ...context } }],
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user }],
  };
  return join(folderWith({ config: JSON.stringify(config) }), 'config');
}
