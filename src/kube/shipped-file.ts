import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** This file is two folders below the package's root, and so is each bundle that it goes into. */
const SCHEMAS = join(import.meta.dirname, '../../schemas');

/** A file of `schemas/`. It is not imported, because loading it as a module takes twice as long. */
export function readShippedFile(name: string): unknown {
  return JSON.parse(readFileSync(join(SCHEMAS, `${name}.json`), 'utf8'));
}
