import { chmodSync, writeFileSync } from 'node:fs';
import { build, type Plugin } from 'rolldown';
import { asAscii } from './as-ascii.ts';
import { saveBytecode } from './bytecode.ts';
import { licences } from './licences.ts';

const OUT = 'dist/bin';

/** commander imports this for external subcommands, which we have none of, and it is slow to load. */
const withoutUnusedImport: Plugin = {
  name: 'without-unused-import',
  resolveId: {
    order: 'pre',
    handler: (path, importer = '') =>
      path === 'node:child_process' && /node_modules.commander\b/.test(importer) ? '\0empty' : null,
  },
  load: (id) => (id === '\0empty' ? 'module.exports = {}' : null),
};

const EXPORT_GETTER =
  /Object\.defineProperty\(exports, (['"][\w$]+['"]), \{\s*enumerable: true,\s*get: function \(\) \{\s*return ([\w$]+);\s*\}\s*\}\)/g;

/**
 * The bundler exports through getters, which every call between two files would go through. We
 * never assign to an export, as the linter checks, so a plain property does as well.
 */
const withPlainExports: Plugin = {
  name: 'with-plain-exports',
  renderChunk: (code) => code.replace(EXPORT_GETTER, 'exports[$1] = $2'),
};

/**
 * The `preapply` command in dist/bin, which needs no node_modules. Each dynamic import begins a
 * file of its own, so a run loads only the code that it uses.
 */
export async function buildCommand(): Promise<void> {
  const { output } = await build({
    input: { main: 'src/cli/main.ts', preapply: 'src/cli/launch.ts' },
    platform: 'node',
    transform: { target: 'node20' },
    plugins: [withoutUnusedImport, withPlainExports, asAscii],
    optimization: { inlineConst: true },
    output: {
      dir: OUT,
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      // Names stay, for stack traces.
      minify: { compress: true, mangle: false },
    },
  });
  const modules = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  writeFileSync(`${OUT}/LICENSES.txt`, licences(modules));
  chmodSync(`${OUT}/preapply.cjs`, 0o755);
  await saveBytecode(`${OUT}/preapply.cjs`);
}
