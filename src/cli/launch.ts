#!/usr/bin/env node
// The installed command. It runs the bundle with the bytecode that the build saved, so that it
// starts sooner. V8 ignores bytecode from another version of Node and compiles as usual.
import { readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

const bundle = `${__dirname}/cli.js`;
const bytecode = `${__dirname}/cli.cache`;

const script = new Script(readFileSync(bundle, 'utf8'), {
  filename: bundle,
  cachedData: readFileSync(bytecode),
});
(script.runInThisContext() as (load: NodeJS.Require, filename: string) => void)(require, bundle);

/** For the build, which calls it after a typical run. */
export const saveBytecode = (): void => writeFileSync(bytecode, script.createCachedData());
