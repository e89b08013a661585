// Bytecode fits only the Node that built it, on which the end-to-end tests run.
import { join, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { folderWith } from '../test/support/folders.ts';
import { output } from '../test/support/process.ts';

test.each([
  ['small', ''],
  ['large', `#${' '.repeat(200_000)}\n`],
])('V8 accepts the saved bytecode in a run on %s input', (_size, padding) => {
  const input = join(folderWith({ input: `kind: ResourceList\nitems: []\n${padding}` }), 'input');
  const tellVerdicts = `vm.Script = class extends vm.Script {
    constructor(...given) { super(...given); fs.writeSync(1, 'rejected: ' + this.cachedDataRejected + '\\n'); }
  }; require(process.argv[1])`;
  const command = [process.execPath, '-e', tellVerdicts, resolve('dist/bin/preapply.cjs')];
  const said = output('sh', ['-c', 'exec "$@" fn annotate-expiry < "$0"', input, ...command]);
  expect(new Set(said.match(/^rejected: .*/gm))).toEqual(new Set(['rejected: false']));
});
