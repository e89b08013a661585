// Plain data as Starlark values. A list or map is converted when a script first looks inside it,
// and remembers what it was made from, so that to-plain.ts can give back what did not change.
import { isList, isMap, type ValueList, type ValueMap } from '../../value/index.ts';
import type { Value as Plain } from '../../value/index.ts';
import { resolvePlain, type SyntaxNode } from '../../yaml/index.ts';
import { spend } from '../thread.ts';
import { normalise } from '../values/numbers.ts';
import { List } from '../values/sequences.ts';
import { Dict } from '../values/tables.ts';
import { decodeUtf8, encodeUtf8 } from '../values/utf8.ts';
import { Float, StarIterable, type Value } from '../values/value.ts';

/** How data was written, for what a plain value does not tell: that `1.0` is a float, for one. */
export interface AsWritten {
  /** Asked only for numbers and booleans, and for keys that look like them. */
  readonly node: () => SyntaxNode | undefined;
  /** Whether `yes`, `off` and the like are strings, as in YAML 1.2. */
  readonly hasWordsAsStrings: boolean;
}

const STEPS_PER_VALUE = 8;
const MAY_BE_NO_STRING = /^(?:true|false|-?\d+)$/;

export function fromPlain(plain: Plain, asWritten?: AsWritten): Value {
  if (typeof plain === 'string') return encodeUtf8(plain);
  if (isMap(plain)) return new SourcedDict(plain, asWritten);
  if (isList(plain)) return new SourcedList(plain, asWritten);
  if (plain === null) return null;
  if (typeof plain === 'bigint') return normalise(plain);
  const node = asWritten?.node();
  return fromScalar(plain, node?.value === plain ? node.source : '', asWritten);
}

function fromScalar(plain: number | boolean, written: string, asWritten?: AsWritten): Value {
  if (typeof plain === 'boolean') {
    return asWritten?.hasWordsAsStrings && /^(?:y|n|yes|no|on|off)$/i.test(written)
      ? written
      : plain;
  }
  const isFloat = !Number.isSafeInteger(plain) || /^[-+\d_]*[.e]/i.test(written);
  return isFloat ? new Float(plain) : plain + 0;
}

/** The value at one key or index of `parent`. */
function fromChild(child: Plain, step: string | number, parent: AsWritten | undefined): Value {
  if (typeof child === 'string' || !parent) return fromPlain(child);
  let node: SyntaxNode | undefined;
  return fromPlain(child, {
    node: () => (node ??= parent.node()?.entry(step)?.node),
    hasWordsAsStrings: parent.hasWordsAsStrings,
  });
}

export class SourcedList extends List {
  readonly source: ValueList;
  readonly #asWritten: AsWritten | undefined;

  constructor(source: ValueList, asWritten?: AsWritten) {
    super();
    this.source = source;
    this.#asWritten = asWritten;
  }

  /** What the script first found at an index. */
  original(index: number): Value {
    return fromChild(this.source[index] ?? null, index, this.#asWritten);
  }

  protected override initialElements(): Value[] {
    spend(this.source.length * STEPS_PER_VALUE);
    return this.source.map((_element, index) => this.original(index));
  }
}

export class SourcedDict extends Dict {
  readonly source: ValueMap;
  readonly #asWritten: AsWritten | undefined;
  #keysToCompare: Set<Value> | undefined;
  /** The key that the script sees for a name that is not written as a string, such as `80` or `on`. */
  #keysByName: Map<string, Value> | undefined;

  constructor(source: ValueMap, asWritten?: AsWritten) {
    super();
    this.source = source;
    this.#asWritten = asWritten;
  }

  /** The keys whose values may have changed: those set or deleted, and those of lists and dicts. */
  get keysToCompare(): Iterable<Value> {
    return this.#keysToCompare ?? [];
  }

  /** What the script first found under one of the source's names. */
  original(name: string): Value {
    return fromChild(this.source[name] ?? null, name, this.#asWritten);
  }

  /** The source's name for a key that the dict began with. */
  nameOf(key: Value): string | undefined {
    if (typeof key === 'object') return undefined;
    const name = typeof key === 'string' ? decodeUtf8(key) : String(key);
    const candidates = this.#keysByName ? [name, 'true', 'false'] : [name];
    return candidates.find(
      (old) =>
        Object.hasOwn(this.source, old) && (this.#keysByName?.get(old) ?? encodeUtf8(old)) === key,
    );
  }

  override set(key: Value, value: Value): void {
    super.set(key, value);
    this.#compareLater(key);
  }

  override delete(key: Value): Value | undefined {
    this.#compareLater(key);
    return super.delete(key);
  }

  override clear(): void {
    this.each((key) => this.#compareLater(key));
    super.clear();
  }

  #compareLater(key: Value): void {
    (this.#keysToCompare ??= new Set()).add(key);
  }

  protected override initialEntries(): Map<Value, Value> {
    const entries = new Map<Value, Value>();
    for (const name of Object.keys(this.source)) {
      const key = MAY_BE_NO_STRING.test(name) ? this.#keyAsWritten(name) : encodeUtf8(name);
      const value = this.original(name);
      entries.set(key, value);
      if (value instanceof StarIterable) this.#compareLater(key);
    }
    spend(entries.size * STEPS_PER_VALUE);
    return entries;
  }

  #keyAsWritten(name: string): Value {
    const written = this.#asWritten?.node()?.entry(name)?.key?.source ?? '"';
    const resolved = resolvePlain(written);
    if (typeof resolved !== 'boolean' && typeof resolved !== 'number') return name;
    const key = fromScalar(resolved, written, this.#asWritten);
    if (key instanceof Float) return name;
    (this.#keysByName ??= new Map()).set(name, key);
    return key;
  }
}
