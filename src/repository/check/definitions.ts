import { dirname, resolve, sep } from 'node:path';
import { readResources, type Resource } from '../../krm/index.ts';
import { isCrd, kindsOfCrd } from '../../kube/index.ts';
import { addTo, distinctBy, memoise, sha256, textAt, toJson } from '../../value/index.ts';
import type { Build } from '../build.ts';
import { textIfAny, unlessRefused } from '../files/read-if-possible.ts';

interface Definition extends Pick<Build, 'folder' | 'cluster'> {
  readonly crd: Resource;
}

/** The CRDs of a whole repository, since one build's resources are often defined in another. */
export class Definitions {
  /** By group and kind. */
  readonly #byKind = new Map<string, Definition[]>();
  /** The same for two copies of a CRD. */
  readonly #releaseOf = memoise(({ value }: Resource) => sha256(toJson(value.spec ?? null)));

  constructor(builds: readonly Build[]) {
    for (const { resources, folder, cluster } of builds) this.#add(resources, { folder, cluster });
  }

  /** Adds CRDs that no build yields, such as those of a chart that lacks its dependencies. */
  addWritten(files: readonly string[], wanted: readonly Resource[]): void {
    const kinds = new Set(wanted.filter((one) => !this.has(one)).map(({ kind }) => kind));
    for (const file of kinds.size > 0 ? files : []) {
      const text = textIfAny(file) ?? '';
      if (!text.includes('CustomResourceDefinition')) continue;
      const named = [...text.matchAll(/^ {2,8}"?kind"?: *["']?(\w+)/gm)];
      if (!named.some(([, kind = '']) => kinds.has(kind))) continue;
      const resources = unlessRefused(() => readResources(text, file)) ?? [];
      const fresh = resources.filter(({ value }) =>
        kinds.has(textAt(value, 'spec', 'names', 'kind')),
      );
      this.#add(fresh, { folder: dirname(resolve(file)) });
    }
  }

  has({ group, kind }: Resource): boolean {
    return this.#byKind.has(`${group}/${kind}`);
  }

  /**
   * The CRDs for a build's kinds, with the best of each last. A repository may hold several releases
   * of one, so that of the same cluster wins, and then the one in the nearest folder.
   */
  forBuild(build: Build): Resource[] {
    const kinds = new Set(build.resources.map(({ group, kind }) => `${group}/${kind}`));
    return [...kinds]
      .flatMap((key) => this.#byKind.get(key) ?? [])
      .sort((a, b) => rankFor(build, a) - rankFor(build, b))
      .map(({ crd }) => crd);
  }

  /** The other releases of a resource's CRD that suit its build as well as the one in `forBuild`. */
  rivalsFor(build: Build, resource: Resource): Resource[] {
    const all = (this.#byKind.get(`${resource.group}/${resource.kind}`) ?? []).filter(({ crd }) =>
      serves(crd, resource),
    );
    const best = Math.max(...all.map((one) => rankFor(build, one)));
    const tied = all.filter((one) => rankFor(build, one) === best).map(({ crd }) => crd);
    return distinctBy(tied.reverse(), this.#releaseOf).slice(1).reverse();
  }

  #add(resources: readonly Resource[], where: Omit<Definition, 'crd'>): void {
    for (const crd of resources.filter(({ value }) => isCrd(value))) {
      // A patch for a CRD has its kind too, but serves no version.
      if (kindsOfCrd(crd.value).length === 0) continue;
      addTo(this.#byKind, kindDefinedBy(crd), { ...where, crd });
    }
  }
}

/** The CRD among these that counts for a resource. A later one may lack its version. */
export function definitionOf(resource: Resource, crds: readonly Resource[]): Resource | undefined {
  return crds.findLast((crd) => isCrd(crd.value) && serves(crd, resource));
}

function serves({ value }: Resource, { apiVersion, kind }: Resource): boolean {
  return kindsOfCrd(value).some((one) => one.apiVersion === apiVersion && one.kind === kind);
}

function kindDefinedBy({ value }: Resource): string {
  return `${textAt(value, 'spec', 'group')}/${textAt(value, 'spec', 'names', 'kind')}`;
}

/** Highest for a CRD of the build's own cluster, and otherwise how many folders their paths share. */
function rankFor(build: Build, { cluster, folder = '' }: Definition): number {
  if (cluster !== undefined && cluster === build.cluster) return Number.MAX_SAFE_INTEGER;
  const own = (build.folder ?? '').split(sep);
  const parting = folder.split(sep).findIndex((name, depth) => name !== own[depth]);
  return parting < 0 ? folder.split(sep).length : parting;
}
