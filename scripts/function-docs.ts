// Writes each function's README and metadata.yaml. A test fails when they are out of date.
import { writeFileSync } from 'node:fs';
import { FUNCTIONS } from '../functions/index.ts';
import { pagesOf } from './function-pages.ts';

for (const load of FUNCTIONS.values()) {
  for (const [path, text] of Object.entries(pagesOf(await load()))) writeFileSync(path, text);
}
