import type { Plugin } from 'rolldown';
import { unicodeEscape } from '../../src/yaml/index.ts';

/** V8 keeps a source that is all ASCII in half the memory, and reads it sooner. */
export const asAscii: Plugin = {
  name: 'as-ascii',
  generateBundle(_options, files) {
    for (const file of Object.values(files)) {
      if (file.type === 'chunk') file.code = file.code.replace(/[\x80-\uffff]/g, unicodeEscape);
    }
  },
};
