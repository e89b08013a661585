import { formatPath, type Scalar, type ValueList, type ValueMap } from '../../value/index.ts';
import type { Value as Plain } from '../../value/index.ts';
import { fail } from '../errors.ts';
import { exceeded, LIMITS, MIB, spendOnNested } from '../thread.ts';
import { List, Tuple } from '../values/sequences.ts';
import { Dict } from '../values/tables.ts';
import { decodeUtf8, isValid } from '../values/utf8.ts';
import { Float, StarIterable, typeOf, type Value } from '../values/value.ts';
import { SourcedDict, SourcedList } from './from-plain.ts';

/** What a value counts towards the limit on output, besides the bytes of a string. */
const BYTES_PER_VALUE = 32;

/**
 * A Starlark value as plain data. Whatever came from `fromPlain` and has not changed comes back as
 * the very object or scalar that it was made from.
 */
export function toPlain(value: Value): Plain {
  return new Conversion().convert(value);
}

/** Whether a value is the scalar that the script found in its place. `1` is not `1.0`. */
function isUnchanged(value: Value, found: () => Value): boolean {
  if (value instanceof StarIterable) return false;
  const old = found();
  return value instanceof Float && old instanceof Float
    ? Object.is(value.value, old.value)
    : value === old;
}

function setOwn(map: Record<string, Plain>, name: string, value: Plain): void {
  if (name !== '__proto__') map[name] = value;
  else {
    Object.defineProperty(map, name, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
}

class Conversion {
  readonly #path: (string | number)[] = [];
  /** Input that is handed back once does not count towards the output limit, but each copy does. */
  readonly #reused = new Set<Value>();
  #addedBytes = 0;

  convert(value: Value): Plain {
    spendOnNested(this.#path.length);
    const isSourced = value instanceof SourcedDict || value instanceof SourcedList;
    if (isSourced && !this.#reused.has(value)) {
      this.#reused.add(value);
      if (!value.isOpened) return value.source;
      return value instanceof SourcedDict ? this.#editedMap(value) : this.#editedList(value);
    }
    this.#addedBytes += BYTES_PER_VALUE + (typeof value === 'string' ? value.length : 0);
    if (this.#addedBytes > LIMITS.outputBytes) {
      exceeded(`${LIMITS.outputBytes / MIB} MiB of output`);
    }
    if (value instanceof List || value instanceof Tuple) {
      return value.elements.map((element, index) => this.#at(index, element));
    }
    if (!(value instanceof Dict)) return this.#scalar(value);
    return Object.fromEntries(
      value.entries().map(([key, element]) => {
        const name = this.#name(key);
        return [name, this.#at(name, element)];
      }),
    );
  }

  #at(step: string | number, value: Value): Plain {
    this.#path.push(step);
    const plain = this.convert(value);
    this.#path.pop();
    return plain;
  }

  #editedList(list: SourcedList): ValueList {
    const { source } = list;
    const edited = list.elements.map((element, index) => {
      const before = source[index];
      const isKept = before !== undefined && isUnchanged(element, () => list.original(index));
      return isKept ? before : this.#at(index, element);
    });
    const isSame = (element: Plain, index: number): boolean => Object.is(element, source[index]);
    return edited.length === source.length && edited.every(isSame) ? source : edited;
  }

  /** The keys keep their order, and new ones come last. */
  #editedMap(dict: SourcedDict): ValueMap {
    const { source } = dict;
    const removed: string[] = [];
    const changed: [string, Plain][] = [];
    for (const key of dict.keysToCompare) {
      const element = dict.get(key);
      const oldName = dict.nameOf(key);
      if (element === undefined) {
        if (oldName !== undefined) removed.push(oldName);
      } else if (oldName === undefined || !isUnchanged(element, () => dict.original(oldName))) {
        const name = oldName ?? this.#name(key);
        const plain = this.#at(name, element);
        if (oldName === undefined || plain !== source[name]) changed.push([name, plain]);
      }
    }
    if (removed.length === 0 && changed.length === 0) return source;
    const edited = { ...source };
    for (const name of removed) delete edited[name];
    for (const [name, plain] of changed) setOwn(edited, name, plain);
    return edited;
  }

  /** Kubernetes reads a key that is a number or a boolean as its text. */
  #name(key: Value): string {
    if (key === null || key instanceof Tuple) this.#refuse(`a key of type ${typeOf(key)}`);
    return String(this.convert(key) as Scalar);
  }

  #scalar(value: Value): Plain {
    if (typeof value === 'string') {
      return isValid(value) ? decodeUtf8(value) : this.#refuse('a string that is not UTF-8');
    }
    if (typeof value === 'bigint' && BigInt.asIntN(64, value) !== value) {
      this.#refuse('an integer of more than 64 bits');
    }
    if (typeof value !== 'object' || value === null) return value;
    return value instanceof Float ? value.value : this.#refuse(`a value of type ${value.type}`);
  }

  #refuse(what: string): never {
    const where = this.#path.length > 0 ? `${formatPath(this.#path)}: ` : '';
    return fail(`${where}${what} cannot be written as YAML`);
  }
}
