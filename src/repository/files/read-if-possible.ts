// Reading of files that may be missing, or whose faults another program reports.
import { isFile, readText } from '../../render/index.ts';
import { InputError } from '../../value/index.ts';

export function textIfAny(file: string): string | undefined {
  return unlessRefused(() => (isFile(file) ? readText(file).text : undefined));
}

/** Undefined in place of an `InputError`. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (problem) {
    if (problem instanceof InputError) return undefined;
    throw problem;
  }
}
