import { resolve } from 'node:path';

/** A path among other projects' manifests, which are not part of this repository. */
export function realData(path: string): string {
  const root = process.env.PREAPPLY_REAL_DATA;
  if (root === undefined) throw new Error('set PREAPPLY_REAL_DATA: see docs/development.md');
  return resolve(root, path);
}
