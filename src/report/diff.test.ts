import { expect, test } from '@jest/globals';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { unifiedDiff } from '../../test/support/diff.ts';

test('a diff has three lines of context', () => {
  const before = 'a\nb\nc\nd\ne\nf\ng\nh\ni\n';
  expect(unifiedDiff({ path: 'x', before, after: before.replace('e', 'E') })).toBe(
    '--- a/x\n+++ b/x\n@@ -2,7 +2,7 @@\n b\n c\n d\n-e\n+E\n f\n g\n h\n',
  );
});

test('a diff of a file with more lines than are compared at once is small, and applies', () => {
  const lines = Array.from({ length: 120_000 }, (_, n) => `${n % 7 === 0 ? n : 'same'}\n`);
  const before = lines.join('');
  const after = lines.map((line, n) => (n % 10_000 === 0 ? `new\n${line}` : line)).join('');
  const diff = unifiedDiff({ path: 'x', before, after });
  expect(diff.match(/^[+-]\w/gm)).toHaveLength(12);
  expect(applyPatch(before, diff)).toBe(after);
});

test('every diff applies', () => {
  const text = fc.array(fc.constantFrom('a\n', 'a\n', 'a\n', 'b\n', 'c\n', 'd'), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(text, text, (old, current) => {
      const [before, after] = [old.join(''), current.join('')];
      expect(applyPatch(before, unifiedDiff({ path: 'x', before, after }))).toBe(after);
    }),
  );
});
