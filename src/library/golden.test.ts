import { expect, test } from '@jest/globals';
import { filesIn, folderWith } from '../../test/support/folders.ts';
import { checkGolden, defineFunction, option, warning } from './index.ts';

const INPUT = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a # kept\n';
const labelling = (valueOf) =>
  defineFunction({
    name: 'label',
    summary: '',
    options: { value: option.text('', 'x') },
    run: ({ items, config }) => ({
      items: items.map((item) => item.withLabel('k', valueOf(item, config))),
      results: [warning('noted', 'seen')],
    }),
  });
const steady = labelling((_item, config) => config.value);

test('a case that has been written passes, and fails once the function changes', async () => {
  const config = 'apiVersion: v1\nkind: ConfigMap\ndata: {value: z}\n';
  const folder = folderWith({ 'input.yaml': INPUT, 'config.yaml': config });
  await checkGolden(steady, folder, { update: true });
  expect(filesIn(folder)).toMatchObject({
    'expected.yaml': `${INPUT}  labels:\n    k: z\n`,
    'results.txt': 'warning: seen [noted]\n',
  });
  await checkGolden(steady, folder, { update: false });
  await expect(
    checkGolden(
      labelling(() => 'other'),
      folder,
      { update: false },
    ),
  ).rejects.toThrow('other');
});

test('a case without its expected output fails', async () => {
  const folder = folderWith({ 'input.yaml': INPUT });
  await expect(checkGolden(steady, folder, { update: false })).rejects.toThrow('expected.yaml');
});

test('a function that is not idempotent fails', async () => {
  const growing = labelling((item) => `${item.label('k') ?? ''}x`);
  const folder = folderWith({ 'input.yaml': INPUT });
  await expect(checkGolden(growing, folder, { update: true })).rejects.toThrow('a second run');
});
