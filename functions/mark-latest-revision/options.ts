import { option, type ConfigOf } from '../../src/krm/index.ts';
import { checkQualifiedName } from '../../src/kube/index.ts';
import { InputError } from '../../src/value/index.ts';

function readLabelKey(key: string): string {
  const problem = checkQualifiedName(key);
  if (problem !== undefined) throw new InputError(`"${key}" ${problem}`);
  return key;
}

export const options = {
  mode: option.choice(
    '`mark` sets the label, `check` fails if it is wrong, and `strip` takes it off. `keep-latest` sets it and removes older published revisions.',
    ['mark', 'check', 'strip', 'keep-latest'],
  ),
  label: option.parsed('label key', "Use this label instead of Porch's.", readLabelKey),
  mirror: option.flag(
    'Label or remove each PackageRevisionResources along with the revision of the same name.',
  ),
  excludeDeletionProposed: option.flag('Never take a DeletionProposed revision as the latest.'),
};

export type Config = ConfigOf<typeof options>;
