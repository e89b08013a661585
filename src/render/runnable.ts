import type { FunctionOutput } from '../krm/function.ts';
import type { Resource } from '../krm/resource.ts';
import type { Result } from '../krm/result.ts';
import { runOnSelection, type Selection } from '../krm/selection.ts';
import type { FunctionRef } from '../krm/step.ts';
import type { Place } from '../yaml/input-error.ts';
import type { ContainerOptions } from './container.ts';
import type { Scope } from './exchange.ts';

export interface RunOptions extends ContainerOptions {
  /** Whether a Kptfile may run executables other than our own functions. */
  readonly allowExec?: boolean;
  /** How long each executable or container may run. */
  readonly timeoutSeconds?: number;
  readonly now?: Date;
  /** Hears of each step as it begins, and then with its report. */
  readonly onStep?: (step: StepName, report?: StepReport) => void;
}

export interface StepName {
  readonly ref: FunctionRef;
  /** The path of its package within the rendered folder: empty, or ending in `/`. */
  readonly prefix: string;
}

export interface StepReport extends StepName {
  readonly exitCode: number;
  readonly results: readonly Result[];
  readonly stderr: string;
}

export interface Invocation {
  readonly items: readonly Resource[];
  readonly config: Resource | undefined;
  readonly scope: Scope;
  readonly isValidator: boolean;
  /** Whether `items` are only some of the package's. */
  readonly isSelection: boolean;
}

export interface Outcome extends FunctionOutput {
  readonly exitCode: number;
  readonly stderr: string;
}

export type Runnable = (invocation: Invocation) => Promise<Outcome>;

export interface ReadyStep extends Selection {
  readonly ref: FunctionRef;
  readonly run: Runnable;
  readonly isValidator: boolean;
  readonly config: (items: readonly Resource[]) => Resource | undefined;
  /** Where it stands in a Kptfile. */
  readonly place?: Place;
}

/** Gives the items after the step. A validator, or a step that fails, leaves them as they were. */
export async function runStep(
  step: ReadyStep,
  items: readonly Resource[],
  scope: Scope,
  { onStep }: RunOptions,
): Promise<{ items: readonly Resource[]; report: StepReport }> {
  const { ref, run, isValidator } = step;
  const name = { ref, prefix: scope.prefix };
  const config = step.config(items);
  onStep?.(name);
  const { items: output, ...verdict } = await runOnSelection(items, step, (selected) =>
    run({
      items: selected,
      config,
      scope,
      isValidator,
      isSelection: selected.length < items.length,
    }),
  );
  // CI systems can show only what has a file.
  const results = verdict.results.map((result) =>
    hasFile(result) ? result : { ...result, place: step.place },
  );
  const report = { ...name, ...verdict, results };
  onStep?.(name, report);
  return { items: isValidator || report.exitCode !== 0 ? items : output, report };
}

function hasFile({ place, resource }: Result): boolean {
  return (place?.file ?? resource?.origin.location ?? resource?.placeOf().file) !== undefined;
}
