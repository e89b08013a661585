#!/usr/bin/env node
// The installed command. It runs the bundle with the bytecode that the build saved for this kind of
// run, so that it starts sooner. V8 ignores bytecode from another Node and compiles as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

const [command = '', name = ''] = process.argv.slice(2);
const bundle = `${__dirname}/cli.js`;
const bytecodeFor = (run: string): string => `${__dirname}/bytecode/${encodeURIComponent(run)}.bin`;
const own = bytecodeFor(command === 'fn' ? `fn-${name}` : command);
const saved = [own, bytecodeFor('render')].find(existsSync);

// The bundle is ASCII, for which latin1 is the quickest decoding.
const script = new Script(readFileSync(bundle, 'latin1'), {
  filename: bundle,
  cachedData: saved === undefined ? undefined : readFileSync(saved),
});
type Wrapper = (load: NodeJS.Require, filename: string, folder: string) => void;
(script.runInThisContext() as Wrapper)(require, bundle, __dirname);

/** For the build, which calls it after a typical run. */
export const saveBytecode = (): void => writeFileSync(own, script.createCachedData());
