import writeFileAtomic, { type Options } from 'write-file-atomic';
import { attempt } from '../../render/index.ts';

/** Writes a whole file or none of it. Throws an `InputError` that names the file. */
export function save(file: string, text: string, options?: Options): void {
  attempt('write', file, () => writeFileAtomic.sync(file, text, options));
}
