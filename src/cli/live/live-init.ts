import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Resource } from '../../krm/index.ts';
import { isSentToServer } from '../../kube/index.ts';
import { declaresInventory, INVENTORY_ID, RESOURCE_GROUP } from '../../plan/index.ts';
import { folderInput } from '../../render/index.ts';
import { printable } from '../../report/index.ts';
import { InputError } from '../../value/index.ts';
import { emitDocument } from '../../yaml/index.ts';
import { say } from '../streams.ts';
import { isStream } from './input.ts';
import { save } from './save.ts';

export interface InitFlags {
  readonly name?: string;
  readonly namespace?: string;
  readonly inventoryId?: string;
  readonly rgFile: string;
  readonly force?: boolean;
}

/** Writes a package's ResourceGroup. It does not reach a cluster. */
export async function runInit(directory: string, flags: InitFlags): Promise<void> {
  if (isStream(directory)) throw new InputError('expected a folder', { file: directory });
  const file = join(directory, flags.rgFile);
  const resources = (await folderInput(directory)).resources;
  const isInFile = (item: Resource): boolean => item.origin.location?.path === flags.rgFile;
  const declared = resources.filter(
    (item) => declaresInventory(item) && !item.origin.location?.path.includes('/'),
  );
  const elsewhere = declared.find((item) => !isInFile(item));
  if (elsewhere !== undefined) {
    throw new InputError(
      'the package has an inventory here already; to replace it, remove it first',
      elsewhere.placeOf(),
    );
  }
  if (resources.some((item) => !declaresInventory(item) && isInFile(item))) {
    throw new InputError('this file holds other resources; name another with --rg-file', { file });
  }
  if (existsSync(file) && !flags.force) {
    throw new InputError(
      'it exists already; --force replaces it, and forgets what the package has applied',
      { file },
    );
  }

  const id = flags.inventoryId ?? randomUUID();
  const [only = 'default', another] = new Set(
    resources
      .filter((item) => isSentToServer(item) && !declaresInventory(item) && item.namespace !== '')
      .map((item) => item.namespace),
  );
  const metadata = {
    name: flags.name ?? `inventory-${randomUUID().slice(0, 8)}`,
    namespace: flags.namespace ?? (another === undefined ? only : 'default'),
    labels: { [INVENTORY_ID]: id },
  };
  save(file, emitDocument({ ...RESOURCE_GROUP, metadata }));
  const isMutated = resources.some(
    (item) => item.kind === 'Kptfile' && item.get(['pipeline', 'mutators']),
  );
  const where = `${metadata.namespace}${isMutated ? ', unless the pipeline moves it' : ''}`;
  say(
    `${printable(`wrote ${file}; commit it. The cluster's copy will be in the namespace ${where}`)}\n`,
  );
}
