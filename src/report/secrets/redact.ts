import { Resource, type Result } from '../../krm/index.ts';
import { concealedParts, isSecret } from '../../kube/index.ts';
import { isList, isMap, type Value } from '../../value/index.ts';
import { HIDDEN } from './mask.ts';
import { settingsIn, spellingsOf } from './spellings.ts';
import { SubstringSet } from './substring-set.ts';

/** Anything shorter turns up in ordinary words. */
const SHORTEST_VALUE = 4;
/** From this length a value is also found when it is wrapped over lines, or escaped once more. */
const SHORTEST_LOOSE_MATCH = 10;
const LAYOUT = /[\s\\]+/g;
const NO_SECRET = new Set(['true', 'false', 'null']);
/** The parts of a KRM result by which other tools sort it and find its resource. */
const IDENTIFYING_KEYS = new Set(['severity', 'resourceRef', 'file']);

/**
 * Takes the values of the Secrets among some objects out of what another program says. The time is
 * linear in the size of the Secrets plus that of the text.
 */
export class Redactor {
  /** Values that must stand in the text just as they are. */
  readonly #exact = new SubstringSet(SHORTEST_VALUE);
  /** Longer values, which are compared without white space and backslashes. */
  readonly #loose = new SubstringSet(SHORTEST_LOOSE_MATCH);

  constructor(objects: readonly (Resource | Value)[]) {
    const texts = objects.flatMap(valuesOf).flatMap(secretTextsOf);
    const values = new Set([...texts, ...texts.flatMap(settingsIn)]);
    for (const value of values) {
      for (const spelling of NO_SECRET.has(value) ? [] : spellingsOf(value)) {
        const bare = spelling.replace(LAYOUT, '');
        if (bare.length >= SHORTEST_LOOSE_MATCH) this.#loose.add(bare);
        else this.#exact.add(spelling);
      }
    }
  }

  text(text: string): string {
    if (this.#exact.isEmpty && this.#loose.isEmpty) return text;
    const covered = this.#exact.coverageOf(text);
    const loosely = this.#loose.coverageOf(text.replace(LAYOUT, ''));
    let position = 0;
    for (const { index, 0: word } of text.matchAll(/[^\s\\]+/g)) {
      for (let at = 0; at < word.length; at++) if (loosely[position++]) covered[index + at] = 1;
    }
    let shown = '';
    let done = 0;
    for (let start; (start = covered.indexOf(1, done)) >= 0;) {
      const end = covered.indexOf(0, start);
      shown += text.slice(done, start) + HIDDEN;
      done = end < 0 ? text.length : end;
    }
    // The spaces between the words of one value would tell how many it has.
    return (shown + text.slice(done)).replace(/<hidden>(?:[ \t\\]+<hidden>)+/g, HIDDEN);
  }

  /** A result with all that its author could word freely redacted. */
  result(result: Result): Result {
    const { message, field, proposedValue, verbatim } = result;
    const said = Object.entries(verbatim ?? {}).map(([key, value]): [string, Value] => [
      key,
      IDENTIFYING_KEYS.has(key) ? value : this.value(value),
    ]);
    return {
      ...result,
      message: this.text(message),
      // A path that leads somewhere in its resource names keys, not values.
      field:
        field && result.resource?.get(field) === undefined
          ? field.map((step) => (typeof step === 'string' ? this.text(step) : step))
          : field,
      ...(proposedValue !== undefined && { proposedValue: this.value(proposedValue) }),
      ...(verbatim && { verbatim: Object.fromEntries(said) }),
    };
  }

  /** The same value with every scalar in it redacted. */
  value(value: Value): Value {
    if (isList(value)) return value.map((item) => this.value(item));
    if (isMap(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, inner]) => [key, this.value(inner)]),
      );
    }
    const redacted = this.text(String(value));
    return redacted === String(value) ? value : redacted;
  }
}

/** An unquoted `0123` has the value 83, and a program may print either. */
function valuesOf(object: Resource | Value): Value[] {
  if (!(object instanceof Resource)) return [object];
  return isSecret(object) ? [object.value, object.asWritten([]) ?? null] : [object.value];
}

/** Each text that an object hides and, for those under `data`, what its base64 stands for. */
function secretTextsOf(object: Value): string[] {
  return concealedParts(object).flatMap(({ part, path }) => {
    const texts = textsIn(part);
    if (!path.includes('data')) return texts;
    return [...texts, ...texts.map((text) => Buffer.from(text, 'base64').toString())];
  });
}

function textsIn(part: Value): string[] {
  if (isList(part)) return part.flatMap(textsIn);
  if (!isMap(part)) return [String(part)];
  return Object.entries(part).flatMap(([key, inner]) => [key, ...textsIn(inner)]);
}
