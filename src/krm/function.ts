import { InputError } from '../yaml/input-error.ts';
import { child, isMap, type ValueMap } from '../yaml/value.ts';
import { withoutHostAnnotations } from './host-annotations.ts';
import type { ConfigOf, Options } from './option.ts';
import { Resource, type Origin } from './resource.ts';
import { error, hasErrors, type Result } from './result.ts';
import { didYouMean } from './suggest.ts';

/** The API version of our own kinds: typed configs, snapshots and plans. */
export const API_VERSION = 'fn.preapply.dev/v1alpha1';

export interface FunctionInput<Config> {
  readonly items: readonly Resource[];
  readonly config: Config;
  /** The resource that `config` was read from. It may be among the items too. */
  readonly configResource?: Resource;
  /** The clock, read once for a whole run. */
  readonly now: Date;
  /** What the items' paths begin with when the step is in a subpackage. Otherwise empty. */
  readonly folder?: string;
}

export interface FunctionOutput {
  readonly items: readonly Resource[];
  readonly results: readonly Result[];
}

/** A pure, idempotent step over resources. Its help and README derive from this declaration. */
export interface KrmFunction<O extends Options = Options> {
  readonly name: string;
  /** One sentence. */
  readonly summary: string;
  /** What it does and why, in Markdown that also reads well on a terminal. */
  readonly description?: string;
  /** A validator never changes items. */
  readonly role?: 'mutator' | 'validator';
  /** The config of a typical call, for the help's example. */
  readonly example?: Readonly<Record<string, string>>;
  readonly options: O;
  /** What each result code means. */
  readonly codes?: Readonly<Record<string, string>>;
  /** Whether the config may have keys besides `options`, read from `configResource`. */
  readonly allowsOtherKeys?: boolean;
  /** Reports problems as results. May return an item unchanged, edited, or not at all. */
  run(input: FunctionInput<ConfigOf<O>>): FunctionOutput | Promise<FunctionOutput>;
}

export function defineFunction<O extends Options>(definition: KrmFunction<O>): KrmFunction<O> {
  return definition;
}

export interface Call {
  readonly items: readonly Resource[];
  /** A ConfigMap, a resource with the same keys under `spec`, or just the keys. */
  readonly config?: Resource | ValueMap;
  readonly now?: Date;
  readonly folder?: string;
}

/** The ConfigMap in which kpt sends `configMap:` and `-- key=value`. */
export function inlineConfig(data: ValueMap, origin?: Origin): Resource {
  const metadata = { name: 'function-input' };
  return new Resource({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }, origin);
}

/** Checks the config and runs the function. With any error, the items come back as they came. */
export async function runFunction(
  definition: KrmFunction,
  { items, config: given, now = new Date(), folder }: Call,
): Promise<FunctionOutput> {
  const configResource = given instanceof Resource ? given : given && inlineConfig(given);
  const { config, problems } = readConfig(definition, configResource);
  if (problems.length > 0) return { items, results: problems };
  const output = await definition.run({ items, config, configResource, now, folder });
  const { results } = output;
  return { items: hasErrors(results) ? items : detachCopies(output.items, items), results };
}

/** Of several items made from one, only that which keeps its name may keep its place in a file. */
function detachCopies(
  output: readonly Resource[],
  input: readonly Resource[],
): readonly Resource[] {
  if (output === input || new Set(output.map(({ origin }) => origin)).size === output.length) {
    return output;
  }
  const originals = new Map(input.map((item) => [item.origin, item]));
  const heirs = new Map<Origin, Resource>();
  for (const item of output) {
    const identity = String(originals.get(item.origin));
    const heir = heirs.get(item.origin);
    if (!heir || (String(heir) !== identity && String(item) === identity)) {
      heirs.set(item.origin, item);
    }
  }
  return output.map((item) => {
    const isHeir = heirs.get(item.origin) === item && heirs.delete(item.origin);
    return isHeir ? item : new Resource(withoutHostAnnotations(item.value), { styledLike: item });
  });
}

/** Where a config resource has its keys. kpt puts them under `data` whatever kind it is told. */
export function configSection(resource: Resource | undefined): 'data' | 'spec' {
  const hasData = resource?.kind === 'ConfigMap' || resource?.get(['data']) !== undefined;
  return hasData ? 'data' : 'spec';
}

function readConfig(
  { name, options, allowsOtherKeys }: KrmFunction,
  resource: Resource | undefined,
): { config: Record<string, unknown>; problems: Result[] } {
  const section = configSection(resource);
  const written = resource?.asWritten([section]) || {};
  const config: Record<string, unknown> = {};
  const problems: Result[] = [];
  const report = (message: string, ...field: string[]): void => {
    problems.push(error('invalid-config', message, resource, [section, ...field]));
  };

  if (!isMap(written)) report(`${section} must be a map of config keys`);
  else if (allowsOtherKeys !== true) {
    const keys = Object.keys(options);
    for (const key of Object.keys(written).filter((given) => !keys.includes(given))) {
      const advice = didYouMean(key, keys) || `; its keys are ${keys.join(', ') || 'none'}`;
      report(`${name} has no config key "${key}"${advice}`, key);
    }
  }
  for (const [key, option] of Object.entries(options)) {
    try {
      // An empty value, as an unset variable in a CI script leaves it, means the default.
      config[key] = option.read(child(written, key) || undefined);
    } catch (problem) {
      if (!(problem instanceof InputError)) throw problem;
      report(`${key}: ${problem.reason}`, key);
    }
  }
  return { config, problems };
}
