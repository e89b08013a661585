import { Resource } from '../../krm/index.ts';
import { isSecret, type ObjectRef } from '../../kube/index.ts';
import type { ClusterIdentity } from '../../plan/index.ts';
import {
  child,
  didYouMean,
  getIn,
  isList,
  isMap,
  listAt,
  mapOf,
  parseJson,
  textAt,
  toJson,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { unicodeEscape } from '../../yaml/index.ts';
import { apiPath, DEFAULT_CONCURRENCY, Discovery, type ServedKind } from './discovery.ts';
import { ApiError, ignoring, isTimeout } from './errors.ts';
import type { KubeconfigOptions } from './connection/kubeconfig.ts';
import type { Request, Transport, TransportOptions } from './transport.ts';

export const PAGE_SIZE = 500;
/** The server reads an apply as YAML, which refuses these characters or takes them for line breaks. */
const SPECIAL_IN_YAML = /[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g;
/** An `Accept` header that asks for only the metadata. A server that cannot do that sends everything. */
const asPartial = (kind: string): string =>
  `application/json;as=${kind};g=meta.k8s.io;v=v1,application/json`;

export interface ConnectOptions extends KubeconfigOptions, TransportOptions {
  /** For objects that name none. The default is the context's. */
  readonly namespace?: string;
  /** The most objects that are worked on at once. */
  readonly concurrency?: number;
}

export interface WriteOptions {
  readonly manager: string;
  readonly dryRun?: boolean;
}

export interface ListOptions extends Pick<Request, 'ignoresWarnings'> {
  /** The most objects in one page. */
  readonly limit?: number;
  readonly metadataOnly?: boolean;
  readonly labelSelector?: string;
}

export interface Page {
  readonly objects: readonly Resource[];
  /** How many objects later pages hold: `Infinity` if the server does not say. */
  readonly remaining: number;
}

/** The objects of one kind that a watch follows. */
export interface WatchScope {
  readonly type: Pick<ObjectRef, 'apiVersion' | 'kind'>;
  /** Empty for all namespaces. */
  readonly namespace: string;
  /** The only object to follow, if there is only one. */
  readonly name?: string;
}

/** Reads a kubeconfig and asks its server what it serves. Throws `InputError` if either fails. */
export async function connect(options: ConnectOptions = {}): Promise<KubeClient> {
  // Node's network modules are slow to load, and most users of the library never connect.
  const { loadEndpoint } = await import('./connection/endpoint.ts');
  const { Transport } = await import('./transport.ts');
  const endpoint = loadEndpoint(options);
  const transport = new Transport(endpoint, options);
  const { namespace = endpoint.namespace, concurrency = DEFAULT_CONCURRENCY } = options;
  return new KubeClient(transport, await Discovery.read(transport), namespace, concurrency);
}

/** Objects by kind and name. A method throws `ApiError` when the server refuses. */
export class KubeClient {
  readonly transport: Transport;
  readonly namespace: string;
  readonly concurrency: number;
  #discovery: Discovery;
  #rereading: Promise<Discovery> | undefined;

  constructor(transport: Transport, discovery: Discovery, namespace: string, concurrency: number) {
    this.transport = transport;
    this.namespace = namespace;
    this.concurrency = concurrency;
    this.#discovery = discovery;
  }

  get discovery(): Discovery {
    return this.#discovery;
  }

  /** Callers at the same time share one reading, so that an older one cannot replace a newer. */
  async rediscover(): Promise<void> {
    this.#rereading ??= Discovery.read(this.transport).finally(() => (this.#rereading = undefined));
    this.#discovery = await this.#rereading;
  }

  kindOf(type: Pick<ObjectRef, 'apiVersion' | 'kind'>): ServedKind {
    const served = this.#discovery.find(type);
    if (served !== undefined) return served;
    const { kinds, unavailable } = this.#discovery;
    const versions = kinds.filter(({ kind }) => kind === type.kind).map((kind) => kind.apiVersion);
    const siblings = kinds.flatMap((one) => (one.apiVersion === type.apiVersion ? one.kind : []));
    const advice =
      (unavailable.includes(type.apiVersion) && '; the server behind that API is down') ||
      (versions.length > 0 && `; it has that kind in ${versions.join(', ')}`) ||
      didYouMean(type.kind, siblings) ||
      '; install its CRD first';
    const message = `the cluster does not serve ${type.kind} in ${type.apiVersion}${advice}`;
    throw new ApiError(400, 'UnknownKind', message);
  }

  async identity(): Promise<ClusterIdentity> {
    const ref = { apiVersion: 'v1', kind: 'Namespace', namespace: '', name: 'kube-system' };
    const system = await this.get(ref).catch(ignoring(403));
    return { server: this.transport.server, uid: textAt(system?.value, 'metadata', 'uid') };
  }

  /** Undefined if there is no such object. */
  async get(ref: ObjectRef): Promise<Resource | undefined> {
    return this.#send(ref, { path: this.#pathOf(ref) }).catch(ignoring(404));
  }

  /** A kind's objects in one namespace, or in all when that is empty. */
  async *list(
    served: ServedKind,
    namespace: string,
    { limit = PAGE_SIZE, metadataOnly, labelSelector, ignoresWarnings }: ListOptions = {},
  ): AsyncGenerator<Page> {
    const { apiVersion, kind } = served;
    const path = collectionPath(served, namespace);
    let token = '';
    do {
      const list = await this.transport.json({
        path,
        query: { limit: String(limit), continue: token, labelSelector },
        accept: metadataOnly ? asPartial('PartialObjectMetadataList') : undefined,
        isSecret: isSecret(served),
        ignoresWarnings,
      });
      token = textAt(list, 'metadata', 'continue');
      const count = getIn(list, ['metadata', 'remainingItemCount']);
      // The items of a list carry no type, or that of their metadata.
      const type = { apiVersion, kind };
      yield {
        objects: listAt(list, 'items')
          .filter(isMap)
          .map((item) => new Resource({ ...type, ...item, ...type })),
        remaining: token === '' ? 0 : typeof count === 'number' && count > 0 ? count : Infinity,
      };
    } while (token !== '');
  }

  /** The current resourceVersion of a collection, at which a watch can begin. */
  async versionOf(scope: WatchScope): Promise<string> {
    const request = this.#requestFor(scope, { limit: '1' });
    const accept = asPartial('PartialObjectMetadataList');
    return textAt(await this.transport.json({ ...request, accept }), 'metadata', 'resourceVersion');
  }

  /**
   * Reports each change after `version`. It returns when the watch ends: on `signal`, when the
   * version has expired, when the connection closes, or after the timeout of a request.
   */
  async watch(
    scope: WatchScope,
    version: string,
    signal: AbortSignal,
    onChange: (object: Resource, isDeleted: boolean) => void,
  ): Promise<void> {
    const request = this.#requestFor(scope, { watch: 'true', resourceVersion: version });
    await this.transport.stream(request, signal, (line) => {
      const { type, object } = mapOf(parseJson(line));
      // After an event of the type ERROR, the server ends the watch.
      if (type !== 'ERROR' && isMap(object)) onChange(new Resource(object), type === 'DELETED');
    });
  }

  async create(ref: ObjectRef, body: ValueMap, options: WriteOptions): Promise<Resource> {
    segment(ref.name);
    const path = collectionPath(this.kindOf(ref), ref.namespace);
    return this.#send(ref, { method: 'POST', path, query: writeQuery(options), body });
  }

  /**
   * A server-side apply that takes conflicting fields from their managers. An answer of only the
   * metadata saves both sides time.
   */
  async apply(
    ref: ObjectRef,
    body: ValueMap,
    options: WriteOptions & { readonly metadataOnly?: boolean },
    subresource?: 'status',
  ): Promise<Resource> {
    const answer = await this.#send(ref, {
      method: 'PATCH',
      path: this.#pathOf(ref, subresource),
      // An apply checks for unknown fields whatever this says. All that `Strict` adds is a second
      // parse in search of repeated keys, which JSON made from a map cannot have.
      query: { ...writeQuery(options), fieldValidation: 'Ignore', force: 'true' },
      contentType: 'application/apply-patch+yaml',
      accept: options.metadataOnly ? asPartial('PartialObjectMetadata') : undefined,
      text: toJson(body).replace(SPECIAL_IN_YAML, unicodeEscape),
    });
    return options.metadataOnly
      ? new Resource({ ...body, metadata: answer.map(['metadata']) })
      : answer;
  }

  /** Stores a whole object, if it is still at its resourceVersion. It needs only the right to patch. */
  async replace(ref: ObjectRef, object: ValueMap, options: WriteOptions): Promise<Resource> {
    return this.patch(ref, [{ op: 'replace', path: '', value: object }], options);
  }

  /** A map is sent as a JSON merge patch, and a list as a JSON patch. */
  async patch(
    ref: ObjectRef,
    body: Value,
    options: WriteOptions,
    subresource?: 'status',
  ): Promise<Resource> {
    return this.#send(ref, {
      method: 'PATCH',
      path: this.#pathOf(ref, subresource),
      query: writeQuery(options),
      contentType: `application/${isList(body) ? 'json' : 'merge'}-patch+json`,
      body,
    });
  }

  /** Deletes exactly this version of this object, and gets 409 if it has changed. */
  async delete(
    object: Resource,
    propagationPolicy: string | undefined,
    { dryRun }: Partial<WriteOptions> = {},
  ): Promise<void> {
    const [uid, resourceVersion] = ['uid', 'resourceVersion'].map((key) =>
      child(object.value.metadata, key),
    );
    if (!uid || !resourceVersion) {
      throw new ApiError(
        400,
        'NoPrecondition',
        'it has no uid and resourceVersion to guard a delete',
      );
    }
    const body = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      preconditions: { uid, resourceVersion },
      ...(dryRun && { dryRun: ['All'] }),
      ...(propagationPolicy !== undefined && { propagationPolicy }),
    };
    const query = { dryRun: dryRun ? 'All' : undefined };
    await this.#send(object, { method: 'DELETE', path: this.#pathOf(object), query, body });
  }

  async #send(ref: ObjectRef, request: Request): Promise<Resource> {
    try {
      return new Resource(await this.transport.json({ ...request, isSecret: isSecret(ref) }));
    } catch (problem) {
      const isStoring = request.method !== undefined && request.query?.dryRun === undefined;
      if (!isStoring || !isTimeout(problem)) throw problem;
      throw new ApiError(problem.code, problem.reason, problem.message, true);
    }
  }

  #requestFor({ type, namespace, name }: WatchScope, query: Request['query']): Request {
    const fieldSelector = name && `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;
    const path = collectionPath(this.kindOf(type), namespace);
    return { path, query: { ...query, fieldSelector }, isSecret: isSecret(type) };
  }

  #pathOf(ref: ObjectRef, subresource?: string): string {
    const path = `${collectionPath(this.kindOf(ref), ref.namespace)}/${segment(ref.name)}`;
    return subresource === undefined ? path : `${path}/${subresource}`;
  }
}

function collectionPath({ apiVersion, plural, namespaced }: ServedKind, namespace: string): string {
  const scope = namespaced && namespace !== '' ? `/namespaces/${segment(namespace)}` : '';
  return `${apiPath(apiVersion)}${scope}/${segment(plural)}`;
}

/** Servers and proxies decode a path before they split it, so encoding alone would not do. */
function segment(name: string): string {
  if (/^\.{0,2}$|[/%]|\p{Surrogate}/u.test(name)) {
    const message = `"${name}" cannot be a name: it must not be "." or "..", or contain "/" or "%"`;
    throw new ApiError(400, 'InvalidName', message);
  }
  return encodeURIComponent(name);
}

/** Without strict validation an unknown field is dropped, and would differ for ever. */
function writeQuery({ manager, dryRun }: WriteOptions): Request['query'] {
  return { fieldManager: manager, fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined };
}
