import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build, type CodeSplittingGroup } from 'rolldown';
import { asAscii } from './as-ascii.ts';
import manifest from '../../package.json' with { type: 'json' };

/** What every importer of the library needs. One file loads sooner than the fifty it would be in. */
const CORE: CodeSplittingGroup = {
  name: 'core',
  debugName: 'core',
  tags: ['$initial'],
  // These import kpt-functions, which is optional, and re2js, which is slow to load.
  test: (path) => !/library[\\/](sdk|\w+-kpt-func|faithful)|go[\\/]regexp/.test(path),
  includeDependenciesRecursively: false,
};

/** ES modules in dist/lib, which Node can also `require`, and their types in dist/types. */
export async function buildLibrary(): Promise<void> {
  const types = promisify(execFile)('tsc', ['-p', 'tsconfig.types.json'], {
    shell: process.platform === 'win32',
  });
  const modules = build({
    input: ['src/library/index.ts', 'src/library/sdk.ts'],
    platform: 'node',
    transform: { target: 'node20' },
    external: new RegExp(
      `^(${Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).join('|')})(/|$)`,
    ),
    plugins: [asAscii],
    optimization: { inlineConst: true },
    // The library exports the functions that the command loads on demand.
    checks: { ineffectiveDynamicImport: false },
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: 'dist/lib',
      format: 'esm',
      comments: false,
      codeSplitting: { groups: [CORE] },
    },
  });
  await Promise.all([types, modules]);
}
