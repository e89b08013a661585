import { readFileSync } from 'node:fs';

export interface Block {
  readonly code: string;
  /** The file that the text before it says to save it as. */
  readonly file: string | undefined;
}

/** A Markdown page's fenced blocks in one language. */
export function blocksIn(page: string, language: string): Block[] {
  const fences = readFileSync(page, 'utf8').matchAll(/([^]*?)^```(\w*)\n([^]*?)^```$/gm);
  return [...fences]
    .filter(([, , given]) => given === language)
    .map(([, before = '', , code = '']) => ({
      code,
      file: /Save this\s+as\s+`(.+?)`/.exec(before)?.[1],
    }));
}
