// How a function of kpt's catalog is declared here. It stands in for the real one, called upstream.
// A run ends early by throwing `Failure`, or `Unsupported` to have the real function run instead.
import {
  error,
  errorFrom,
  type KrmFunction,
  type Options,
  type Resource,
  type Result,
} from '../../src/krm/index.ts';
import { InputError, type Path } from '../../src/value/index.ts';

/** One release of a catalog function. */
export interface CatalogFunction<O extends Options = Options> extends KrmFunction<O> {
  /** Why only the real function can run this config, if so. It is asked before any step runs. */
  lacks?(config: Resource | undefined): string | undefined | Promise<string | undefined>;
}

/** Thrown by a run that meets something which only the real function can do. */
export class Unsupported extends Error {}

/** Thrown by a run that fails, as the real function would. The step reports `result`. */
export class Failure extends Error {
  readonly result: Result;

  constructor(code: string, message: string, resource?: Resource, field?: Path) {
    super(message);
    this.result = error(code, message, resource, field);
  }
}

/** The name of upstream's main branch, as of June 2025, in a list of releases. */
export const HEAD = 'head';

interface Declaration<Behaviour, O extends Options> {
  /** What sets each release apart, oldest first. The last is also `latest` and `unstable`. */
  readonly releases: Readonly<Record<string, Behaviour>>;
  /** Later releases were published only on ghcr.io. By default both registries have them all. */
  readonly lastOnGcr?: string;
  /** How it behaves when called by name, with no tag. By default as `lastOnGcr` does. */
  readonly byName?: Behaviour;
  define(behaviour: Behaviour): CatalogFunction<O>;
}

/** Every release of a function that can run in process. */
export interface Releases {
  /** Oldest first. */
  readonly onGhcr: readonly string[];
  readonly onGcr: readonly string[];
  /** One of those releases, or without an argument the function as it is called by name. */
  get(release?: string): CatalogFunction;
}

export function defineReleases<Behaviour, O extends Options>(
  declaration: Declaration<Behaviour, O>,
): Releases {
  const { releases, byName } = declaration;
  const onGhcr = Object.keys(releases);
  const { lastOnGcr = onGhcr.at(-1) ?? '' } = declaration;
  return {
    onGhcr,
    onGcr: onGhcr.slice(0, onGhcr.indexOf(lastOnGcr) + 1),
    get(release) {
      const behaviour = release === undefined ? (byName ?? releases[lastOnGcr]) : releases[release];
      if (behaviour === undefined) throw new RangeError(`there is no release ${release}`);
      return guarded(declaration.define(behaviour));
    },
  };
}

/** The function with `lacks` enforced, and with what it throws about its input made a result. */
function guarded(definition: CatalogFunction): CatalogFunction {
  return {
    // Upstream ignores the config keys that it does not know, and has its own beside `metadata`.
    allowsOtherKeys: true,
    hasTopLevelKeys: true,
    ...definition,
    async run(input) {
      try {
        const lacking = await definition.lacks?.(input.configResource);
        if (lacking !== undefined) throw new Unsupported(lacking);
        return await definition.run(input);
      } catch (problem) {
        if (problem instanceof Failure) return { items: input.items, results: [problem.result] };
        if (!(problem instanceof InputError)) throw problem;
        const result = errorFrom('invalid-config', problem);
        return { items: input.items, results: [result] };
      }
    },
  };
}

/** For a caller that has no container to turn to: what is unsupported becomes an error. */
export function withoutFallback(definition: CatalogFunction): KrmFunction {
  return {
    ...definition,
    async run(input) {
      try {
        return await definition.run(input);
      } catch (problem) {
        if (!(problem instanceof Unsupported)) throw problem;
        const message = `${problem.message}; give ${definition.name} a step of its own, with its image`;
        return { items: input.items, results: [error('needs-container', message)] };
      }
    },
  };
}
