import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { Agent, request as forward } from 'node:https';
import { afterAll, beforeAll, beforeEach, expect } from '@jest/globals';
import { parse } from 'yaml';
import {
  kubeconfigFor,
  serve,
  startPreapply,
  type Received,
  type Running,
} from '../../test/support/background.ts';
import { folderWith } from '../../test/support/folders.ts';
import { run, type Finished } from '../../test/support/process.ts';
import { startApiServer, type ApiServer } from './api-server.ts';

interface Kubeconfig {
  clusters: [{ cluster: { server: string; 'certificate-authority': string } }];
  users: [{ user: { token: string } }];
}

/** A real API server behind a proxy that shows a test each request. Each test gets a namespace. */
export class LiveCluster {
  namespace = '';
  requests: Received[] = [];
  /** Runs before a request is passed on, and may answer it instead. */
  onRequest: ((request: Received, response: ServerResponse) => unknown) | undefined;
  /** Gives another status for an answer of the server, as a proxy that has timed out would. */
  onAnswer: ((request: Received) => number | undefined) | undefined;
  /** Leads to the proxy, and has the test's namespace. */
  kubeconfig = '';
  server!: ApiServer;
  direct!: Kubeconfig['clusters'][0]['cluster'];

  #proxy = '';
  #admin = {};

