import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
