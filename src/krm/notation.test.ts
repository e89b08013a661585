import { describe, expect, test } from '@jest/globals';
import { RandomYaml } from '../../test/support/random-yaml.ts';
import { Random } from '../../test/support/random.ts';
import { equal, isList, isMap } from '../value/index.ts';
import { defineFunction } from './function.ts';
import { readResources } from './read-resources.ts';
import { documentText } from './resource-text.ts';
import { Resource } from './resource.ts';
import { answer } from './wire/answer.ts';

const read = (text) => readResources(text)[0];
const pathOf = (dotted) =>
  dotted.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
const lines = (resource) =>
  resource.lineComments().map(({ path, text }) => `${path.join('.')} ${text}`);

describe('line comments', () => {
  // prettier-ignore
  test.each([
    ['a scalar', 'a: 1\n', 'a', 'a: 1 # c\n'],
    ['a key with no value', 'a:\nb: 1\n', 'a', 'a: # c\nb: 1\n'],
    ['a string that holds a #', 'a: "x # y"\n', 'a', 'a: "x # y" # c\n'],
    ['a block list', 'a:\n- 1\n', 'a', 'a: # c\n- 1\n'],
    ['a block map with an anchor', 'a: &x\n  b: 1\n', 'a', 'a: &x # c\n  b: 1\n'],
    ['a flow list', 'a: [1, 2]\n', 'a', 'a: [1, 2] # c\n'],
    ['a block scalar', 'a: |-\n  # text\n', 'a', 'a: |- # c\n  # text\n'],
    ["a list's item", 'a:\n- 1\n- 2\n', 'a.1', 'a:\n- 1\n- 2 # c\n'],
    ["an item's first field", 'a:\n- b: 1\n', 'a.0.b', 'a:\n- b: 1 # c\n'],
    ['an item on its own line of a flow list', 'a: [\n  1,\n  2\n]\n', 'a.0', 'a: [\n  1, # c\n  2\n]\n'],
    ['a file with CRLF', 'a: 1\r\nb: 2\r\n', 'a', 'a: 1 # c\r\nb: 2\r\n'],
  ])('are set, found and removed on %s', (_what, bare, dotted, commented) => {
    const path = pathOf(dotted);
    expect(documentText(read(bare).withLineComment(path, '# c'))).toBe(commented);
    expect(read(commented).lineComments()).toEqual([{ path, text: '# c' }]);
    expect(documentText(read(commented).withLineComment(path, undefined))).toBe(bare);
  });

  test('keep their padding when they change', () => {
    expect(documentText(read('a: 1   # old\n').withLineComment(['a'], '# new'))).toBe(
      'a: 1   # new\n',
    );
  });

  test('break the line of a flow map to stand after one field', () => {
    const text = documentText(read('a: {b: 1, c: 2}\n').withLineComment(['a', 'b'], '# x'));
    expect(text).toBe('a: {b: 1, # x\n    c: 2}\n');
  });

  test('can be given to a new resource', () => {
    expect(documentText(new Resource({ a: 1 }).withLineComment(['a'], '# c'))).toBe('a: 1 # c\n');
  });

  test.each(['no mark', '# one\nb: 2', '# one\u2028b: 2', '# one\x85b: 2'])(
    'cannot be %j',
    (text) => {
      expect(() => read('a: 1\n').withLineComment(['a'], text)).toThrow(
        'one line of printable text',
      );
    },
  );

  test('reach a host', async () => {
    const run = ({ items }) => ({ items: items.map((item) => item.withLineComment(['a'], '# c')) });
    const mark = defineFunction({ name: 'mark', summary: '', options: {}, run });
    const { output } = await answer(mark, 'kind: ResourceList\nitems:\n- a: 1\n');
    expect(output).toBe('kind: ResourceList\nitems:\n- a: 1 # c\n');
  });

  test('never change a value, wherever they are put', () => {
    const pathsIn = (value) =>
      (isList(value) ? [...value.entries()] : Object.entries(isMap(value) ? value : {})).flatMap(
        ([step, inner]) => [[step], ...pathsIn(inner).map((rest) => [step, ...rest])],
      );
    let written = 0;
    for (let seed = 0; seed < Number(process.env.FUZZ_RUNS ?? 1000); seed++) {
      const random = new Random(seed);
      const before = new RandomYaml(random).document();
      const resource = read(before);
      const edits = pathsIn(resource.value)
        .filter(() => random.below(3) === 0)
        .map((path) => ({
          path,
          line: random.pick(['# new', undefined]),
          above: random.pick(['# top', undefined]),
        }));
      const after = documentText(resource.withComments(edits));
      const expected = read(documentText(resource)).value;
      expect({ before, after, isSame: equal(read(after).value, expected) }).toEqual({
        before,
        after,
        isSame: true,
      });
      if (after.includes('# new')) written++;
    }
    expect(written).toBeGreaterThan(300);
  });
});

