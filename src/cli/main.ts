import { BUILTINS } from '../../functions/index.ts';
import { loadFunction, type KrmFunction } from '../krm/index.ts';
import { isModulePath, loadModuleSupport } from '../render/index.ts';
import { runAsProcess } from './exit.ts';
import { refuseToBeAKptFunction } from './host-guard.ts';
import { runRender } from './render/render.ts';
import { serve } from './serve.ts';

runAsProcess(async () => {
  const args = process.argv.slice(2);
  const [command, ...words] = args;
  const [name = '-', ...rest] = words;
  if (command === 'fn' && !name.startsWith('-')) {
    return serve(await functionNamed(name, rest), rest);
  }

  refuseToBeAKptFunction(args);
  // The argument parser takes a tenth of a short run, and the commonest have no flag for it to read.
  const onlyPaths = words.length > 0 && !words.some((word) => word.startsWith('-'));
  if (command === 'render' && (onlyPaths || words.length === 0)) {
    await runRender(words, { format: 'text' });
  } else if (command === 'validate' && onlyPaths) {
    await (await import('./validate/validate.ts')).runValidate(words, { format: 'text' });
  } else await (await import('./program.ts')).runProgram(args);
});

async function functionNamed(name: string, args: readonly string[]): Promise<KrmFunction> {
  if (!isModulePath(name)) return loadFunction(BUILTINS, name);
  const { loadModule, moduleForHost } = await loadModuleSupport();
  // The only argument is `--help`, whose example must name the file.
  return args.length > 0 ? { ...(await loadModule(name)), name } : moduleForHost(name);
}
