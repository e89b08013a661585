import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { FUNCTIONS } from '../functions/index.ts';
import { pagesOf } from '../scripts/function-pages.ts';

test.each([...FUNCTIONS.keys()])('the pages of %s are current (npm run docs)', async (name) => {
  const pages = pagesOf(await FUNCTIONS.get(name)());
  const onDisk = Object.keys(pages).map((path) => [path, readFileSync(path, 'utf8')]);
  expect(Object.fromEntries(onDisk)).toEqual(pages);
});
