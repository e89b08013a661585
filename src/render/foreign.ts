import { split } from 'shlex';
import { resourcesOf } from '../krm/read-resources.ts';
import type { Resource } from '../krm/resource.ts';
import { error, hasErrors, type Result } from '../krm/result.ts';
import type { FunctionRef } from '../krm/step.ts';
import { decode } from '../yaml/encoding.ts';
import { InputError } from '../yaml/input-error.ts';
import { readDocuments } from '../yaml/stream.ts';
import { child } from '../yaml/value.ts';
import { containerCommand, imageOf } from './container.ts';
import { Exchange } from './exchange.ts';
import { readForeignResults } from './foreign-results.ts';
import { DEFAULT_FUNCTION_TIMEOUT_SECONDS } from './limits.ts';
import type { Invocation, Outcome, Runnable, RunOptions } from './runnable.ts';
import { runCommand, type Command, type Finished } from './subprocess.ts';
import { requireType } from './workspace.ts';

/** Someone else's executable or image, called as kpt calls it. */
export function foreignRunnable(ref: FunctionRef, options: RunOptions): Runnable {
  const command = ref.by === 'exec' ? execCommand(ref, options) : imageCommand(ref, options);
  const timeout = options.timeoutSeconds ?? DEFAULT_FUNCTION_TIMEOUT_SECONDS;
  return async (invocation) => {
    const exchange = new Exchange(invocation.items, invocation.config, invocation.scope);
    const finished = await runCommand(command(), exchange.input, timeout);
    return outcomeOf(finished, exchange, invocation);
  };
}

function execCommand({ text }: FunctionRef, { allowExec }: RunOptions): () => Command {
  if (!allowExec) {
    throw new InputError(`"${text}" would run on this machine; pass --allow-exec if you trust it`);
  }
  try {
    const [program = '', ...args] = split(text);
    if (program !== '' && !text.includes('\0')) return () => ({ program, args });
  } catch {
    // An open quote, refused below.
  }
  throw new InputError(`"${text}" is not a command; is a quote left open?`);
}

function imageCommand(ref: FunctionRef, options: RunOptions): () => Command {
  const image = imageOf(ref);
  return () => containerCommand(image, options);
}

function outcomeOf(finished: Finished, exchange: Exchange, invocation: Invocation): Outcome {
  const { stderr, failure } = finished;
  let results: readonly Result[] = [];
  const failed = (reason: string): Outcome => ({
    items: invocation.items,
    results:
      hasErrors(results) && finished.exitCode !== 0
        ? results
        : [...results, error('function-failed', reason)],
    exitCode: finished.exitCode || 1,
    stderr,
  });
  if (failure !== undefined) return failed(`the function ${failure}`);
  const exited = `the function exited with ${finished.exitCode}`;

  try {
    const documents = readDocuments(decode(finished.stdout));
    const list = documents.find(({ value }) => child(value, 'kind') === 'ResourceList');
    results = readForeignResults(child(list?.value, 'results'), invocation.items);
    if (finished.exitCode !== 0) return failed(exited);
    if (invocation.isValidator) return { items: invocation.items, results, exitCode: 0, stderr };

    const items = resourcesOf(documents).map((item) => exchange.receive(item));
    items.forEach(requireType);
    requireDistinctPlaces(items);
    const isWipedOut = items.length === 0 && invocation.items.length > 0;
    if (isWipedOut && (list === undefined || !invocation.isSelection)) {
      return failed('the function returned no resources, which would delete all that it was given');
    }
    return { items, results, exitCode: 0, stderr };
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    const { line } = problem.place;
    const where = line === undefined || problem.place.file ? '' : ` at its line ${line}`;
    return failed(
      finished.exitCode === 0
        ? `the function's output is unusable${where}: ${problem.reason}`
        : exited,
    );
  }
}

function requireDistinctPlaces(items: readonly Resource[]): void {
  const taken = new Set<string>();
  for (const { path, index } of items.flatMap(({ origin }) => origin.location ?? [])) {
    const place = `index ${index} of "${path}"`;
    if (taken.has(place)) throw new InputError(`two resources claim ${place}`);
    if (index !== undefined) taken.add(place);
  }
}
