import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { applyPatch } from 'diff';
import type { Plugin } from 'esbuild';

export const STOCK_JS_YAML = 'node_modules/js-yaml/dist/js-yaml.mjs';
const PATCH = 'scripts/build/js-yaml.patch';

/** js-yaml's module with our patch, which makes it quicker and changes none of its results. */
export function tunedJsYaml(): string {
  const tuned = applyPatch(readFileSync(STOCK_JS_YAML, 'utf8'), readFileSync(PATCH, 'utf8'));
  if (tuned === false) throw new Error(`${PATCH} does not fit this version of js-yaml`);
  return tuned;
}

/** Bundles the tuned module wherever js-yaml is imported, even if other packages stay external. */
export const tuneJsYaml: Plugin = {
  name: 'tune-js-yaml',
  setup(plugin) {
    plugin.onResolve({ filter: /^js-yaml$/ }, () => ({ path: resolve(STOCK_JS_YAML) }));
    plugin.onLoad({ filter: /js-yaml\.mjs$/ }, () => ({ contents: tunedJsYaml() }));
  },
};
