import type { Resource } from '../../krm/index.ts';
import { DEFAULT_MANAGER, withInventories, type ApplyChoices } from '../../plan/index.ts';
import { InputError } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import type { ChangeSet } from '../change.ts';
import { applyPackage, type PackageOptions } from './apply-package.ts';
import { surveyPackage, type Package } from '../survey/survey-package.ts';

export type ApplyOptions = Partial<Omit<PackageOptions, 'plan'>>;

/**
 * Applies resources on the server side, as `preapply live apply` does. A failure of one object is
 * in the change set; input that cannot be used throws `InputError`, and a lost server `ConnectionError`.
 */
export async function apply(
  client: KubeClient,
  resources: readonly Resource[],
  options: ApplyOptions = {},
): Promise<ChangeSet> {
  const settled = { ...options, ...choicesOf(options) };
  return applyPackage(
    client,
    await surveyPackage(client, packageFor(resources, settled), settled),
    settled,
  );
}

/** The choices with their defaults. */
export function choicesOf({
  manager = DEFAULT_MANAGER,
  status = false,
  adopt = true,
  inventoryPolicy = 'adopt',
  prune = false,
  destroy = false,
  includeKinds = [],
  ignoreKinds = [],
}: Partial<ApplyChoices>): ApplyChoices {
  return { manager, status, adopt, inventoryPolicy, prune, destroy, includeKinds, ignoreKinds };
}

/** Throws an `InputError` for a faulty inventory, or for a prune or destroy without one. */
export function packageFor(
  resources: readonly Resource[],
  { prune, destroy }: ApplyChoices,
): Package {
  const found = withInventories(resources);
  if ((prune || destroy) && found.inventories.length === 0) {
    throw new InputError(
      'without an inventory nothing says what to delete; run "preapply live init", and apply once',
    );
  }
  return found;
}
