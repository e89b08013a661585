import { expect, test } from '@jest/globals';
import { markdownForTerminal } from './terminal-text.ts';

const words = (count) => Array(count).fill('word').join(' ');

test.each([
  ['a paragraph is refilled', `${words(20)}\n${words(3)}`, `${words(16)}\n${words(7)}`],
  ['an item hangs', `- ${words(16)}\n  more\n- next`, `- ${words(15)}\n  word more\n- next`],
  ['an indented line stays one', 'Run:\n  this\n  that', 'Run:\n  this\n  that'],
  ['code is indented', 'See:\n\n```sh\na\n\nb\nc\n```', 'See:\n\n  a\n\n  b\n  c'],
  ['a row is an entry', '| Key | Use |\n|---|---|\n| a | One. |', '  a\n      One.'],
  [
    'several cells are labelled',
    '| Key | Old | New |\n|---|---|---|\n| a | 1 | 2 |',
    '  a\n      Old: 1\n      New: 2',
  ],
])('%s', (_behaviour, markdown, expected) => {
  expect(markdownForTerminal(markdown)).toBe(expected);
});
