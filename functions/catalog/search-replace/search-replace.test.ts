import { expect, test } from '@jest/globals';
import { manifest, runImage } from '../../../test/support/catalog.ts';
import { matchesFieldPath, matchesFilePath } from './patterns.ts';

const widget = (spec) => manifest('example.com/v1 Widget w', `spec:\n${spec.replace(/^/gm, '  ')}`);

test.each([
  [{ 'by-value': 'x', 'put-value': '1' }, 'a: x\nb: "x"\nc: xx', 'a: 1\nb: "1"\nc: xx'],
  [{ 'by-value-regex': '(\\d)-(\\d)', 'put-value': 'v${2}' }, 'a: to-1-2', 'a: v2'],
  [{ 'by-value': 'null', 'put-value': '5' }, 'a: null\nb:\nc: ~', 'a: 5\nb:\nc: ~'],
  [{ 'by-path': 'spec.b.c', 'put-value': 'new' }, 'a: x', 'a: x\nb:\n  c: new'],
  [{ 'by-path': 'spec.a', 'put-comment': 'kpt-set: ${a}' }, 'a:\n- x', 'a: # kpt-set: ${a}\n- x'],
  [{ 'by-value': 'x', 'by-file-path': 'other.yaml', 'put-value': 'y' }, 'a: x', 'a: x'],
])('%j', async (query, before, after) => {
  expect((await runImage('search-replace', query, widget(before))).text).toBe(widget(after));
});

test.each([
  { 'by-vaule': 'x' },
  { 'by-value': 'x', 'by-value-regex': 'x' },
  { 'by-value-regex': '(' },
  { 'by-value-regex': 'x', 'put-value': '${1}' },
])('%j is refused', async (query) => {
  expect((await runImage('search-replace', query, widget('a: x'))).problems).toEqual([
    'error invalid-config',
  ]);
});

test.each([
  ['spec.list[1].name', true],
  ['spec.list[*].name', true],
  ['**.name', true],
  ['spec.*.name.**', true],
  ['spec.list.name', false],
  ['spec.list[0].name', false],
  ['*.name', false],
])('whether %s is spec.list[1].name', (pattern, matches) => {
  expect(matchesFieldPath(pattern, ['spec', 'list', 1, 'name'])).toBe(matches);
});

test('only ** crosses folders', () => {
  const fits = ['**/*.yaml', 'a/**', '*/b.yaml', '*.yaml'].map((glob) =>
    matchesFilePath(glob, 'a/b.yaml'),
  );
  expect(fits).toEqual([true, true, true, false]);
});
