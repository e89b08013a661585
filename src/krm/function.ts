import type { ValueMap } from '../value/index.ts';
import { inlineConfig, readConfig, type ConfigDeclaration } from './config.ts';
import { keepEncrypted } from './encrypted.ts';
import { withoutHostAnnotations } from './host-annotations.ts';
import type { ConfigOf, Options } from './option.ts';
import { Resource } from './resource.ts';
import { hasErrors, type Result } from './result.ts';
import { keepsPlaces, successorsOf } from './successors.ts';

/** The API version of our own kinds: typed configs, snapshots and plans. */
export const API_VERSION = 'fn.preapply.dev/v1alpha1';

/** What a function may know of the run besides its items and its config. */
export interface RunContext {
  /** The clock, read once for a whole run. */
  readonly now: Date;
  /** What the items' paths begin with when the step is in a subpackage. Otherwise empty. */
  readonly folder: string;
  /** The items that the step's selectors kept from it. They can be read, but not changed. */
  readonly unselected: readonly Resource[];
  /**
   * True when a host such as kpt has applied selectors, and does not show what they left out. An
   * object that is among neither the items nor `unselected` may then exist all the same.
   */
  readonly hostMayHideItems: boolean;
  /**
   * Reads the rest of the package, when the step runs on only a subpackage, a subfolder or a file
   * of it. It gives undefined if there is no rest. It is missing for a stream, and under other hosts.
   */
  readonly outside?: () => Promise<RestOfPackage | undefined>;
}

/** The resources of a package that lie beyond a step's folder. They can be read, but not changed. */
export interface RestOfPackage {
  /** `name` is `Kind/namespace/name`, as a resource's `toString` gives it. */
  find(name: string): Resource | undefined;
  inNamespaces(namespaces: readonly string[]): Resource[];
}

export interface FunctionInput<Config> extends RunContext {
  readonly items: readonly Resource[];
  readonly config: Config;
  /** The resource that `config` was read from. It may be among the items too. */
  readonly configResource?: Resource;
}

export interface FunctionOutput {
  readonly items: readonly Resource[];
  readonly results: readonly Result[];
  /** Lines for the user that are no results, such as those that a script printed. */
  readonly stderr?: string;
}

/** What `run` returns. A function with nothing to report may leave out `results`. */
export type RunOutput = Pick<FunctionOutput, 'items'> & Partial<FunctionOutput>;

/** A pure, idempotent step over resources. Its help and README derive from this declaration. */
export interface KrmFunction<O extends Options = Options> extends ConfigDeclaration<O> {
  /** One sentence. */
  readonly summary: string;
  /** What it does and why, in Markdown that also reads well on a terminal. */
  readonly description?: string;
  /** A validator never changes items. */
  readonly role?: 'mutator' | 'validator';
  /** The config of a typical call, for the help's example. */
  readonly example?: Readonly<Record<string, string>>;
  /** For a config that is no ConfigMap: the YAML file of a typical call, in place of `example`. */
  readonly exampleFile?: string;
  /** What each result code means. */
  readonly codes?: Readonly<Record<string, string>>;
  /**
   * Whether its items must carry the path, index and id annotations that kpt gives them, in process
   * too. It then moves an item by changing them, as another program would.
   */
  readonly usesHostAnnotations?: boolean;
  /** Reports problems as results. May return an item unchanged, edited, or not at all. */
  run(input: FunctionInput<ConfigOf<O>>): RunOutput | Promise<RunOutput>;
}

export function defineFunction<O extends Options>(definition: KrmFunction<O>): KrmFunction<O> {
  return definition;
}

/** One call of a function. Unless it says otherwise, `items` are all that there are. */
export interface Call extends Partial<RunContext> {
  readonly items: readonly Resource[];
  /** A ConfigMap, a resource with the same keys under `spec`, or just the keys. */
  readonly config?: Resource | ValueMap;
}

/** Checks the config and runs the function. With any error, the items come back as they came. */
export async function runFunction(definition: KrmFunction, call: Call): Promise<FunctionOutput> {
  const { items, config: given } = call;
  const configResource = given instanceof Resource ? given : given && inlineConfig(given);
  const { config, problems } = await readConfig(definition, configResource);
  if (problems.length > 0) return { items, results: problems };
  const { now = new Date(), folder = '', unselected = [], hostMayHideItems = false } = call;
  const context = { now, folder, unselected, hostMayHideItems, outside: call.outside };
  const output = await definition.run({ ...context, items, config, configResource });
  const { results = [], stderr } = output;
  const printed = stderr && { stderr };
  if (hasErrors(results)) return { items, results, ...printed };
  const kept = keepEncrypted(items, { items: output.items, results });
  return { ...kept, items: detachCopies(kept.items, items), ...printed };
}

/** An output that was made from an input, but does not take its place, becomes a new resource. */
function detachCopies(
  output: readonly Resource[],
  input: readonly Resource[],
): readonly Resource[] {
  if (
    keepsPlaces(input, output) ||
    new Set(output.map(({ origin }) => origin)).size === output.length
  ) {
    return output;
  }
  const origins = new Set(input.map(({ origin }) => origin));
  const successors = new Set(successorsOf(input, output).values());
  return output.map((item) => {
    const isCopy = !successors.delete(item) && origins.has(item.origin);
    origins.add(item.origin);
    return isCopy ? new Resource(withoutHostAnnotations(item.value), { styledLike: item }) : item;
  });
}
