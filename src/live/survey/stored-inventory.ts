import { formatRef, Resource } from '../../krm/index.ts';
import {
  idKey,
  INVENTORY_ID,
  listedIn,
  RESOURCE_GROUP_DEFINITION,
  type Inventory,
  type ObjectId,
} from '../../plan/index.ts';
import { InputError, setIn, type ValueMap } from '../../value/index.ts';
import type { KubeClient, WriteOptions } from '../api/client.ts';
import { hasCode, ignoring } from '../api/errors.ts';
import { awaitDefinition } from '../write/await-definition.ts';
import { ObjectWriter } from '../write/object-writer.ts';
import { sendStep } from '../write/send-step.ts';

const LIST = ['spec', 'resources'];

/** The cluster's copy of an inventory. */
export class StoredInventory {
  readonly inventory: Inventory;
  readonly #client: KubeClient;
  #live: Resource | undefined;

  private constructor(client: KubeClient, inventory: Inventory, live: Resource | undefined) {
    this.#client = client;
    this.inventory = inventory;
    this.#live = checked(live, inventory);
  }

  /** Throws an `InputError` if the ResourceGroup of that name is another package's. */
  static async read(client: KubeClient, inventory: Inventory): Promise<StoredInventory> {
    const isServed = client.discovery.find(inventory.ref) !== undefined;
    return new StoredInventory(
      client,
      inventory,
      isServed ? await client.get(inventory.ref) : undefined,
    );
  }

  get exists(): boolean {
    return this.#live !== undefined;
  }

  get listed(): ObjectId[] {
    return listedIn(this.#live?.value);
  }

  /** Changes only the given entries, so that a run at the same time loses none of its own. */
  async update(
    added: readonly ObjectId[],
    removed: ReadonlySet<string>,
    options: WriteOptions,
  ): Promise<void> {
    const { ref, manifest } = this.inventory;
    const writer = new ObjectWriter(this.#client, ref, this.#live, { manager: options.manager });
    await writer.converge(async (live) => {
      const listed = new Map(
        listedIn(checked(live, this.inventory)?.value).map((id) => [idKey(id), id]),
      );
      const next = new Map([...listed, ...added.map((id) => [idKey(id), id] as const)]);
      for (const key of removed) next.delete(key);
      if (next.size === listed.size && [...next.keys()].every((key) => listed.has(key))) return;
      const withList = (object: ValueMap): ValueMap => setIn(object, LIST, [...next.values()]);
      if (live !== undefined) {
        return sendStep(writer, { target: ref, result: 'updated', patch: withList({}) });
      }
      await this.#installDefinition(options);
      await sendStep(writer, { target: ref, result: 'created', create: withList(manifest) });
    });
    this.#live = writer.live;
  }

  /** Deletes the ResourceGroup, unless somebody has added to it since it was read. */
  async delete(options: WriteOptions): Promise<void> {
    const known = new Set(this.listed.map(idKey));
    const live = checked(await this.#client.get(this.inventory.ref), this.inventory);
    if (live === undefined) return;
    if (listedIn(live.value).some((id) => !known.has(idKey(id)))) {
      throw new InputError('another run has added objects to it meanwhile');
    }
    await this.#client.delete(live, undefined, options).catch(ignoring(404));
  }

  async #installDefinition({ manager }: WriteOptions): Promise<void> {
    if (this.#client.discovery.find(this.inventory.ref) !== undefined) return;
    const definition = new Resource(RESOURCE_GROUP_DEFINITION);
    try {
      await this.#client.create(definition, definition.value, { manager });
    } catch (problem) {
      if (hasCode(problem, 403)) {
        throw new InputError(
          `the cluster lacks the CRD ${definition.name}, and you may not create it; an administrator can, with "kpt live install-resource-group" or one "preapply live apply"`,
        );
      }
      if (!hasCode(problem, 409)) throw problem;
    }
    await awaitDefinition(this.#client, definition);
  }
}

function checked(live: Resource | undefined, { ref, id }: Inventory): Resource | undefined {
  const stored = live?.label(INVENTORY_ID) ?? '';
  if (live === undefined || stored === id) return live;
  throw new InputError(
    `${formatRef(ref)} in the cluster has the ID "${stored}", and the package has "${id}"; if they are the same package, give the package that ID, and otherwise another name`,
  );
}
