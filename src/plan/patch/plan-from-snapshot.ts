import {
  errorFrom,
  hasErrors,
  info,
  summarise,
  type FunctionOutput,
  type Resource,
  type Result,
} from '../../krm/index.ts';
import { InputError } from '../../value/index.ts';
import { countResults, withPlan, type ApplyPlan } from '../stored/apply-plan.ts';
import type { Planned } from './plan-write.ts';

/** A function's output: the items with the plan among them, and the results with a count. */
export function planFromSnapshot(
  items: readonly Resource[],
  header: Omit<ApplyPlan, 'steps'>,
  planned: readonly Planned[],
): FunctionOutput {
  const all = planned.flatMap((one) => one.results);
  const isRoutine = ({ code }: Result): boolean => code === 'not-adopted';
  const results = [...all.filter((one) => !isRoutine(one)), ...summarise(all.filter(isRoutine))];
  if (hasErrors(results)) return { items, results };
  const steps = planned.flatMap(({ step }) => step ?? []);
  results.push(info('planned', countResults(steps.map(({ result }) => result))));
  return { items: withPlan(items, { ...header, steps }), results };
}

/** Runs a function's work, and gives a fault that it finds in the snapshot as a result. */
export function reportingSnapshotFaults(
  items: readonly Resource[],
  work: () => FunctionOutput,
): FunctionOutput {
  try {
    return work();
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    return {
      items,
      results: [errorFrom('invalid-snapshot', problem)],
    };
  }
}
