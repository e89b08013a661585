export { containerRuntime, type ContainerOptions } from './container.ts';
export { readForeignResults } from './foreign-results.ts';
export { Interrupted, SIGNALS, uninterrupted } from './interrupted.ts';
export { isModulePath } from './module/module-path.ts';
export { NeedsProgram } from './programs.ts';
export type { RunOptions } from './run-options.ts';

/** Few runs need a user's module, so the code that loads one is itself loaded on first use. */
export const loadModuleSupport = (): Promise<typeof import('./module/module.ts')> =>
  import('./module/module.ts');
