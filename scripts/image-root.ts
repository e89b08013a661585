// Lays out what an image holds: `tsx scripts/image-root.ts FUNCTION|cli FOLDER`, after a build.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FUNCTIONS } from '../functions/index.ts';

const [name = '', root = ''] = process.argv.slice(2);
if (name !== 'cli' && !FUNCTIONS.has(name)) {
  console.error(
    `FUNCTION is "${name}"; it must be cli or one of ${[...FUNCTIONS.keys()].join(', ')}`,
  );
  process.exit(2);
}

for (const path of ['dist/bin', 'schemas', 'package.json', 'LICENSE']) {
  cpSync(path, join(root, path), { recursive: true });
}
// An ENTRYPOINT in exec form cannot name a build argument, so the function's name goes in a file.
const choice = name === 'cli' ? '' : `process.argv.splice(2, 0, 'fn', '${name}');\n`;
writeFileSync(join(root, 'entry.cjs'), `${choice}require('./dist/bin/preapply.cjs');\n`);
