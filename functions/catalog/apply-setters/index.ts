import { info, type Resource, type Result } from '../../../src/krm/index.ts';
import { equal, isList, mapOf, memoise, type Path, type Value } from '../../../src/value/index.ts';
import { withAliasesFollowing } from '../common/aliases.ts';
import { badConfig, INVALID_CONFIG } from '../common/config.ts';
import { mentionOf, withText } from '../common/scalars.ts';
import {
  listIn,
  markedFields,
  namesIn,
  recoverValues,
  referenceTo,
  type MarkedField,
} from '../common/setters.ts';
import { defineReleases, Failure } from '../stand-in.ts';

export const applySetters = defineReleases({
  releases: {
    'v0.1.1': { failsWithoutMatch: true, mostResults: Infinity },
    'v0.2.0': { failsWithoutMatch: false, mostResults: Infinity },
    'v0.2.1': { failsWithoutMatch: false, mostResults: Infinity },
  },
  lastOnGcr: 'v0.2.0',
  // kpt prints every result of `preapply fn`, where our own runner folds them.
  byName: { failsWithoutMatch: false, mostResults: 100 },
  define: ({ failsWithoutMatch, mostResults }) => ({
    name: 'apply-setters',
    summary: 'Fills in the fields that have a `# kpt-set:` comment.',
    description:
      "The config's `data` gives each setter's value. A field marked `# kpt-set: ${image}:${tag}` " +
      'gets that pattern with the values in it; a setter that is not given keeps its part of the ' +
      'old value. A quoted field stays a string. A list takes one setter, whose value is a YAML list.',
    example: { tag: '1.27' },
    options: {},
    codes: {
      'field-set': 'A marked field got its value.',
      'no-match': 'No field is marked with any of the setters. In v0.1 this is an error.',
      'missing-setter':
        'A pattern names a setter that is neither given nor found in the old value.',
      'invalid-list-setter': 'A list is marked with more than one setter, or its value is no list.',
      ...INVALID_CONFIG,
    },
    run({ items, configResource }) {
      const setters = new Setters(configResource);
      const edited = items.map((item) => withAliasesFollowing(item, setters.applyTo(item)));
      if (setters.filledFields.length > 0) {
        return { items: edited, results: report(setters.filledFields, mostResults) };
      }
      const message = 'no matches for input setter(s)';
      if (failsWithoutMatch) throw new Failure('no-match', message, configResource);
      return { items, results: [info('no-match', message)] };
    },
  }),
});

interface FilledField {
  readonly item: Resource;
  readonly path: Path;
  readonly text: string;
}

function report(fields: readonly FilledField[], limit: number): Result[] {
  const results = fields
    .slice(0, limit)
    .map(({ item, path, text }) =>
      info('field-set', `set field value${mentionOf(item, path, ' to', text)}`, item, path),
    );
  const rest = fields.length - results.length;
  return rest === 0 ? results : [...results, info('field-set', `and set ${rest} more fields`)];
}

/** The setters of one run, and what they have set. */
class Setters {
  readonly filledFields: FilledField[] = [];
  readonly #config: Resource | undefined;
  readonly #values: ReadonlyMap<string, Value>;
  /** A package has few patterns, and many fields with each. */
  readonly #filled = memoise((pattern: string) => ({ filled: this.#fill(pattern) }));

  constructor(config: Resource | undefined) {
    this.#config = config;
    this.#values = new Map(Object.entries(mapOf(config?.asWritten(['data']))));
  }

  applyTo(original: Resource): Resource {
    let item = original;
    const replacedLists: Path[] = [];
    for (const field of markedFields(original)) {
      const { path, pattern } = field;
      const { filled } = this.#filled(pattern);
      const isReplaced = replacedLists.some((list) => equal(path.slice(0, list.length), list));
      if (filled === undefined || isReplaced) continue;
      let text = filled;
      if (isList(original.get(path))) {
        item = item.with(path, listFor(original, field, filled));
        replacedLists.push(path);
      } else {
        if (filled.includes('${')) text = completed(original, field, filled);
        item = withText(item, path, text);
      }
      this.filledFields.push({ item: original, path, text });
    }
    return item;
  }

  /** The pattern with the given setters' values in it, or undefined if it names none of them. */
  #fill(pattern: string): string | undefined {
    const named = new Set(namesIn(pattern).filter((name) => this.#values.has(name)));
    if (named.size === 0) return undefined;
    // A value may itself name another setter.
    return [...new Set([...named, ...this.#values.keys()])].reduce((text, name) => {
      const pieces = text.split(referenceTo(name));
      return pieces.length === 1 ? text : pieces.join(this.#textOf(name));
    }, pattern);
  }

  #textOf(name: string): string {
    const value = this.#values.get(name);
    if (typeof value === 'string') return value;
    const message = `the setter "${name}" must be text; write a list as "[a, b]", or after "|"`;
    throw badConfig(message, this.#config, 'data', name);
  }
}

/** The text with the setters that were not given taken from the field's old value. */
function completed(item: Resource, { path, pattern }: MarkedField, filled: string): string {
  let text = filled;
  for (const [name, value] of recoverValues(pattern, item.text(path) ?? '')) {
    text = text.split(referenceTo(name)).join(value);
  }
  const missing = namesIn(text).map(referenceTo);
  if (missing.length === 0) return text;
  const message = `values for setters [${missing.join(' ')}] must be provided`;
  throw new Failure('missing-setter', message, item, path);
}

function listFor(item: Resource, { path, pattern }: MarkedField, filled: string): Value {
  const [name = ''] = namesIn(pattern);
  const refusal = (message: string): Failure =>
    new Failure('invalid-list-setter', message, item, path);
  if (pattern !== referenceTo(name)) throw refusal(`a list takes one setter, and not "${pattern}"`);
  const list = filled === '' ? [] : listIn(filled)?.value;
  if (list !== undefined) return list;
  throw refusal(`the setter "${name}" marks a list, so its value must be one, such as "[a, b]"`);
}
