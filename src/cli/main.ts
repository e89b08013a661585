#!/usr/bin/env node
import { InputError } from '../yaml/input-error.ts';
import { Exit } from './exit.ts';
import { createProgram } from './program.ts';

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    process.stderr.write(`error: ${error.message}\n`);
    process.exitCode = Exit.badInput;
  });
