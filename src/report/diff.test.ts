import { expect, test } from '@jest/globals';
import { unifiedDiff } from './diff.ts';

test('a diff has three lines of context', () => {
  const before = 'a\nb\nc\nd\ne\nf\ng\nh\ni\n';
  expect(unifiedDiff({ path: 'x', before, after: before.replace('e', 'E') })).toBe(
    '--- a/x\n+++ b/x\n@@ -2,7 +2,7 @@\n b\n c\n d\n-e\n+E\n f\n g\n h\n',
  );
});
