import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { transformSync } from 'esbuild';
import { STOCK_JS_YAML, tunedJsYaml } from '../scripts/build/tune-js-yaml.ts';
import { RandomYaml } from './support/random-yaml.ts';
import { Random } from './support/random.ts';

function loaded(source) {
  const module = { exports: {} };
  // oxlint-disable-next-line typescript/no-implied-eval
  new Function('module', transformSync(source, { format: 'cjs' }).code)(module);
  return module.exports;
}

const stock = loaded(readFileSync(STOCK_JS_YAML, 'utf8'));
const tuned = loaded(tunedJsYaml());

/** All that a caller can see: the listener's calls, and then the value or the refusal. */
function transcript({ load }, text, json) {
  const seen = [];
  const listener = (event, { position, lineStart, kind, tag, anchor }) =>
    seen.push([event, position, lineStart, kind, tag, anchor]);
  try {
    return JSON.stringify([seen, load(text, { json, listener })]);
  } catch (problem) {
    return JSON.stringify([seen, problem.message]);
  }
}

function expectAlike(text) {
  for (const json of [true, false]) {
    expect([text, transcript(tuned, text, json)]).toEqual([text, transcript(stock, text, json)]);
  }
}

test('the patch changes nothing for the files of the dialect', () => {
  const names = readdirSync('testdata/dialect').filter((name) => name.endsWith('.yaml'));
  expect(names.length).toBeGreaterThan(40);
  for (const name of names) expectAlike(readFileSync(`testdata/dialect/${name}`, 'utf8'));
});

test('the patch changes nothing for random documents, whole or damaged', () => {
  const damage = ['', '\u0007', '\ud83d', '\udc00', '\ufffe', '!x ', '&x ', '\n', '7', 'a: 1\n'];
  for (let seed = 0; seed < 2000; seed++) {
    const random = new Random(seed);
    const text = new RandomYaml(random).document();
    const at = random.below(text.length);
    expectAlike(text.slice(0, at) + random.pick(damage) + text.slice(at));
  }
});

test('the patch changes nothing for any ASCII character at any place', () => {
  const text = 'a: b c\nd:\n  - e: [f, g]\n  - &h\n    - i\nj: |\n  k\nl: *h\n';
  for (let code = 0; code < 128; code++) {
    for (let at = 0; at <= text.length; at++) {
      expectAlike(text.slice(0, at) + String.fromCharCode(code) + text.slice(at + 1));
    }
  }
});
