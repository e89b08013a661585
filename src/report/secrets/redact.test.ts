import { expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { Redactor } from './redact.ts';

const secret = (fields) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'shown' },
  ...fields,
});
const holding = (value) => new Redactor([secret({ stringData: { a: value } })]);

test("values are taken out of another program's words, encoded or not", () => {
  const redactor = new Redactor([
    secret({ data: { a: 'aHVudGVyMg==' }, stringData: { b: 'one line\ntwo lines', c: 123456 } }),
  ]);
  expect(redactor.text('shown: aHVudGVyMg== is hunter2, and two lines is 123456')).toBe(
    'shown: <hidden> is <hidden>, and <hidden> is <hidden>',
  );
  expect(redactor.value({ a: [123456, 1] })).toEqual({ a: ['<hidden>', 1] });
});

test.each([
  ['JSON', 'a"b\\c', 'a\\"b\\\\c'],
  ['JSON, with short lines', 'ab\ncd', 'ab\\ncd'],
  ['JSON inside JSON', 'a"bc', 'a\\\\\\"bc'],
  ["Go's JSON", 'a<b&c', 'a\\u003cb\\u0026c'],
  ["Python's JSON", 'pässe', 'p\\u00e4sse'],
  ["Go's %q", 'ab\x01cd', 'ab\\x01cd'],
  ["Go's bytes", 'abcd', '97 98 99 100'],
  ["YAML's single quotes", "it's", "it''s"],
  ["YAML's double quotes", 'ab😀', 'ab\\U0001F600'],
  ['a URL', 'p@ss word', 'p%40ss%20word'],
  ['a query', 'p@ss word!', 'p%40ss+word%21'],
  ['base64', 'hunter2', 'aHVudGVyMg=='],
  ["Python's bytes", 'pässe', 'p\\xc3\\xa4sse'],
  ['hex', 'abcd', '61626364'],
])('a value is found in %s', (_encoding, value, written) => {
  expect(holding(value).text(`got (${written}).`)).toBe('got (<hidden>).');
});

test('a long value is found when it is folded or wrapped', () => {
  const value = Array.from({ length: 60 }, (_, n) => `word${n}`).join(' ');
  const wrapped = Buffer.from(value).toString('base64').replace(/.{76}/g, '$&\n');
  for (const text of [stringify(value, { lineWidth: 40 }), wrapped]) {
    expect(text).toContain('\n');
    expect(holding(value).text(text).replaceAll('<hidden>', '').trim()).toBe('');
  }
});

test.each([
  '{"auths":{"r":{"password":"hunter2xy"}}}',
  'USER=a\nPASSWORD=hunter2xy\n',
  "db:\n  password: 'hunter2xy'\n",
  'postgres://a:hunter2xy@db/shop',
])('a setting inside %j is found by itself', (value) => {
  expect(holding(value).text('got hunter2xy.')).toBe('got <hidden>.');
});

test.each(['a:', 'ab:', 'abc:'])('a value is found in the base64 of %s and itself', (user) => {
  expect(holding('hunter2hunter2').text(btoa(`${user}hunter2hunter2`))).toMatch(
    /^.{0,8}<hidden>.{0,4}$/,
  );
});

test('values that overlap leave nothing of either', () => {
  const redactor = new Redactor([secret({ stringData: { a: 'abcdef', b: 'defghi' } })]);
  expect(redactor.text('xabcdefghix')).toBe('x<hidden>x');
});

test('20,000 values that begin alike are each found', () => {
  const values = Array.from({ length: 20_000 }, (_, n) => `password-${n}`);
  const redactor = new Redactor(values.map((a) => secret({ stringData: { a } })));
  expect(new Set(values.map((value) => redactor.text(`weak: ${value}`)))).toEqual(
    new Set(['weak: <hidden>']),
  );
});
