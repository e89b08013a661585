import { error, warning, type Resource } from '../../src/krm/index.ts';
import { checkDnsSubdomain, isLabelledCopy, matcherOf } from '../../src/kube/index.ts';
import { checkSpelling } from './annotations.ts';
import { contentOf, type Content } from './content.ts';
import type { Config } from './options.ts';
import { pulls } from './pull.ts';
import { isPushed, pushes } from './push.ts';
import { namespaceOf, type Replication, type CopyRequest } from './request.ts';

export const MAX_COPIES = 250_000;
export const MAX_MEBIBYTES = 256;

export interface PlannedCopy extends CopyRequest {
  readonly content: Content;
}

/** Every copy that should exist, by `copyKey`. */
export type CopyPlan = ReadonlyMap<string, PlannedCopy>;

/** The key of a copy, and of whatever may stand in its place. */
export function copyKey(kind: string, namespace: string, name: string): string {
  return `${kind}/${namespace}/${name}`;
}

export function copyKeyOf(item: Resource, config: Config): string {
  return copyKey(item.kind, namespaceOf(item, config), item.name);
}

/** Whether it is of a kind that this run copies. */
export function isManaged(item: Resource, { secrets }: Config): boolean {
  return item.is('', 'ConfigMap') || (secrets && item.is('', 'Secret'));
}

/** The copies that the items ask for. It stops early, with an error, at a limit. */
export function plan(items: readonly Resource[], replication: Replication): CopyPlan {
  const originals = originalsAmong(items, replication);
  const sources = [pulls(items, originals, replication), pushes(items, originals, replication)];
  const { config, results } = replication;
  const isExcluded = matcherOf(config.excludeNamespaces);
  const contents = new Map<Resource, Content>();
  const planned = new Map<string, PlannedCopy>();
  const reported = new Set<string>();
  const reportOnce = (code: string, message: string, owner: Resource, about: string): void => {
    if (!reported.has(about)) results.push(error(code, message, owner));
    reported.add(about);
  };
  let count = 0;
  let size = 0;

  for (const requests of sources) {
    for (const request of requests) {
      const { owner, original, namespace, name } = request;
      const isSelf = name === original.name && namespace === namespaceOf(original, config);
      if (isSelf || isExcluded(namespace)) continue;
      const content = contents.get(original) ?? contentOf(original, replication);
      contents.set(original, content);
      size += content.size;
      if (++count > MAX_COPIES || size > MAX_MEBIBYTES * 2 ** 20) {
        const message = `the copies would pass the limit of ${MAX_COPIES} resources or ${MAX_MEBIBYTES} MiB; narrow the targets or split the package`;
        results.push(error('too-many-copies', message, owner));
        return planned;
      }

      const copy = { ...request, content };
      const id = copyKey(original.kind, namespace, name);
      const rival = planned.get(id);
      const nameProblem = checkDnsSubdomain(name);
      if (nameProblem !== undefined) {
        reportOnce('invalid-name', `the copy's name "${name}" ${nameProblem}`, owner, name);
      } else if (rival !== undefined) {
        const rivals = `${describe(rival)} and ${describe(copy)}`;
        reportOnce('conflict', `${rivals} both ask for ${id}; rename one`, owner, rivals);
      } else planned.set(id, copy);
    }
  }
  return planned;
}

function originalsAmong(items: readonly Resource[], replication: Replication): Resource[] {
  const originals: Resource[] = [];
  for (const item of items.filter((one) => one.is('', 'ConfigMap') || one.is('', 'Secret'))) {
    const isCopied = isManaged(item, replication.config);
    if (isCopied && !isLabelledCopy(item)) {
      checkSpelling(replication, item);
      originals.push(item);
    } else if (isPushed(item)) {
      const reason = isCopied ? 'it is a copy itself' : 'Secrets need secrets=true';
      replication.results.push(warning('not-copied', `not copied, because ${reason}`, item));
    }
  }
  return originals;
}

function describe({ owner, original }: CopyRequest): string {
  return owner === original ? String(owner) : `${String(owner)} (for ${original.name})`;
}
