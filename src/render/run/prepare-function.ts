import { findBuiltin, isImage, Unsupported } from '../../../functions/catalog/index.ts';
import { FUNCTIONS } from '../../../functions/index.ts';
import {
  info,
  inProcess,
  type FunctionRef,
  type KrmFunction,
  type Resource,
  type Runnable,
} from '../../krm/index.ts';
import type { PackageContext } from './exchange.ts';
import type { PreparedFunction } from './programs.ts';
import { redacted } from './redact-output.ts';
import type { RunOptions } from './run-options.ts';
import { withoutToolConfigs } from './tool-configs.ts';

/** Spares other steps the time that it takes to load the code for modules. */
const MAY_NAME_MODULE = /\.[cm]?[jt]s\W*$/;

/**
 * Finds a step's function. Our own and users' modules run in process, and so do those of kpt's
 * catalog where they can. `config` is the step's as it is before any step runs. Throws an
 * `InputError` if another program may not or cannot run.
 */
export async function prepareFunction(
  ref: FunctionRef,
  context: PackageContext,
  options: RunOptions,
  config: Resource | undefined,
): Promise<PreparedFunction> {
  if (MAY_NAME_MODULE.test(ref.text)) {
    const { moduleRunnable } = await import('./module/module-step.ts');
    const run = await moduleRunnable(ref, context, options);
    if (run !== undefined) return { run };
  }
  const asProgram = async (reason?: string): Promise<PreparedFunction> => {
    const { prepareProgram } = await import('./foreign.ts');
    return prepareProgram(isImage(ref) ? { ...ref, by: 'image' } : ref, context, options, reason);
  };
  const { definition, standsInFor, obstacle } = await findBuiltin(
    FUNCTIONS,
    ref,
    options.imagePrefix,
  );
  if (definition === undefined) return asProgram(obstacle);
  const run = await builtinRunnable(definition, context, options);
  if (standsInFor === undefined) return { run };
  const reason =
    options.builtins === false ? '--no-builtins is given' : await definition.lacks?.(config);
  return reason === undefined
    ? { run: standingIn(run, standsInFor, asProgram) }
    : asProgram(reason);
}

async function builtinRunnable(
  definition: KrmFunction,
  context: PackageContext,
  { now }: RunOptions,
): Promise<Runnable> {
  const annotated =
    (step: Runnable): Runnable =>
    async (invocation) =>
      (await import('./annotated.ts')).withHostAnnotations(step, context)(invocation);
  const callee =
    definition.name === 'pipeline'
      ? (await import('../../../functions/pipeline/index.ts')).pipelineOver(FUNCTIONS, annotated)
      : definition;
  const plain = inProcess(callee, { now, folder: context.prefix });
  if (FUNCTIONS.has(definition.name)) return plain;
  // kpt's functions quote the values that they set, and a script may print anything.
  return withoutToolConfigs(definition.usesHostAnnotations ? annotated(plain) : redacted(plain));
}

/** Does the work of a catalog release, or goes to its container on meeting something that we lack. */
function standingIn(
  run: Runnable,
  standsInFor: string,
  asProgram: (reason: string) => Promise<PreparedFunction>,
): Runnable {
  return async (invocation) => {
    try {
      return { ...(await run(invocation)), standsInFor };
    } catch (problem) {
      if (!(problem instanceof Unsupported)) throw problem;
      const output = await (await asProgram(problem.message)).run(invocation);
      const note = info('needs-container', `it needs its container, because ${problem.message}`);
      return { ...output, results: [note, ...output.results] };
    }
  };
}
