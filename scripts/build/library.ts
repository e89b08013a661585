import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { tuneJsYaml } from './tune-js-yaml.ts';

/** ES modules in dist/lib, which Node can also `require`, and their types in dist/types. */
export async function buildLibrary(): Promise<void> {
  const types = promisify(execFile)('tsc', ['-p', 'tsconfig.types.json'], {
    shell: process.platform === 'win32',
  });
  const modules = build({
    entryPoints: ['src/library/index.ts', 'src/library/sdk.ts'],
    outdir: 'dist/lib',
    bundle: true,
    splitting: true,
    packages: 'external',
    plugins: [tuneJsYaml],
    format: 'esm',
    platform: 'node',
    target: 'node20',
  });
  await Promise.all([types, modules]);
}
