#!/usr/bin/env node
// The installed command. It runs the bundle with the bytecode that the build saved for this kind of
// run, so that it starts sooner. V8 ignores bytecode from another Node and compiles as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

const [command = '', name = ''] = process.argv.slice(2);
const run = encodeURIComponent(command === 'fn' ? `fn-${name}` : command);
const hasOwnBundle = command === 'fn' && existsSync(`${__dirname}/${run}.js`);
const bundle = `${__dirname}/${hasOwnBundle ? run : 'cli'}.js`;
const own = `${__dirname}/bytecode/${run}.bin`;
// Bytecode fits one bundle. The commands share theirs, so one can start from another's.
const saved = [own, ...(hasOwnBundle ? [] : [`${__dirname}/bytecode/render.bin`])].find(existsSync);

// The bundle is ASCII, for which latin1 is the quickest decoding.
const script = new Script(readFileSync(bundle, 'latin1'), {
  filename: bundle,
  cachedData: saved === undefined ? undefined : readFileSync(saved),
});
type Wrapper = (load: NodeJS.Require, filename: string, folder: string) => void;
(script.runInThisContext() as Wrapper)(require, bundle, __dirname);

/** For the build, which calls it after a typical run. */
export const saveBytecode = (): void => writeFileSync(own, script.createCachedData());
