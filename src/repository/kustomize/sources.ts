import { resolve } from 'node:path';
import type { Resource } from '../../krm/index.ts';
import {
  child,
  equal,
  getIn,
  groupBy,
  isList,
  type Path,
  type Place,
  type Value,
  type ValueList,
} from '../../value/index.ts';
import type { Repository } from '../files/repository.ts';
import { findCopy } from '../find-copy.ts';
import { referencesOf, type Kustomization } from './kustomization.ts';
import { patchesOf, type Fragment } from './patches.ts';
import { generatorOf, settingFor } from './set-by-kustomization.ts';

/** The keys by which a strategic merge tells a list's items apart. */
const MERGE_KEYS = ['mountPath', 'name', 'containerPort', 'port', 'ip', 'topologyKey'];

/** How much of a field's path a fragment writes. */
interface Trace {
  readonly depth: number;
  /** Whether it writes the whole path, with the value that the built object has. */
  readonly isExact: boolean;
  readonly place: () => Place;
}

/**
 * Finds where a field of a built object was written. kustomize can name an object's first file, but
 * neither a patch nor a line. So the sources are searched, from the last that acted, for the one
 * that holds the field's value. Nothing is parsed until a finding asks.
 */
export class Sources {
  readonly #repository: Repository;
  readonly #latestFirst: readonly Kustomization[];
  #patches: readonly Fragment[] | undefined;
  #originals: ReadonlyMap<string, readonly Resource[]> | undefined;

  constructor(repository: Repository, kustomizations: readonly Kustomization[]) {
    this.#repository = repository;
    this.#latestFirst = kustomizations.toReversed();
  }

  placeOf(built: Resource, field: Path): Place | undefined {
    const original = this.#originalOf(built, field);
    const first = original && trace(asFragment(original), built, field);
    const isIdentity = field.length === 0 || ['kind', 'apiVersion'].includes(String(field[0]));
    if (first && (isIdentity || (first.isExact && field.at(-1) === 'name'))) return first.place();

    this.#patches ??= this.#latestFirst.flatMap((one) =>
      patchesOf(this.#repository, one).reverse(),
    );
    const applied = this.#patches.filter(
      ({ kind, name }) => selects(kind, built.kind) && selects(name, built.name, true),
    );
    const patches = applied.map((patch) => trace(patch, built, field));
    // A patch that repeats what the original says did not cause the fault.
    const exact = [first, ...patches].find((one) => one?.isExact);
    if (exact) return exact.place();
    for (const kustomization of this.#latestFirst) {
      const setting = settingFor(kustomization, built, field);
      if (setting) return kustomization.placeOf(setting);
    }
    // Later patches and replacements may have moved or renamed the item that a patch wrote.
    for (const { value = null, placeOf } of applied) {
      const copy = findCopy(value, field, built.get(field), 2);
      if (copy) return placeOf(copy);
    }
    const changed = patches.find(({ depth }) => depth === field.length);
    const deepest = patches.reduce(
      (best, one) => (one.depth > (best?.depth ?? 1) ? one : best),
      first,
    );
    return (changed ?? deepest)?.place() ?? this.#generatorOf(built, field);
  }

  /** Prefixes, suffixes and patches change a name, so the likeliest object of the kind is taken. */
  #originalOf(built: Resource, field: Path): Resource | undefined {
    this.#originals ??= groupBy(
      this.#latestFirst.flatMap((kustomization) =>
        referencesOf(kustomization)
          .filter(({ role }) => role === 'resource')
          .map(({ target }) => resolve(kustomization.folder, target))
          .flatMap((file) => this.#repository.parsed(file).resources),
      ),
      ({ kind }) => kind,
    );
    const sameKind = this.#originals.get(built.kind) ?? [];
    const named = sameKind.filter(({ name }) => built.name.includes(name));
    const isGenerated =
      named.every(({ name }) => name !== built.name) && this.#generatorOf(built, []);
    if (isGenerated) return undefined;
    const score = (one: Resource): number =>
      (named.length > 0 ? one.name.length * 4 : 0) +
      Number(one.namespace === built.namespace) * 2 +
      Number(equal(one.get(field), built.get(field)));
    const candidates = named.length > 0 ? named : sameKind;
    return candidates.reduce(
      (best, one) => (best && score(best) >= score(one) ? best : one),
      candidates[0],
    );
  }

  #generatorOf(built: Resource, field: Path): Place | undefined {
    const generators = this.#latestFirst.flatMap((one) => generatorOf(one, built, field) ?? []);
    return (generators.find(({ hasKey }) => hasKey) ?? generators.at(-1))?.place;
  }
}

function asFragment(resource: Resource): Fragment {
  const { kind, name, value } = resource;
  return { kind, name, at: [], value, placeOf: (field) => resource.placeOf(field) };
}

/** A patch's target may be a regular expression. Its literal parts are enough to go by. */
function selects(pattern: string, text: string, mayHaveGrown = false): boolean {
  if (/^[\w.-]+$/.test(pattern)) return mayHaveGrown ? text.includes(pattern) : text === pattern;
  return pattern
    .split('|')
    .some((choice) => choice.split(/[^\w-]+/).every((part) => text.includes(part)));
}

/**
 * How much of a built field a fragment writes. A JSON patch names a list's item by its position,
 * which later patches may have changed. So a different position counts too, if the value is the same.
 */
function trace(fragment: Fragment, built: Resource, field: Path): Trace {
  const differing = fragment.at.filter(
    (step, depth) => depth < field.length && step !== String(field[depth]),
  );
  const found = traceBelow(fragment, built, field);
  const isSamePath = differing.every((step) => found.isExact && /^(-|\d+)$/.test(step));
  return isSamePath ? found : { ...found, depth: 0, isExact: false };
}

function traceBelow({ at, value, placeOf }: Fragment, built: Resource, field: Path): Trace {
  const path: (string | number)[] = [];
  const place = (): Place => placeOf(path);
  if (at.length > field.length) return { depth: field.length, isExact: false, place };

  let [written, actual] = [value, getIn(built.value, field.slice(0, at.length))];
  for (const step of field.slice(at.length)) {
    actual = child(actual, step);
    const own =
      typeof step === 'number' && isList(written) ? positionOf(actual, written, step) : step;
    const inner = child(written, own);
    if (inner === undefined) return { depth: at.length + path.length, isExact: false, place };
    written = inner;
    path.push(own);
  }
  return { depth: field.length, isExact: equal(written ?? null, actual ?? null), place };
}

/** Where a source's list has the built list's item. Merging moves items. */
function positionOf(item: Value | undefined, list: ValueList, position: number): number {
  if (equal(list[position], item)) return position;
  const same = list.findIndex((other) => equal(other, item));
  if (same >= 0) return same;
  const keys = MERGE_KEYS.filter((key) => child(item, key) !== undefined);
  for (const key of keys) {
    const hasKey = (other: Value | undefined): boolean =>
      equal(child(other, key), child(item, key));
    const found = hasKey(list[position]) ? position : list.findIndex(hasKey);
    if (found >= 0) return found;
  }
  return keys.length > 0 ? -1 : position;
}
