import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { copyOf, filesIn } from '../../test/support/folders.ts';
import { render } from './render.ts';

const now = new Date('2030-01-01T00:00:00Z');

// UPDATE_GOLDEN=1 rewrites testdata/pipelines.
test.each(readdirSync('pipelines'))('pipelines/%s renders to its golden files', async (name) => {
  const [folder, golden] = [copyOf(join('pipelines', name)), join('testdata/pipelines', name)];
  const rendering = await render(folder, { now });
  expect(rendering.passed).toBe(true);
  rendering.write();
  expect((await render(folder, { now })).changes).toEqual([]);

  // kpt would render a Kptfile under testdata/ as a subpackage of the repository.
  for (const file of ['Kptfile', 'README.md']) rmSync(join(folder, file));
  if (process.env.UPDATE_GOLDEN) {
    rmSync(golden, { recursive: true, force: true });
    cpSync(folder, golden, { recursive: true });
  }
  expect(filesIn(folder)).toEqual(filesIn(golden));
});
