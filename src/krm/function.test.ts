import { expect, test } from '@jest/globals';
import { defineFunction, runFunction } from './function.ts';
import { option } from './option.ts';
import { readResources } from './read-resources.ts';
import { error } from './result.ts';

const options = {
  mode: option.choice('', ['mark', 'check']),
  strict: option.flag(''),
  names: option.list(''),
  version: option.text(''),
};
const defined = (run) => defineFunction({ name: 'sample', summary: '', options, run });

async function read(text) {
  let seen;
  const spy = defined(({ items, config }) => ((seen = config), { items, results: [] }));
  const { results } = await runFunction(spy, { items: [], config: readResources(text)[0] });
  return seen ?? results.map(({ message }) => message);
}

test('unset and empty keys take their defaults', async () => {
  const defaults = { mode: 'mark', strict: false, names: [], version: undefined };
  expect(await read('')).toEqual(defaults);
  expect(await read('{kind: ConfigMap, data: {mode: "", strict: null}}')).toEqual(defaults);
});

test.each([
  '{kind: ConfigMap, data: {mode: check, strict: yes, names: "a, b,", version: 1.10}}',
  '{kind: Sample, spec: {mode: check, strict: true, names: [a, b], version: 1.10}}',
])('%s is read as it is written', async (text) => {
  expect(await read(text)).toEqual({
    mode: 'check',
    strict: true,
    names: ['a', 'b'],
    version: '1.10',
  });
});

test('every problem is reported, with a suggestion where one is near', async () => {
  expect(
    await read('{kind: Sample, spec: {nmaes: a, mode: chekc, strict: 2, version: [1]}}'),
  ).toEqual([
    'sample has no config key "nmaes"; did you mean "names"?',
    'mode: "chekc" is not one of mark, check; did you mean "check"?',
    'strict: "2" is neither true nor false',
    'version: expected a single value, not a list or map',
  ]);
});

test('after an error the items come back as they came', async () => {
  const items = readResources('{kind: Pod}');
  const failing = defined(() => ({ items: [], results: [error('no', 'no')] }));
  expect((await runFunction(failing, { items })).items).toBe(items);
});

test("an item's renamed copy does not take its place", async () => {
  const items = readResources(
    "{kind: Pod, metadata: {name: a, annotations: {config.k8s.io/id: '1'}}}",
    'a.yaml',
  );
  const copying = defined(({ items: [item] }) => ({
    items: [item.with(['metadata', 'name'], 'b'), item],
    results: [],
  }));
  const [copy, original] = (await runFunction(copying, { items })).items;
  expect(original).toBe(items[0]);
  expect(copy.value).toEqual({ kind: 'Pod', metadata: { name: 'b' } });
  expect(copy.origin.location).toBeUndefined();
});
