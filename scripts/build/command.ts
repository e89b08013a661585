import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import { FUNCTIONS } from '../../functions/index.ts';
import { saveBytecode } from './bytecode.ts';
import { tuneJsYaml } from './tune-js-yaml.ts';

const OUT = 'dist/bin';
/** Large, and needed by few runs: each import of these gets a file of its own. */
const HEAVY = /^(@kubernetes\/client-node|ajv|re2js)/;
const MAIN = 'src/cli/main.ts';

const COMMON_JS = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  metafile: true,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname' },
} as const satisfies BuildOptions;

/** The `preapply` command in dist/bin. It needs no node_modules. */
export async function buildCommand(): Promise<void> {
  const heavy = new Map<string, string>();
  const ours = [setAside(heavy), tuneJsYaml];
  // `pipeline` can call every function, so it gains little from a bundle of its own.
  const functions = [...FUNCTIONS.keys()].filter((name) => name !== 'pipeline');
  const [cli] = await Promise.all([
    bundle('cli', MAIN, ours),
    ...functions.map((name) => bundle(`fn-${name}`, MAIN, [...ours, onlyFunction(name)])),
    build({ ...COMMON_JS, entryPoints: ['src/cli/launch.ts'], outfile: `${OUT}/preapply.cjs` }),
  ]);
  const libraries = await Promise.all([...heavy].map(([name, path]) => bundle(name, path, [])));
  writeFileSync(`${OUT}/LICENSES.txt`, licences([cli, ...libraries]));
  await saveBytecode(`${OUT}/preapply.cjs`);
}

/** A script for the launcher to run. Only our own code keeps its names, for stack traces. */
async function bundle(name: string, entry: string, plugins: readonly Plugin[]): Promise<Metafile> {
  const outfile = `${OUT}/${name}.js`;
  const { metafile } = await build({
    ...COMMON_JS,
    entryPoints: [entry],
    outfile,
    minifyIdentifiers: entry !== MAIN,
    banner: {
      js: '(function (module, require, __filename, __dirname) { var exports = module.exports;',
    },
    footer: { js: '})' },
    plugins: [...plugins, withoutUnusedImports],
  });
  writeFileSync(outfile, asAscii(readFileSync(outfile, 'utf8')));
  return metafile;
}

/** Leaves out what `fn NAME` never imports: the other commands, and the other functions. */
function onlyFunction(name: string): Plugin {
  return {
    name: 'only-function',
    setup: (plugin) =>
      plugin.onResolve({ filter: /./ }, ({ kind, importer, path }) => {
        const isChoice =
          kind === 'dynamic-import' && /\b(cli.main|functions.index)\.ts$/.test(importer);
        return isChoice && path !== `./${name}/index.ts` ? { path, external: true } : undefined;
      }),
  };
}

function setAside(files: Map<string, string>): Plugin {
  return {
    name: 'set-aside',
    setup: (plugin) =>
      plugin.onResolve({ filter: HEAVY }, ({ path }) => {
        const name = `vendor-${path.replace(/\W+/g, '-').replace(/^-/, '')}`;
        files.set(name, path);
        return { path: name, external: true };
      }),
  };
}

/** What libraries import for features that we never call, and that is slow to load. */
const UNUSED_IMPORTS: readonly (readonly [importer: RegExp, path: string])[] = [
  // External subcommands.
  [/node_modules.commander\b/, 'node:child_process'],
  // `makeApiClient` and `applyToFetchOptions`.
  [/client-node.dist.config\.js$/, './gen/index.js'],
  [/client-node.dist.config\.js$/, 'node-fetch'],
];

const withoutUnusedImports: Plugin = {
  name: 'without-unused-imports',
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ importer, path }) =>
      UNUSED_IMPORTS.some(([from, unused]) => path === unused && from.test(importer))
        ? { path, namespace: 'empty' }
        : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'module.exports = {}' }));
  },
};

/** esbuild escapes the strings' characters, but not those of regular expressions. */
function asAscii(source: string): string {
  return source.replace(
    /[\x80-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The licence of each package that is bundled. */
function licences(metafiles: readonly Metafile[]): string {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Record<
      string,
      string
    >;
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
  });
  return notices.join('\n\n');
}
