// Plugins that keep out of a bundle what its runs would load and not use.
import type { Plugin } from 'esbuild';

/** Large, and needed by few runs: each import of these gets a file of its own. */
const HEAVY = /^(@kubernetes\/client-node|ajv|re2js)/;

/** Leaves out what `fn NAME` never imports: the commands, and the other functions. */
export function onlyFunction(name: string): Plugin {
  return withoutChoices(/\b(cli.main|functions.index)\.ts$/, `./${name}/index.ts`);
}

/** Leaves out the work of every other command, and the functions. Their flags and help stay. */
export function onlyValidate(): Plugin {
  return withoutChoices(/(-command|\bfunctions.index)\.ts$/, './validate.ts');
}

/** Of the dynamic imports in these files, only `chosen` is bundled. */
function withoutChoices(files: RegExp, chosen: string): Plugin {
  return {
    name: 'without-choices',
    setup: (plugin) =>
      plugin.onResolve({ filter: /./ }, ({ kind, importer, path }) =>
        kind === 'dynamic-import' && files.test(importer) && path !== chosen
          ? { path, external: true }
          : undefined,
      ),
  };
}

/** Notes in `files`, by name, each heavy import that the launcher is to load on first use. */
export function setAside(files: Map<string, string>): Plugin {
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

export const withoutUnusedImports: Plugin = {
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
