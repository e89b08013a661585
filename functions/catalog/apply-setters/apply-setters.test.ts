import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { manifest, runImage } from '../../../test/support/catalog.ts';
import { recoverValues } from '../common/setters.ts';

const widget = (spec) => manifest('example.com/v1 Widget w', `spec:\n${spec.replace(/^/gm, '  ')}`);
const apply = (setters, spec, tag = 'v0.2') =>
  runImage(`apply-setters:${tag}`, setters, widget(spec));

test.each([
  [
    'a plain field is read afresh',
    { n: '8080' },
    'a: x  # kpt-set: ${n}',
    'a: 8080  # kpt-set: ${n}',
  ],
  ['and keeps the spelling', { n: '1.10' }, 'a: x # kpt-set: ${n}', 'a: 1.10 # kpt-set: ${n}'],
  [
    'a quoted field stays a string',
    { n: '80' },
    "a: 'x' # kpt-set: ${n}",
    "a: '80' # kpt-set: ${n}",
  ],
  ['a value is no template', { n: '$& $1' }, 'a: x # kpt-set: ${n}', 'a: $& $1 # kpt-set: ${n}'],
  [
    'the rest is recovered',
    { tag: 'v2' },
    'a: x/y-v1 # kpt-set: ${image}-${tag}',
    'a: x/y-v2 # kpt-set: ${image}-${tag}',
  ],
  [
    'a list is replaced whole',
    { l: '[b, c]' },
    'a: # kpt-set: ${l}\n- x',
    'a: # kpt-set: ${l}\n- b\n- c',
  ],
  ['empty text empties it', { l: '' }, 'a: # kpt-set: ${l}\n- x', 'a: [] # kpt-set: ${l}'],
  [
    'an alias stays',
    { n: 'new' },
    'a: &A x # kpt-set: ${n}\nb: *A',
    'a: &A new # kpt-set: ${n}\nb: *A',
  ],
])('%s', async (_name, setters, before, after) => {
  expect((await apply(setters, before)).text).toBe(widget(after));
});

test.each([
  'a: x #kpt-set: ${n}',
  'a: x # note # kpt-set: ${n}',
  'a: # kpt-set: ${n}',
  'a: {} # kpt-set: ${n}',
])('"%s" marks nothing, which only v0.1 refuses', async (spec) => {
  expect(await apply({ n: '1' }, spec)).toMatchObject({ text: widget(spec), problems: [] });
  expect((await apply({ n: '1' }, spec, 'v0.1')).problems).toEqual(['error no-match']);
});

test.each([
  [{ tag: '2' }, 'a: nginx # kpt-set: ${image}:${tag}', 'missing-setter'],
  [{ l: 'x' }, 'a: [x] # kpt-set: ${l}', 'invalid-list-setter'],
  [{ l: '[x]' }, 'a: [x] # kpt-set: ${l}-x', 'invalid-list-setter'],
  [{ l: ['x'] }, 'a: [y] # kpt-set: ${l}', 'invalid-config'],
])('%j cannot fill "%s"', async (setters, spec, code) => {
  expect(await apply(setters, spec)).toMatchObject({
    text: widget(spec),
    problems: [`error ${code}`],
  });
});

test('aliases and merge keys follow their anchor', async () => {
  const spec = 'a: &A\n  k: old # kpt-set: ${n}\nb: *A\nc: {<<: *A}\nd: {<<: *A, k: own}';
  const { items } = await apply({ n: 'new' }, spec);
  expect(Object.values(items[0].value.spec).map(({ k }) => k)).toEqual([
    'new',
    'new',
    'new',
    'own',
  ]);
});

test("a result does not quote a Secret's value", async () => {
  const secret = manifest('v1 Secret s', 'stringData:\n  key: old # kpt-set: ${key}');
  const { text, messages } = await runImage('apply-setters', { key: 'hunter2' }, secret);
  expect(text).toContain('hunter2');
  expect(messages).toEqual(['set field value']);
});

test('by name it counts the fields past the first hundred, which a release lists', async () => {
  const input = widget(`list:${'\n- x # kpt-set: ${n}'.repeat(102)}`);
  const { messages } = await runImage('apply-setters', { n: '1' }, input);
  expect(messages.slice(99)).toEqual(['set field value to "1"', 'and set 2 more fields']);
  expect((await runImage('apply-setters:v0.2', { n: '1' }, input)).results).toHaveLength(102);
});

test('values are recovered as a greedy regular expression would capture them', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', '-'), maxLength });
  const property = fc.property(
    fc.array(text(2), { minLength: 2, maxLength: 4 }),
    text(12),
    (literals, value) => {
      const pattern = literals.reduce(
        (joined, literal, index) => `${joined}\${${index}}${literal}`,
      );
      const groups = new RegExp(literals.join('(.*)')).exec(value)?.slice(1) ?? [];
      expect([...recoverValues(pattern, value).values()]).toEqual(
        groups.includes('') ? [] : groups,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
