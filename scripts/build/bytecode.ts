import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { FUNCTIONS } from '../../functions/index.ts';
import { inlineConfig } from '../../src/krm/function.ts';
import { writeResourceList } from '../../src/krm/resource-list.ts';
import { folderInput } from '../../src/render/evaluate.ts';

/**
 * V8 compiles a function when it first runs, and takes time to load all that it has compiled. So
 * each kind of run gets its own bytecode, saved after a run on the examples.
 */
export async function saveBytecode(launcher: string): Promise<void> {
  mkdirSync(`${dirname(launcher)}/bytecode`);
  const saveOnExit = `process.on('exit', require('./${launcher}').saveBytecode)`;
  const run = (args: string[], input?: string): void => {
    const { status, stderr } = spawnSync(
      process.execPath,
      ['-e', saveOnExit, 'preapply', ...args],
      { input },
    );
    // Findings are fine here.
    if (status !== 0 && status !== 1) {
      throw new Error(`preapply ${args.join(' ')}: ${String(stderr)}`);
    }
  };
  const { resources } = await folderInput('pipelines');
  for (const [name, load] of FUNCTIONS) {
    run(['fn', name], writeResourceList(resources, inlineConfig((await load()).example ?? {})));
  }
  run(['validate', 'pipelines']);
  // Last, because a run that has no bytecode of its own starts from this one's.
  run(['render', 'pipelines/all-four', '--check']);
}
