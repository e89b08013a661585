import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { transform } from 'sucrase';
import { InputError, type Place } from '../../../value/index.ts';
import { decodeText } from '../../../yaml/index.ts';
import { isFile } from '../../package/paths.ts';
import { isModulePath } from './module-path.ts';

interface Module {
  exports: unknown;
}

/** What `import.meta` is renamed to, as the compiled code is no ES module. */
const META = 'import$meta';

/**
 * Loads a user's TypeScript and JavaScript files without a build. Sucrase strips their types and
 * turns their imports into calls, and keeps every line where it was. Node loads the npm packages.
 */
export class ModuleLoader {
  readonly #provided: ReadonlyMap<string, unknown>;
  readonly #modules = new Map<string, Module>();

  /** `provided` has the packages that need no install, by name. */
  constructor(provided: ReadonlyMap<string, unknown>) {
    this.#provided = provided;
  }

  /** Runs a file, which may use `await` at its top level, and gives its exports. */
  async loadMain(file: string): Promise<unknown> {
    const module = { exports: {} };
    await this.#run(file, module, 'async function');
    return module.exports;
  }

  /** The innermost line of the user's own files in an error's stack. */
  placeOf(problem: unknown): Place {
    const stack = String((problem as Partial<Error> | undefined)?.stack);
    for (const frame of stack.split('\n')) {
      const [, path = '', line] =
        /^(?: +at (?:async )?(?:.*? \()?)?(.+?):(\d+)(?::\d+\)?)?$/.exec(frame) ?? [];
      if (this.#modules.has(path)) return { file: shown(path), line: Number(line) };
    }
    return {};
  }

  #run(file: string, module: Module, kind: 'function' | 'async function'): unknown {
    this.#modules.set(file, module);
    const scope = {
      module,
      exports: module.exports,
      require: Object.assign((specifier: string) => this.#import(specifier, file), {
        resolve: createRequire(file).resolve,
      }),
      __filename: file,
      __dirname: dirname(file),
      [META]: { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) },
      // Under a host, stdout carries the resources.
      console: new console.Console(process.stderr),
    };
    // The inner function lets the file declare any of these names itself.
    const code = `(${Object.keys(scope).join()}) => (${kind} () {${compile(file)}\n})()`;
    const start = new Script(code, { filename: file }).runInThisContext({ displayErrors: false });
    return (start as (...values: unknown[]) => unknown)(...Object.values(scope));
  }

  #import(specifier: string, importer: string): unknown {
    if (this.#provided.has(specifier)) return this.#provided.get(specifier);
    const file = /^[./]/.test(specifier)
      ? findFile(resolve(dirname(importer), specifier))
      : undefined;
    if (file === undefined) return createRequire(importer)(specifier);
    const module = this.#modules.get(file) ?? { exports: {} };
    if (!this.#modules.has(file)) this.#run(file, module, 'function');
    return module.exports;
  }
}

/** As the user would type it. */
export function shown(file: string): string {
  const path = relative('.', file);
  return path.startsWith('..') ? file : path;
}

/** TypeScript lets an import leave out the extension, or give `.js` for a `.ts` file. */
function findFile(path: string): string | undefined {
  const endings = ['.ts', '.js', '/index.ts', '/index.js'];
  const candidates = [
    path,
    path.replace(/(?<=\.[cm]?)js$/, 'ts'),
    ...endings.map((end) => path + end),
  ];
  return candidates.find((candidate) => isModulePath(candidate) && isFile(candidate));
}

function compile(file: string): string {
  const source = decodeText(readFileSync(file))
    .replace(/^\ufeff?(#!.*)?/, '')
    .replace(/\bimport\.meta(?=\.(url|filename|dirname)\b)/g, () => META)
    // The compiled imports call `require`, so a file's own, from `createRequire`, must not hide it.
    .replace(/\bconst require(?= *= *createRequire\()/, 'const _require');
  try {
    const transforms = file.endsWith('ts')
      ? (['typescript', 'imports'] as const)
      : (['imports'] as const);
    return transform(source, { transforms: [...transforms], disableESTransforms: true }).code;
  } catch (problem) {
    const { message, loc } = problem as Error & { loc?: { line: number } };
    throw new InputError(message.replace(/ \(\d+:\d+\)$/, ''), {
      file: shown(file),
      line: loc?.line,
    });
  }
}
