import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

/**
 * Integer keys can make V8 take quadratic time, unless the object's elements are in dictionary mode.
 * js-yaml puts every map in that mode, at a fifth of our run time; with these, only a map that gets
 * such a key is. The values are the same, so the library build does without.
 */
const REPLACEMENTS: readonly (readonly [RegExp, string])[] = [
  [/(?<=function createMapping\(\) \{)[^]*?return mapping;/, 'return {};'],
  [
    /(?<=function setProperty\(object, key, value\) \{\s*)if \(key === "__proto__"\) \{/,
    `if (key === "__proto__" || (key.charCodeAt(0) >= 48 && key.charCodeAt(0) <= 57)) {
      // A property that is not enumerable is what forces the mode.
      Object.defineProperty(object, key, { configurable: true, enumerable: false });`,
  ],
];

export const tuneJsYaml: Plugin = {
  name: 'tune-js-yaml',
  setup: (plugin) =>
    plugin.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      for (const [pattern, replacement] of REPLACEMENTS) {
        if (!pattern.test(contents)) {
          throw new Error(`js-yaml has changed: ${pattern} is not in it`);
        }
        contents = contents.replace(pattern, replacement);
      }
      return { contents };
    }),
};
