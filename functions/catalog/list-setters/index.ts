import { info, type Resource } from '../../../src/krm/index.ts';
import { isConcealed } from '../../../src/kube/index.ts';
import { isList, mapOf, textOf, type Path } from '../../../src/value/index.ts';
import { pathOf } from '../common/files.ts';
import {
  configOf,
  listIn,
  markedFields,
  namesIn,
  recoverValues,
  settersSteps,
  textsIn,
} from '../common/setters.ts';
import { defineReleases, Failure } from '../stand-in.ts';

interface Setter {
  readonly value: string;
  readonly type: string;
  /** How many fields it marks. */
  readonly count: number;
}

export const listSetters = defineReleases({
  releases: { 'v0.1.0': {} },
  define: () => ({
    name: 'list-setters',
    summary: "Lists a package's setters, with their values and how many fields each marks.",
    description:
      "A value comes from the Kptfile's apply-setters steps, or else from the first field that " +
      'the setter marks.',
    role: 'validator',
    options: {},
    codes: {
      setter: "This gives one setter's name, value, type and number of fields.",
      'no-setters': 'The package has no setters.',
    },
    run({ items, folder }) {
      const setters = declaredSetters(items, folder);
      const concealed = new Set<string>();
      for (const item of items) {
        for (const { path, pattern } of markedFields(item)) {
          for (const [name, seen] of settersIn(item, path, pattern)) {
            const { value, type, count } = setters.get(name) ?? seen;
            setters.set(name, { value, type: type === 'str' ? seen.type : type, count: count + 1 });
            if (isConcealed(item.value, path)) concealed.add(name);
          }
        }
      }
      if (setters.size === 0) throw new Failure('no-setters', 'no setters found');
      const results = [...setters]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([name, { value, type, count }]) => {
          const shown = concealed.has(name) ? '(in a Secret)' : value;
          return info('setter', `Name: ${name}, Value: ${shown}, Type: ${type}, Count: ${count}`);
        });
      return { items, results };
    },
  }),
});

const listSetter = (texts: readonly string[]): Setter => ({
  value: `[${texts.join(', ')}]`,
  type: 'array',
  count: 0,
});

function declaredSetters(items: readonly Resource[], folder: string): Map<string, Setter> {
  const kptfile = items.find((item) => pathOf(item) === `${folder}Kptfile`);
  if (kptfile === undefined) return new Map();
  const pairs = settersSteps(kptfile).flatMap((step) => {
    const config = step.inline ?? configOf(step, kptfile, items);
    return Object.entries(mapOf(config?.asWritten(['data'])));
  });
  return new Map(
    pairs.map(([name, written]) => {
      const value = textOf(written);
      const list = listIn(value);
      return [name, list ? listSetter(list.texts) : { value, type: 'str', count: 0 }];
    }),
  );
}

/** The setters that one field shows, not yet counted. */
function settersIn(item: Resource, path: Path, pattern: string): [string, Setter][] {
  const written = item.asWritten(path);
  if (isList(written)) {
    return [[namesIn(pattern)[0] ?? pattern, listSetter(textsIn(written).sort())]];
  }
  const text = textOf(written);
  const type = typeOf(item.get(path), text);
  return [...recoverValues(pattern, text)].map(([name, value]) => [
    name,
    { value, type, count: 0 },
  ]);
}

/** The YAML tag of a scalar, without its `!!`. */
function typeOf(value: unknown, text: string): string {
  if (typeof value === 'string') return 'str';
  if (typeof value === 'boolean') return 'bool';
  return /^[-+]?([\d_]+$|0[xob])/i.test(text) ? 'int' : 'float';
}
