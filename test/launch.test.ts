import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { folderWith } from './support/folders.ts';
import { output } from './support/process.ts';

function installedCopy() {
  const bin = folderWith();
  cpSync('dist/bin', bin, { recursive: true });
  const help = () => output(process.execPath, [join(bin, 'preapply.cjs'), '--help']);
  return { bin, help };
}

test('a file that was edited runs as edited, even at the same length', () => {
  const { bin, help } = installedCopy();
  expect(help()).toContain('Examples:');
  for (const name of readdirSync(bin).filter((file) => file.endsWith('.cjs'))) {
    const file = join(bin, name);
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Examples:', 'EXAMPLES:'));
  }
  expect(help()).toContain('EXAMPLES:');
});

test('the command runs where no bytecode was saved', () => {
  const { bin, help } = installedCopy();
  rmSync(join(bin, 'bytecode'), { recursive: true });
  expect(help()).toContain('Examples:');
});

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
