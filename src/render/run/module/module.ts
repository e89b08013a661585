// A user's own function: a TypeScript or JavaScript file whose default export is a declaration.
import { basename, resolve } from 'node:path';
import {
  defineFunction,
  error,
  hostFact,
  info,
  option,
  readResources,
  Resource,
  runFunction,
  toKrmResult,
  warning,
  writeResources,
  type KrmFunction,
} from '../../../krm/index.ts';
import { InputError } from '../../../value/index.ts';
import { isFile } from '../../package/paths.ts';
import { faultIn, watch } from './module-contract.ts';
import { ModuleLoader, shown } from './module-loader.ts';

/** The exports of the package that a function needs. The others reach files and servers. */
const AUTHORING = {
  defineFunction,
  error,
  info,
  InputError,
  option,
  readResources,
  Resource,
  runFunction,
  toKrmResult,
  warning,
  writeResources,
};

/** What a module's `import ... from 'preapply'` gets. */
const PREAPPLY = new Proxy(
  { __esModule: true, ...AUTHORING },
  {
    get(exports, name) {
      if (name in exports || typeof name === 'symbol' || name === 'then') {
        return Reflect.get(exports, name) as unknown;
      }
      const names = Object.keys(AUTHORING).join(', ');
      throw new Error(`a function cannot import "${name}" from preapply, only ${names}`);
    },
  },
);

/** Runs the file. Throws an `InputError` if that fails, or if it declares no function. */
export async function loadModule(path: string): Promise<KrmFunction> {
  const file = resolve(path);
  if (!isFile(file)) throw new InputError('there is no such file', { file: shown(file) });
  const loader = new ModuleLoader(new Map([['preapply', PREAPPLY]]));
  /** Whatever the user's code threw, with the line of theirs that it came from. */
  const explained = (problem: unknown): InputError => {
    if (problem instanceof InputError && problem.place.file !== undefined) return problem;
    const reason = String((problem as Partial<Error> | undefined)?.message ?? problem);
    const place = { file: shown(file), ...loader.placeOf(problem) };
    return new InputError(reason.replace(/\nRequire stack:.*/s, ''), place, { cause: problem });
  };

  const exports = await loader.loadMain(file).catch((problem: unknown) => {
    throw explained(problem);
  });
  const declared = declarationIn(exports);
  if (declared === undefined) {
    const advice = 'write "export default defineFunction({ name, summary, options, run })"';
    throw new InputError(`its default export is no function; ${advice}`, { file: shown(file) });
  }
  const { name = basename(file), summary = '', options = {} } = declared as Partial<KrmFunction>;
  return {
    ...declared,
    name,
    summary,
    options,
    async run(input) {
      const { items, unselected, configResource = [] } = input;
      const changeInPlace = watch(items.concat(unselected, configResource));
      try {
        const output = await declared.run({ ...input, items: [...items] });
        const change = changeInPlace();
        if (change) return { items, results: [change] };
        const fault = faultIn(output, items);
        if (fault) throw new InputError(fault);
        return output;
      } catch (problem) {
        return { items, results: [error('function-failed', explained(problem).message)] };
      }
    },
  };
}

/** An ES module's default export, or all that a CommonJS module exports. */
function declarationIn(exports: unknown): KrmFunction | undefined {
  const candidates = [(exports as { default?: unknown } | undefined)?.default, exports];
  return candidates.find(
    (candidate): candidate is KrmFunction =>
      typeof (candidate as Partial<KrmFunction> | undefined)?.run === 'function',
  );
}

/**
 * The module at `path`, for a host to call. kpt starts an `exec` in the folder where kpt itself was
 * started, so the Kptfile's folder is known only from the items, and the file is loaded only then.
 */
export function moduleForHost(path: string): KrmFunction {
  return {
    name: path,
    summary: '',
    options: {},
    allowsOtherKeys: true,
    async run({ configResource, ...input }) {
      // The step's own package is the outermost, since a step also gets its subpackages' items.
      const [folder = '.'] = input.items
        .flatMap(({ value }) => hostFact(value, 'packagePath') ?? [])
        .sort((a, b) => a.length - b.length);
      const besideKptfile = resolve(folder, path);
      try {
        const definition = await loadModule(isFile(besideKptfile) ? besideKptfile : path);
        return await runFunction(definition, { ...input, config: configResource });
      } catch (problem) {
        if (!(problem instanceof InputError)) throw problem;
        return { items: input.items, results: [error('function-failed', problem.message)] };
      }
    },
  };
}
