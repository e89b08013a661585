import { expect, test } from '@jest/globals';
import { unifiedDiff } from '../test/support/diff.ts';
import { copyOf, filesIn, folderWith } from '../test/support/folders.ts';
import { output, preapply, run } from '../test/support/process.ts';
import { Random } from '../test/support/random.ts';

test('git applies the diffs of random edits, new files and deletions', () => {
  const random = new Random(1);
  const changes = Array.from({ length: 300 }, (_, index) => {
    const newline = random.pick(['\n', '\r\n']);
    const line = () =>
      `${random.pick(['a', '- b', '\tc é', '', '+++ d', `e${random.below(40)}`])}${newline}`;
    const text = (lines: string[]) => `${lines.join('')}end${random.oneIn(3) ? '' : newline}`;
    const lines = random.some(0, 40, line);
    const edited = lines.flatMap((old) => (random.oneIn(8) ? random.some(0, 2, line) : old));
    const [before, after] = [text(lines), text(edited)];
    const path = `${random.pick(['a', 'b c/d e', 'é'])}${index}.yaml`;
    return { path, ...random.pick([{ before, after }, { before, after }, { before }, { after }]) };
  }).filter(({ before, after }) => before !== after);
  const side = (key) =>
    Object.fromEntries(changes.filter((c) => c[key]).map((c) => [c.path, c[key]]));

  const folder = folderWith(side('before'));
  const input = changes.map((change) => unifiedDiff(change)).join('');
  output('git', ['apply', '--whitespace=nowarn'], { cwd: folder, input });
  expect(filesIn(folder)).toEqual(side('after'));
});

test.each(['kind: Secret\nstringData: {a: b}\n', '# \u202e\n'])(
  'git refuses a diff that cannot show %j as it is',
  (after) => {
    const folder = folderWith();
    const input = unifiedDiff({ path: 'a.yaml', before: undefined, after });
    expect(input).toContain('(masked, so not a patch)');
    expect(run('git', ['apply'], { cwd: folder, input }).stderr).toContain('corrupt patch');
    expect(filesIn(folder)).toEqual({});
  },
);

test('git apply does with --diff what a render would', () => {
  const [patched, rendered] = [copyOf('pipelines'), copyOf('pipelines')];
  const input = preapply(['render', 'all-four', '--diff'], { cwd: patched }).stdout;
  output('git', ['apply'], { cwd: patched, input });
  expect(preapply(['render', 'all-four'], { cwd: rendered }).stderr).toContain('4 files changed');
  expect(filesIn(patched)).toEqual(filesIn(rendered));
});
