import { availableParallelism } from 'node:os';
import { concurrently } from '../value/index.ts';
import type { Output, Recipe } from './build.ts';
import type { Builders } from './builders.ts';
import { buildBatch, inBatches } from './kustomize/batch.ts';

/** Runs recipes side by side on the cores, and tells how far it is. */
export class RecipeRunner {
  readonly #builders: Builders;
  #started = 0;
  #finished = 0;

  constructor(builders: Builders) {
    this.#builders = builders;
  }

  /** Gives a way to look up each one's output. */
  async run(recipes: readonly Recipe[]): Promise<(recipe: Recipe) => Output> {
    this.#started += recipes.length;
    const outputs = new Map<Recipe, Output>();
    const runOne = async (recipe: Recipe): Promise<void> => {
      const status = `building ${this.#finished + 1} of ${this.#started}: ${recipe.name}`;
      this.#builders.settings.onProgress?.(status);
      outputs.set(recipe, await recipe.run());
      this.#finished++;
    };

    const cores = availableParallelism();
    const members = new Map(recipes.map((recipe) => [recipe, recipe.asBatchMember?.()]));
    const batches = inBatches(
      [...members.values()].flatMap((member) => member ?? []),
      cores,
    ).map((batch) => async () => {
      await buildBatch(this.#builders, batch);
      const keys = new Set(batch.map(({ key }) => key));
      for (const [recipe, member] of members) {
        if (member && keys.has(member.key)) await runOne(recipe);
      }
    });
    // The largest go first, so that no core is left alone with one at the end.
    const others = recipes
      .filter((recipe) => members.get(recipe) === undefined)
      .sort((a, b) => b.inputs.size - a.inputs.size)
      .map((recipe) => () => runOne(recipe));
    // One more than there are cores, since each waits while its program starts and is read.
    await concurrently([...batches, ...others], cores + 1, (task) => task());
    return (recipe) => outputs.get(recipe) ?? { resources: [], results: [] };
  }
}
