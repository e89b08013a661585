// What a run needs besides this process, so that it can say so before any step has run.
import { error, listNames, type FunctionRef, type Result, type Runnable } from '../../krm/index.ts';
import { count } from '../../report/index.ts';
import { InputError, type Place } from '../../value/index.ts';
import type { RunOptions } from './run-options.ts';

/** A step needs a container or an executable, and this run may not or cannot start one. */
export class NeedsProgram extends InputError {
  /** A result for each such step, where there may be several. */
  readonly steps: readonly Result[];

  constructor(reason: string, place?: Place, steps: readonly Result[] = []) {
    super(reason, place);
    this.steps = steps;
  }
}

/** Throws unless this run may execute a Kptfile's own code. */
export function requireExecAllowed({ text }: FunctionRef, options: RunOptions): void {
  const reason = `"${text}" would run on this machine`;
  if (options.inProcessOnly) throw new NeedsProgram(reason);
  if (!options.allowExec) throw new InputError(`${reason}; pass --allow-exec if you trust it`);
}

export interface ContainerNeed {
  /** Why a function of kpt's catalog does not run in process. */
  readonly reason?: string;
}

export interface PreparedFunction {
  readonly run: Runnable;
  /** Given if the function is known to need a container. */
  readonly container?: ContainerNeed;
}

export function describeNeed({ text }: FunctionRef, { reason }: ContainerNeed): string {
  return `${text} needs a container${reason === undefined ? '' : `, because ${reason}`}`;
}

interface StepWithNeed {
  readonly ref: FunctionRef;
  readonly place?: Place;
  readonly container?: ContainerNeed;
}

/** Throws if any of these steps needs a container and the runtime is not installed. */
export async function requireContainerRuntime(steps: readonly StepWithNeed[]): Promise<void> {
  const needy = steps.filter(({ container }) => container !== undefined);
  if (needy.length === 0) return;
  const { containerRuntime, isOnPath, RUNTIME_ADVICE } = await import('./container.ts');
  const runtime = containerRuntime();
  if (isOnPath(runtime)) return;
  const results = needy.map(({ ref, place, container = {} }) => ({
    ...error('needs-container', describeNeed(ref, container)),
    place,
  }));
  const images = listNames([...new Set(needy.map(({ ref }) => ref.text))]);
  const need = `It is needed for ${count(needy.length, 'step')}: ${images}`;
  throw new NeedsProgram(`"${runtime}" was not found${RUNTIME_ADVICE}. ${need}`, {}, results);
}