  constructor(serverFlags: readonly string[] = []) {
    let count = 0;
    beforeAll(() => this.#start(serverFlags));
    afterAll(() => this.server.stop());
    beforeEach(() => {
      count += 1;
      this.requests = [];
      this.onRequest = undefined;
      this.onAnswer = undefined;
      this.#useNamespace(`test-${count}`);
      this.kubectl(`create namespace ${this.namespace}`);
    });
  }

  async #start(serverFlags: readonly string[]): Promise<void> {
    this.server = startApiServer(undefined, serverFlags);
    const { clusters, users } = parse(readFileSync(this.server.kubeconfig, 'utf8')) as Kubeconfig;
    this.direct = clusters[0].cluster;
    const agent = new Agent({
      keepAlive: true,
      ca: readFileSync(this.direct['certificate-authority']),
    });
    const { url } = await serve(async (request, response) => {
      this.requests.push(request);
      await this.onRequest?.(request, response);
      if (response.headersSent) return;
      const { method, headers, body } = request;
      forward(this.direct.server + request.url, { method, headers, agent }, (answer) => {
        const status = this.onAnswer?.(request);
        if (status === undefined) {
          answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
        } else answer.resume().on('end', () => response.writeHead(status).end());
      })
        .on('error', () => response.destroy())
        .end(body);
    });
    [this.#proxy, this.#admin] = [url, users[0].user];
    this.#useNamespace('default');
  }

  #useNamespace(namespace: string): void {
    this.namespace = namespace;
    this.kubeconfig = kubeconfigFor({ server: this.#proxy }, this.#admin, { namespace });
  }

  /** The writes that are no dry runs. */
  get stores(): Received[] {
    return this.writes.filter(({ url }) => !url.includes('dryRun=All'));
  }

  get writes(): Received[] {
    return this.requests.filter(({ method }) => method !== 'GET');
  }

  /** Runs `preapply live` in the test's namespace, and forgets earlier requests. */
  live(command: string, ...args: string[]): Running {
    this.requests = [];
    return startPreapply(['live', command, '--kubeconfig', this.kubeconfig, ...args]);
  }

  /** The environment of a service account that may do only this, in the test's namespace. */
  userWho(verbs: string, resources: string): { KUBECONFIG: string } {
    this.kubectl(`create role ci --verb=${verbs} --resource=${resources}`);
    this.kubectl(`create rolebinding ci --role=ci --serviceaccount=${this.namespace}:ci`);
    this.kubectl('create serviceaccount ci');
    const token = this.kubectl('create token ci').trim();
    return { KUBECONFIG: kubeconfigFor(this.direct, { token }, { namespace: this.namespace }) };
  }

  /** Runs the real `kpt live` in the test's namespace. */
  kpt(...args: string[]): Finished {
    const KUBECONFIG = kubeconfigFor(this.direct, this.#admin, { namespace: this.namespace });
    return run('kpt', ['live', ...args], {
      env: { ...process.env, HOME: folderWith(), KUBECONFIG },
    });
  }

  exists(name: string): boolean {
    return this.kubectl(`get ${name} --ignore-not-found -o name`) !== '';
  }

  /** Words are split at spaces. Any objects are given as `-f -`. */
  tryKubectl(words: string, ...objects: object[]): Finished {
    const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects });
    const args = [
      '-n',
      this.namespace,
      ...words.split(' '),
      ...(objects.length > 0 ? ['-f', '-'] : []),
    ];
    return this.server.kubectl(args, objects.length > 0 ? input : undefined);
  }

  kubectl(words: string, ...objects: object[]): string {
    const { status, stdout, stderr } = this.tryKubectl(words, ...objects);
    if (status !== 0) throw new Error(`kubectl ${words}: ${stderr}`);
    return stdout;
  }

  get(name: string): unknown {
    return JSON.parse(this.kubectl(`get ${name} -o json --show-managed-fields`));
  }

  /** A merge patch, unless the flags say otherwise. */
  patch(name: string, patch: object, ...flags: string[]): void {
    this.kubectl(['patch', name, '--type=merge', ...flags, '-p', JSON.stringify(patch)].join(' '));
  }
}

/** Applies these objects, and expects this action for each. Strings among them are flags. */
export async function expectApplied(
  cluster: LiveCluster,
  action: string,
  ...given: (object | string)[]
): Promise<Finished> {
  const objects = given.filter((one) => typeof one === 'object');
  const done = await cluster.live(
    'apply',
    folderOf(...objects),
    ...given.filter((one) => typeof one === 'string'),
  );
  expect(done).toMatchObject({ status: 0 });
  expect(Object.values(actionsOf(done))).toEqual(objects.map(() => action));
  return done;
}

/** Applies a folder, and expects a second apply to send no write. */
export async function expectSettles(
  cluster: LiveCluster,
  folder: string,
  ...flags: string[]
): Promise<void> {
  const first = await cluster.live('apply', folder, ...flags);
  expect([first.status, first.status === 0 ? '' : first.stderr]).toEqual([0, '']);
  const second = await cluster.live('apply', folder, ...flags);
  expect([second.status, ...new Set(Object.values(actionsOf(second)))]).toEqual([0, 'unchanged']);
  expect(cluster.writes.map(({ url }) => url)).toEqual([]);
}

/** What a command printed for each object, by `Kind/name`, without the reason in brackets. */
export function actionsOf({ stdout }: Finished): Record<string, string> {
  const lines = stdout.matchAll(/^(\w+)\/(?:\S+\/)?(\S+) (.+?)(?: \(.*)?$/gm);
  return Object.fromEntries(
    [...lines].map(([, kind, name, action = '']) => [`${kind}/${name}`, action]),
  );
}

export function configMap(name: string, data: object = {}, metadata: object = {}): object {
  return manifest('v1 ConfigMap', name, { data }, metadata);
}

/** The folder of one of the cases in testdata/live/faults. */
export function faultCase(path: string): string {
  return `testdata/live/faults/${path}`;
}

export function folderOf(...objects: object[]): string {
  return folderWith({ 'all.yaml': objects.map((one) => JSON.stringify(one)).join('\n---\n') });
}

export function manifest(
  type: string,
  name: string,
  body: object = {},
  metadata: object = {},
): object {
  const [apiVersion, kind] = type.split(' ');
  return { apiVersion, kind, metadata: { name, ...metadata }, ...body };
}

export function deployment(
  name: string,
  container: object = {},
  spec: object = {},
  pod: object = {},
): object {
  const labels = { app: name };
  const containers = [{ name: 'app', image: 'nginx:1.27', ...container }];
  const template = { metadata: { labels }, spec: { containers, ...pod } };
  return manifest('apps/v1 Deployment', name, {
    spec: { selector: { matchLabels: labels }, template, ...spec },
  });
}

/** A CRD of `example.com` that keeps any field. The first version is stored. */
export function definition(kind: string, version: object = {}, names = ['v1']): object {
  const plural = `${kind.toLowerCase()}s`;
  const schema = {
    openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  };
  const versions = names.map((name, index) => ({
    name,
    served: true,
    storage: index === 0,
    schema,
    ...version,
  }));
  return manifest('apiextensions.k8s.io/v1 CustomResourceDefinition', `${plural}.example.com`, {
    spec: { group: 'example.com', scope: 'Namespaced', names: { kind, plural }, versions },
  });
}
