import { spawnSync } from 'node:child_process';
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { typicalRuns } from './typical-runs.ts';

// Bytecode remembers which functions V8's baseline compiler took up, and has them compiled at their
// first call in every later run, which a short run has no time for. So these runs go without that
// compiler. V8 takes bytecode only under the flags that it was saved with, so each run saves it
// twice: for the next of these runs, and with the compiler on again for the installed command.
const NODE_FLAGS = ['--no-sparkplug'];
const SAVE_ON_EXIT = `
  const { savedForms } = require(path.resolve(process.argv[1]));
  process.on('exit', () => {
    savedForms.forEach((form, file) => fs.writeFileSync(file, form()));
    v8.setFlagsFromString('--sparkplug');
    savedForms.forEach((form, file) => fs.writeFileSync(file + '.final', form()));
  });`;

/** What to add to standard input for each setting of the engine. A large file makes the launcher tune it. */
const PADDINGS = { default: '', tuned: `#${' '.repeat(200_000)}\n` };

/**
 * V8 compiles a function when it first runs. So the bytecode is saved after typical runs, each of
 * which adds to what the earlier ones compiled.
 */
export async function saveBytecode(launcher: string): Promise<void> {
  for (const [engine, padding] of Object.entries(PADDINGS)) {
    const saved = `${dirname(launcher)}/bytecode/${process.version}-${process.arch}/${engine}`;
    mkdirSync(saved, { recursive: true });
    const scratch = mkdtempSync(join(tmpdir(), 'preapply-build-'));
    for (const { args, input = '', status: expected } of await typicalRuns(scratch)) {
      writeFileSync(join(scratch, 'stdin'), input + padding);
      const stdin = openSync(join(scratch, 'stdin'), 'r');
      const { status, stderr } = spawnSync(
        process.execPath,
        [...NODE_FLAGS, '-e', SAVE_ON_EXIT, launcher, ...args],
        { stdio: [stdin, 'ignore', 'pipe'], encoding: 'utf8' },
      );
      closeSync(stdin);
      // Findings are no fault here, but a crash has their exit code too.
      const isAsExpected =
        expected === undefined ? status === 0 || status === 1 : status === expected;
      if (!isAsExpected || stderr.includes('a bug in preapply')) {
        throw new Error(`preapply ${args.join(' ')}: ${stderr}`);
      }
    }
    rmSync(scratch, { recursive: true });
    for (const name of readdirSync(saved).filter((one) => one.endsWith('.final'))) {
      renameSync(join(saved, name), join(saved, basename(name, '.final')));
    }
  }
}
