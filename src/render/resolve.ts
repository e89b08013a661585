import { FUNCTIONS } from '../../functions/index.ts';
import { builtinFor } from '../krm/builtin.ts';
import { runFunction } from '../krm/function.ts';
import { hasErrors } from '../krm/result.ts';
import type { FunctionRef } from '../krm/step.ts';
import type { Runnable, RunOptions } from './runnable.ts';

/** Our own functions run in process. Throws an `InputError` if another may not or cannot run. */
export async function runnableFor(ref: FunctionRef, options: RunOptions): Promise<Runnable> {
  const definition = await builtinFor(FUNCTIONS, ref);
  if (definition === undefined) return (await import('./foreign.ts')).foreignRunnable(ref, options);
  return async ({ items, config, scope }) => {
    const call = { items, config, now: options.now, folder: scope.prefix };
    const output = await runFunction(definition, call);
    return { ...output, exitCode: hasErrors(output.results) ? 1 : 0, stderr: '' };
  };
}
