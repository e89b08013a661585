import type { Invocation, Runnable, StepOutput } from '../../krm/index.ts';
import { Redactor } from '../../report/index.ts';
import type { Value } from '../../value/index.ts';

/**
 * Takes the values of Secrets out of a step's results and stderr. That covers the Secrets among its
 * input, its config and its output, and those in anything else that it `printed`.
 */
export function redactOutput(
  output: StepOutput,
  { items, unselected, config }: Invocation,
  printed: readonly Value[] = [],
): StepOutput {
  if (output.stderr === '' && output.results.length === 0) return output;
  const resources = new Set([
    ...items,
    ...unselected,
    ...output.items,
    ...(config ? [config] : []),
  ]);
  const redactor = new Redactor([...resources, ...printed]);
  return {
    ...output,
    stderr: redactor.text(output.stderr),
    results: output.results.map((result) => redactor.result(result)),
  };
}

/** The same function, with its output redacted. */
export function redacted(run: Runnable): Runnable {
  return async (invocation) => redactOutput(await run(invocation), invocation);
}