describe('a comment follows its list item', () => {
  const env = (name, value) => `- name: ${name}\n  value: ${value} # kpt-set: ${name}\n`;
  const [A, B, C] = ['a', 'b', 'c'].map((name) => ({ name, value: 1 }));
  // prettier-ignore
  test.each([
    ['one is dropped and the next edited', 'l:\n- --level=info # a\n- --image=app:1 # b\n', ['--image=app:2'], 'l:\n- --image=app:2 # b\n'],
    ['two are swapped', 'l:\n- x # a\n- "z" # b\n', ['z', 'x'], 'l:\n- "z" # b\n- x # a\n'],
    ['each is edited', 'l:\n- dev # a\n- small # b\n', ['prod', 'large'], 'l:\n- prod # a\n- large # b\n'],
    ['nothing tells which one is left', 'l:\n- dev # a\n- small # b\n', ['7x'], 'l:\n- 7x\n'],
    ['named maps are reversed and edited', `l:\n${env('a', 1)}${env('b', 1)}${env('c', 1)}`, [{ ...C, value: 2 }, B, A], `l:\n${env('c', 2)}${env('b', 1)}${env('a', 1)}`],
    ['a map with no name is dropped and the next edited', 'l:\n- key: a # a\n  op: In\n- key: b # b\n  op: In\n', [{ key: 'b', op: 'Out' }], 'l:\n- key: b # b\n  op: Out\n'],
    ['the comments are above the items', 'l:\n# a\n- 1\n# b\n- 2\n# c\n- 3\n', [3, 1], 'l:\n# c\n- 3\n# a\n- 1\n'],
    ['an item comes before the first', 'l:\n# a\n- 1\n', [0, 1], 'l:\n- 0\n# a\n- 1\n'],
    ['the list is in flow style', 'l: [\n  1, # a\n  2, # b\n]\n', [2, 1], 'l: [\n  2, # b\n  1, # a\n]\n'],
    ['a moved item has its own layout', 'l:\n- a: [1,2] # a\n\n  # b: 0\n\n  c: 1\n- 2\n- 3\n', [2, 3, { a: [1, 2], c: 1 }], 'l:\n- 2\n- 3\n- a: [1,2] # a\n\n  # b: 0\n\n  c: 1\n'],
  ])('when %s', (_when, before, list, after) => {
    const edited = read(before).with(['l'], list);
    expect(documentText(edited)).toBe(after);
    expect(lines(edited)).toEqual(lines(read(after)));
  });

  test('when two setters exchange their values', () => {
    const edited = read('l:\n- x # a\n- z # b\n').with(['l', 0], 'z').with(['l', 1], 'x');
    expect(documentText(edited)).toBe('l:\n- z # a\n- x # b\n');
  });

  test('when it was set before the list changed', () => {
    const edited = read('l:\n- 1\n- 2\n')
      .withLineComment(['l', 1], '# c')
      .with(['l', 0], undefined);
    expect(documentText(edited)).toBe('l:\n- 2 # c\n');
  });
});

test('a scalar is known to be quoted, also after edits', () => {
  const resource = read('a: x\nb: "x"\nc: |\n  x\nd: 1\ne: 2024-01-02\nl: [p, "q"]\n');
  expect(['a', 'b', 'c', 'd', 'e'].filter((key) => resource.isQuoted([key]))).toEqual(['b', 'c']);
  expect(resource.with(['a'], '80').isQuoted(['a'])).toBe(true);
  expect(resource.with(['b'], 'z').isQuoted(['b'])).toBe(true);
  expect(resource.with(['l', 0], undefined).isQuoted(['l', 0])).toBe(true);
});

test.each([
  ['1.10', 1.1, '1.10'],
  ['yes', true, 'yes'],
  ['0123', 83, '0123'],
  ['a: b', 'a: b', '"a: b"'],
  ['', '', '""'],
])('plain text %j keeps its spelling', (text, value, written) => {
  const edited = read('a: 1.1 # c\n').withPlain(['a'], text);
  expect([edited.get(['a']), edited.text(['a'])]).toEqual([value, text]);
  expect(edited.asWritten([])).toEqual({ a: text });
  expect(documentText(edited)).toBe(`a: ${written} # c\n`);
  expect(documentText(edited.with(['a'], 7))).toBe('a: 7 # c\n');
});
