#!/usr/bin/env node
// The installed command. It runs a bundle with the bytecode that the build saved for this kind of
// run, so that it starts sooner. V8 ignores bytecode from another Node and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

type Module = { exports: unknown };
type Bundle = (module: Module, load: (id: string) => unknown, file: string, folder: string) => void;

/** Each bundle that has run, by the file for its bytecode. The build saves them after typical runs. */
export const scripts = new Map<string, Script>();
const libraries = new Map<string, unknown>();

function run(name: string, bytecode: string, ...fallbacks: string[]): unknown {
  const filename = `${__dirname}/${name}.js`;
  const fileFor = (kind: string): string => `${__dirname}/bytecode/${encodeURIComponent(kind)}.bin`;
  const saved = [bytecode, ...fallbacks].map(fileFor).find(existsSync);
  // A bundle is ASCII, for which latin1 is the quickest decoding.
  const script = new Script(readFileSync(filename, 'latin1'), {
    filename,
    cachedData: saved === undefined ? undefined : readFileSync(saved),
  });
  scripts.set(fileFor(bytecode), script);
  const module = { exports: {} };
  (script.runInThisContext() as Bundle)(module, load, filename, __dirname);
  return module.exports;
}

function load(id: string): unknown {
  if (!id.startsWith('vendor-')) return require(id);
  if (!libraries.has(id)) {
    // Bytecode also fits one set of V8's flags, and by now a large input may have changed them.
    const flags = process.getBuiltinModule('node:v8').cachedDataVersionTag();
    libraries.set(id, run(id, `${id}-${flags}`));
  }
  return libraries.get(id);
}

const [command = '', name = ''] = process.argv.slice(2);
const kind = command === 'fn' ? `fn-${name}` : command;
// The smaller bundles have short names, which would make a stack trace useless.
const prefersOwnBundle =
  (command === 'fn' || command === 'validate') && !process.env.PREAPPLY_DEBUG;
if (prefersOwnBundle && existsSync(`${__dirname}/${encodeURIComponent(kind)}.js`)) run(kind, kind);
else run('cli', `cli-${kind}`, 'cli-render');
