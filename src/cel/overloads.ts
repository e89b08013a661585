import { addTo } from '../value/index.ts';
import { spend } from './budget.ts';
import { fail } from './errors.ts';
import { DYN, isDynamic, isVariable, NATIVE_TYPES, parseTypes, type CelType } from './types.ts';
import { Boxed, roughSizeOf, typeNameOf, type CelValue } from './values.ts';

/**
 * Takes and returns plain contents: `invoke` unwraps `Boxed` arguments, and wraps the result by its
 * declared type. Returning undefined is an evaluation error or, for an optional, means none.
 */
type Implementation = (...args: never[]) => unknown;
type BySizes = (...sizes: number[]) => number;

export interface Definition {
  readonly run: Implementation;
  /** The server's cost, by the sizes of the arguments. The default is 1. */
  readonly cost?: BySizes;
  /** The minor release that began to estimate `cost`. Earlier ones assume 1. */
  readonly costSince?: number;
  /** The largest size that the server's estimate assumes for the result. */
  readonly size?: BySizes;
  /**
   * The first minor release that accepts it in a new expression. That is one after the release that
   * added it.
   */
  readonly since?: number;
}

/** Functions by signatures such as `size(list(T)) int`. A method begins with a dot. */
export type Library = Readonly<Record<string, Implementation | Definition>>;

export interface Overload extends Definition {
  readonly params: readonly CelType[];
  readonly result: CelType;
  /** For each parameter, the name of the type that its value must have, if it matters. */
  readonly demands: readonly (string | undefined)[];
  readonly boxesResult: boolean;
}

/** The cost of reading through a string. */
export const scan = (size = 0): number => Math.ceil(size / 10);

/** A function that reads a value from text. */
export const parser = (run: Implementation): Definition => ({ run, cost: scan, costSince: 34 });

/** Merges the libraries that `define` gives for each type in a space-separated list. */
export function forEach(types: string, define: (type: string) => Library): Library {
  return Object.assign({}, ...types.split(' ').map(define));
}

export function since(minor: number, library: Library): Library {
  return Object.fromEntries(
    Object.entries(library).map(([signature, entry]) => [
      signature,
      { ...definitionOf(entry), since: minor },
    ]),
  );
}

const definitionOf = (entry: Implementation | Definition): Definition =>
  typeof entry === 'function' ? { run: entry } : entry;

/** Overloads by name. Signatures are read when their name is first looked up. */
export class Overloads {
  readonly #written = new Map<string, { signature: string; entry: Library[string] }[]>();
  readonly #read = new Map<string, readonly Overload[]>();

  constructor(libraries: readonly Library[]) {
    for (const library of libraries) {
      for (const signature in library) {
        const entry = library[signature];
        if (entry) {
          addTo(this.#written, signature.slice(0, signature.indexOf('(')), { signature, entry });
        }
      }
    }
  }

  get names(): Iterable<string> {
    return this.#written.keys();
  }

  named(name: string): readonly Overload[] {
    let overloads = this.#read.get(name);
    if (overloads === undefined) {
      overloads = (this.#written.get(name) ?? []).map(({ signature, entry }) => {
        const [call = DYN, result = DYN] = parseTypes(`call${signature.slice(name.length)}`);
        const { run, cost, costSince, size, since: minor } = definitionOf(entry);
        const { params } = call;
        const demands = params.map((param) => (takesAnything(param) ? undefined : param.name));
        const boxesResult = !takesAnything(result) && !NATIVE_TYPES.has(result.name);
        return { run, cost, costSince, size, since: minor, params, result, demands, boxesResult };
      });
      this.#read.set(name, overloads);
    }
    return overloads;
  }
}

const INT64 = [-(2n ** 63n), 2n ** 63n] as const;
const RANGES = new Map<string, readonly [bigint, bigint]>([
  ['int', INT64],
  ['uint', [0n, 2n ** 64n]],
  ['duration', INT64],
  // From the year 1 to the year 9999.
  ['timestamp', [-62_135_596_800n * 10n ** 9n, 253_402_300_800n * 10n ** 9n]],
]);

const takesAnything = (type: CelType): boolean => isDynamic(type) || isVariable(type);

function accepts({ demands }: Overload, args: readonly CelValue[]): boolean {
  for (let index = 0; index < demands.length; index++) {
    const demand = demands[index];
    if (demand !== undefined && demand !== typeNameOf(args[index] ?? null)) return false;
  }
  return true;
}

/** Calls the overload that fits the values, whose types may have been unknown until now. */
export function invoke(
  name: string,
  candidates: readonly Overload[],
  args: readonly CelValue[],
): CelValue {
  const { run, cost, demands, result, boxesResult } =
    candidates.find((overload) => accepts(overload, args)) ??
    fail(`${name} cannot be applied to (${args.map(typeNameOf).join(', ')})`);
  // No cost depends on a third argument.
  spend(cost?.(roughSizeOf(args[0] ?? null), roughSizeOf(args[1] ?? '')) ?? 1);
  const contents = args.map((value, index) =>
    value instanceof Boxed && demands[index] !== undefined ? value.content : value,
  );
  const content = run(...(contents as never[]));
  if (content === undefined && result.name !== 'optional') {
    fail(`${name} has no result for this value`);
  }
  if (typeof content === 'bigint') {
    const range = RANGES.get(result.name);
    if (range && (content < range[0] || content >= range[1])) fail(`${result.name} overflow`);
  }
  return boxesResult ? new Boxed(result.name, content) : (content as CelValue);
}
