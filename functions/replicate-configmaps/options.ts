import { option, type ConfigOf } from '../../src/krm/index.ts';
import { readNamespace, readNamespacePattern } from './namespaces.ts';

export const options = {
  excludeNamespaces: option.list(
    'Make no copies in the namespaces with these names or globs.',
    readNamespacePattern,
  ),
  keys: option.list('Copy only the data keys with these names or globs. The default is all keys.'),
  excludeKeys: option.list('Do not copy the data keys with these names or globs.'),
  copyLabels: option.list('Copy the labels with these names or globs. The default is none.'),
  copyAnnotations: option.list(
    'Copy the annotations with these names or globs. The default is none.',
  ),
  excludeMetadata: option.list(
    'Make exceptions to `copyLabels` and `copyAnnotations`, by name or glob.',
  ),
  secrets: option.flag('Copy Secrets too. Each copy puts the values in one more file.'),
  naming: option.choice(
    "Begin a pulled copy's name with that of its ConfigMapPropagation, or keep the original's name.",
    ['prefixed', 'same'],
  ),
  namespace: option.parsed(
    'name',
    'Assume this namespace for resources that have none.',
    readNamespace,
  ),
  prune: option.flag('Remove the copies that nothing asks for any more.', true),
};

export type Config = ConfigOf<typeof options>;
