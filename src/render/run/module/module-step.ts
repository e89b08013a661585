// A step that names a user's module, as in `exec: preapply fn ./label.ts`.
import { resolve } from 'node:path';
import { split } from 'shlex';
import { inProcess, type FunctionRef, type Runnable } from '../../../krm/index.ts';
import type { PackageContext } from '../exchange.ts';
import { isModulePath } from './module-path.ts';
import { requireExecAllowed } from '../programs.ts';
import { redacted } from '../redact-output.ts';
import type { RunOptions } from '../run-options.ts';

/** Loads the module, which runs its code. Undefined if the step names none. */
export async function moduleRunnable(
  ref: FunctionRef,
  { prefix, packages }: PackageContext,
  options: RunOptions,
): Promise<Runnable | undefined> {
  const path = ref.by === 'exec' ? pathInCommand(ref.text) : ref.text;
  if (ref.by === 'image' || path === undefined || !isModulePath(path)) return undefined;
  requireExecAllowed(ref, options);
  const { loadModule } = await import('./module.ts');
  // A Kptfile names it from its own folder, and `eval` from the current one.
  const definition = await loadModule(packages ? resolve(packages.top, prefix, path) : path);
  return redacted(inProcess(definition, { now: options.now, folder: prefix }));
}

function pathInCommand(command: string): string | undefined {
  try {
    const [program, verb, path, extra] = split(command);
    return program === 'preapply' && verb === 'fn' && extra === undefined ? path : undefined;
  } catch {
    // It has an open quote, for which it is refused as an executable.
    return undefined;
  }
}
