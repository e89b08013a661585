import { info, type Resource, type Result } from '../../../src/krm/index.ts';
import { equal, isList, isMap, type Path } from '../../../src/value/index.ts';
import { badConfig, dataOf, INVALID_CONFIG } from '../common/config.ts';
import { allFields, mentionOf } from '../common/scalars.ts';
import { listIn, MARK, referenceTo, textsIn } from '../common/setters.ts';
import { defineReleases, Failure } from '../stand-in.ts';

export const createSetters = defineReleases({
  releases: { 'v0.1.0': {} },
  define: () => ({
    name: 'create-setters',
    summary: 'Adds `# kpt-set:` comments to the fields that hold the given values.',
    description:
      "The config's `data` gives each setter's name and its present value. A field that contains a " +
      'value is marked, and so is a list that has the same members as a value that is a YAML list.',
    example: { image: 'nginx' },
    options: {},
    codes: {
      'field-marked': 'A field got a setter comment.',
      'no-match': 'No field holds any of the values.',
      ...INVALID_CONFIG,
    },
    run({ items, configResource }) {
      const patternFor = readSetters(configResource);
      const results: Result[] = [];
      const marked = items.map((item) =>
        allFields(item).reduce((edited, { path, value }) => {
          const pattern = isMap(value) ? undefined : patternFor(item, path);
          if (pattern === undefined) return edited;
          results.push(
            info(
              'field-marked',
              `added a setter comment${mentionOf(item, path, ' for', pattern)}`,
              item,
              path,
            ),
          );
          return edited.withLineComment(path, MARK + pattern);
        }, item),
      );
      if (results.length > 0) return { items: marked, results };
      throw new Failure('no-match', 'no field holds any of the values', configResource);
    },
  }),
});

/** Gives the pattern that would produce a field from the setters, if it holds any. */
function readSetters(
  config: Resource | undefined,
): (item: Resource, path: Path) => string | undefined {
  const setters = Object.entries(dataOf(config)).map(([name, value]) => {
    if (value === '') {
      throw badConfig(`the setter "${name}" has no value to look for`, config, 'data', name);
    }
    return { reference: referenceTo(name), value, members: listIn(value)?.texts.sort() };
  });
  if (setters.length === 0) throw badConfig('give at least one setter', config);
  // Where one value contains another, the longer one counts.
  const scalars = setters
    .filter(({ members }) => members === undefined)
    .sort((a, b) => b.value.length - a.value.length);
  const substitute = (text: string, from = 0): string => {
    const setter = scalars[from];
    if (setter === undefined) return text;
    return text
      .split(setter.value)
      .map((piece) => substitute(piece, from + 1))
      .join(setter.reference);
  };

  return (item, path) => {
    const written = item.asWritten(path);
    if (isList(written)) {
      const sorted = textsIn(written).sort();
      const setter = setters.find(({ members }) => equal(members, sorted));
      return typeof path.at(-1) === 'string' ? setter?.reference : undefined;
    }
    // A comment has one line, so it cannot hold the pattern of a longer text.
    if (typeof written !== 'string' || /[\r\n]/.test(written)) return undefined;
    const pattern = substitute(written);
    return pattern === written ? undefined : pattern;
  };
}
