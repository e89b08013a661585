#!/usr/bin/env node
// The installed command. Compiling is much of a short run, so it starts main.cjs with the bytecode
// that the build saved, if the build ran on this very Node, and otherwise with Node's own cache.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { tuneEngine } from './tune-engine.ts';

// Bytecode also fits only one set of V8's flags.
const engine = tuneEngine(process.argv.slice(2)) ? 'tuned' : 'default';
const BYTECODE = `${__dirname}/bytecode/${process.version}-${process.arch}/${engine}`;
const hasBytecode = existsSync(BYTECODE);
const savedNames = new Set(hasBytecode ? readdirSync(BYTECODE) : []);

const HEAD = '(function (exports, require, module, __filename, __dirname) {';
const TAIL = '\n})';

interface Module {
  exports: unknown;
}
type ModuleBody = (
  exports: unknown,
  load: (id: string) => unknown,
  module: Module,
  file: string,
  folder: string,
) => void;

/** For each file that has run, how to make its saved form: its wrapped source, followed by its bytecode. */
export const savedForms = new Map<string, () => Buffer>();
const modules = new Map<string, Module>();

/** `require` for the command's own files. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  const loaded = modules.get(id);
  if (loaded !== undefined) return loaded.exports;

  const filename = `${__dirname}/${id.slice(2)}`;
  const savedFile = `${BYTECODE}/${id.slice(2)}.bin`;
  const source = readFileSync(filename);
  const saved = savedNames.has(`${id.slice(2)}.bin`) ? readFileSync(savedFile) : undefined;
  const sourceEnd = HEAD.length + source.length;
  const codeEnd = sourceEnd + TAIL.length;
  // V8 compares only a source's length, so by itself it would run the old code of an edited file.
  const isCurrent = saved?.subarray(HEAD.length, sourceEnd).equals(source) === true;
  // The built files are ASCII, so a character is a byte.
  const code = isCurrent ? saved.toString('latin1', 0, codeEnd) : HEAD + String(source) + TAIL;
  const cachedData = isCurrent ? saved.subarray(codeEnd) : undefined;
  const script = new Script(code, { filename, cachedData });
  savedForms.set(savedFile, () => Buffer.concat([Buffer.from(code), script.createCachedData()]));

  const module = { exports: {} };
  modules.set(id, module);
  (script.runInThisContext() as ModuleBody)(module.exports, load, module, filename, __dirname);
  return module.exports;
}

if (hasBytecode) load('./main.cjs');
else {
  // Node has had this since 22.1.
  (require('node:module') as { enableCompileCache?: () => void }).enableCompileCache?.();
  require(`${__dirname}/main.cjs`);
}
