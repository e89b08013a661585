import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { folderWith } from '../../test/support/folders.ts';
import { CLI, run, type Finished } from '../../test/support/process.ts';

const bin = folderWith({ preapply: `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n` });
chmodSync(join(bin, 'preapply'), 0o755);

/** Runs a program with `preapply` on its PATH. */
export function withPreapply(program: string, args: readonly string[]): Finished {
  return run(program, args, { env: { ...process.env, PATH: bin + delimiter + process.env.PATH } });
}
