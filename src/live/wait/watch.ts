import type { Resource } from '../../krm/index.ts';
import { isSecret, refKey, type ObjectRef } from '../../kube/index.ts';
import { groupBy } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import { ApiError } from '../api/errors.ts';
import { readObjects } from '../api/read-objects.ts';

/** Each watch needs a connection, so a kind in more namespaces is watched across the cluster. */
const MAX_NAMESPACES = 4;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

/** An object as the server has it, undefined if it has none, or the server's refusal to say. */
export type Observation = Resource | undefined | ApiError;

/** Reads the objects once. The result is by `refKey`. */
export async function observe(
  client: KubeClient,
  refs: readonly ObjectRef[],
): Promise<Map<string, Observation>> {
  const { objects, refused } = await readObjects(client, refs);
  return new Map(refs.map(refKey).map((key) => [key, refused.get(key) ?? objects.get(key)]));
}

/** The objects that share one watch request. */
interface Group {
  readonly type: ObjectRef;
  /** Empty for the whole cluster. */
  readonly namespace: string;
  /** By `refKey`. */
  readonly refs: Map<string, ObjectRef>;
}

/**
 * Follows the changes of objects until it is closed. Whenever a watch request ends, for whatever
 * reason, the objects are read again and a new one begins. So a user who may not watch polls.
 */
export class Watch {
  readonly #client: KubeClient;
  readonly #closer = new AbortController();
  readonly #groups = new Map<string, Group>();
  #changes = new Map<string, Observation>();
  #failure: { readonly cause: unknown } | undefined;
  #wake = (): void => {};

  constructor(client: KubeClient, refs: readonly ObjectRef[]) {
    this.#client = client;
    for (const group of groupsOf(refs)) {
      for (const key of group.refs.keys()) this.#groups.set(key, group);
      this.#follow(group).catch((cause: unknown) => {
        this.#failure ??= { cause };
        this.#wake();
      });
    }
  }

  /** By `refKey`, what has changed since the last call. It waits at most this long for a change. */
  async changes(milliseconds: number): Promise<Map<string, Observation>> {
    if (this.#changes.size === 0 && this.#failure === undefined) {
      const timer = setTimeout(() => this.#wake(), milliseconds);
      await new Promise<void>((resolve) => (this.#wake = resolve));
      clearTimeout(timer);
    }
    if (this.#failure !== undefined) throw this.#failure.cause;
    const changes = this.#changes;
    this.#changes = new Map();
    return changes;
  }

  /** Stops following one object. */
  drop(key: string): void {
    this.#groups.get(key)?.refs.delete(key);
    this.#changes.delete(key);
  }

  close(): void {
    this.#closer.abort();
  }

  async #follow({ type, namespace, refs }: Group): Promise<void> {
    const [client, { signal }] = [this.#client, this.#closer];
    // A role that names the objects it allows also needs the name in a list or watch.
    const scope = { type, namespace, name: refs.size === 1 ? type.name : undefined };
    const report = (key: string, observation: Observation): void => {
      if (refs.has(key)) this.#changes.set(key, observation);
      if (this.#changes.size > 0) this.#wake();
    };
    let mayWatch = true;
    for (let pause = FIRST_PAUSE_MS; refs.size > 0 && !signal.aborted; pause *= 2) {
      // The version is taken before the read, so that no change falls between the two.
      const version: string | undefined = mayWatch
        ? await client.versionOf(scope).catch(onRefusal)
        : undefined;
      for (const [key, one] of await observe(client, [...refs.values()])) report(key, one);
      if (version !== undefined) {
        await client
          .watch(scope, version, signal, (object, isDeleted) =>
            report(refKey(object), isDeleted ? undefined : object),
          )
          .catch(onRefusal);
      }
      await client.transport.pause(Math.min(pause, LONGEST_PAUSE_MS), signal);
    }

    function onRefusal(problem: unknown): undefined {
      if (!(problem instanceof ApiError)) throw problem;
      mayWatch = problem.code !== 403 && problem.code !== 405;
    }
  }
}

function groupsOf(refs: readonly ObjectRef[]): Group[] {
  const kinds = groupBy(refs, ({ apiVersion, kind }) => `${apiVersion} ${kind}`);
  return [...kinds.values()].flatMap((ofKind) => {
    const byNamespace = groupBy(ofKind, ({ namespace }) => namespace);
    // Secrets are never watched across namespaces, as that would read other people's.
    const isSpread = byNamespace.size > MAX_NAMESPACES && !isSecret(ofKind[0]);
    return [...(isSpread ? new Map([['', ofKind]]) : byNamespace)].map(([namespace, members]) => ({
      type: members[0],
      namespace,
      refs: new Map(members.map((ref) => [refKey(ref), ref])),
    }));
  });
}
