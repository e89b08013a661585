import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { folderWith } from '../../test/support/folders.ts';
import { output, preapply } from '../../test/support/process.ts';
import { deployment, fluxKustomization } from '../support/repositories.ts';

const overlay = (tier) =>
  `resources: [../base]\nlabels:\n- includeSelectors: true\n  pairs: {tier: ${tier}}\n`;
const FILES = {
  'base/kustomization.yaml': 'resources: [app.yaml]\n',
  'base/app.yaml': deployment('app'),
  'dev/kustomization.yaml': overlay('dev'),
  'prod/kustomization.yaml': overlay('prod'),
};

test('a revision is built as the repository is now, and each build meets its own past', () => {
  const cwd = folderWith(FILES);
  const git = (...args) =>
    output('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'First');
  const index = readFileSync(join(cwd, '.git/index'));
  const against = (revision) => preapply(['validate', '.', '--against', revision], { cwd });
  expect(against('HEAD')).toMatchObject({ status: 0, stdout: '' });

  writeFileSync(join(cwd, 'prod/kustomization.yaml'), overlay('production'));
  const { status, stdout } = against('HEAD');
  expect(stdout).toMatch(/^\S+: error: Deployment\/app spec.selector.*\(in prod\) \S+\n$/);
  expect(status).toBe(1);
  expect(against('origin/main')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('fetch it first'),
  });
  expect(readFileSync(join(cwd, '.git/index'))).toEqual(index);
});

test.each([
  ['a folder', FILES, '.'],
  [
    'a renamed overlay',
    {
      ...FILES,
      'prod/kustomization.yaml': 'kind: Component',
      'live/kustomization.yaml': overlay('prod'),
    },
    '.',
  ],
  ['a rendered file', { 'all.yaml': deployment('app') }, 'all.yaml'],
])('%s is a previous state', (_, files, path) => {
  const cwd = folderWith({ ...FILES, 'prod/kustomization.yaml': overlay('production') });
  const { stdout } = preapply(['validate', '.', '--against', join(folderWith(files), path)], {
    cwd,
  });
  expect(stdout).toMatch(/error: Deployment\/app spec.selector.*prod\)/);
});

const marked = (field, mark) => `${field}:\n  kustomize.toolkit.fluxcd.io/${mark}\n`;

test.each([
  [{}, '', 1],
  [{ force: true }, '', 0],
  [{}, marked('commonAnnotations', 'force: "true"'), 1],
  [{}, marked('commonAnnotations', 'reconcile: disabled'), 0],
  [{ commonMetadata: { labels: { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' } } }, '', 0],
])('a new selector under Flux with %j and %j exits %d', (spec, more, status) => {
  const before = {
    ...FILES,
    'cluster/prod.yaml': fluxKustomization('prod', { ...spec, path: './prod' }),
  };
  const cwd = folderWith({ ...before, 'prod/kustomization.yaml': overlay('production') + more });
  expect(preapply(['validate', '.', '--against', folderWith(before)], { cwd }).status).toBe(status);
});
