import { split } from 'shlex';
import {
  error,
  hasErrors,
  keepEncrypted,
  ResourceList,
  resourcesOf,
  writeResourceList,
  type FunctionRef,
  type Invocation,
  type Resource,
  type Result,
  type StepOutput,
} from '../../krm/index.ts';
import { child, InputError, isMap, type Value } from '../../value/index.ts';
import { decodeText, readDocuments, type YamlDocument } from '../../yaml/index.ts';
import {
  DEFAULT_FUNCTION_TIMEOUT_SECONDS,
  PROGRAM_CHARACTERS,
  PROGRAM_RESOURCES,
} from '../package/limits.ts';
import { containerCommand, imageOf } from './container.ts';
import { Exchange, type PackageContext } from './exchange.ts';
import { parseResults } from './foreign-results.ts';
import {
  describeNeed,
  NeedsProgram,
  requireExecAllowed,
  type PreparedFunction,
} from './programs.ts';
import { redactOutput } from './redact-output.ts';
import type { RunOptions } from './run-options.ts';
import { runCommand, type Command, type Finished } from './subprocess.ts';
import { withoutToolConfigs } from './tool-configs.ts';

const OUTPUT = "the function's output";

/**
 * Someone else's executable or image, called as kpt calls it. For a function of kpt's catalog,
 * `reason` says why it does not run in process.
 */
export function prepareProgram(
  ref: FunctionRef,
  context: PackageContext,
  options: RunOptions,
  reason?: string,
): PreparedFunction {
  if (ref.by === 'exec') requireExecAllowed(ref, options);
  else if (options.inProcessOnly) throw new NeedsProgram(describeNeed(ref, { reason }));
  const command = ref.by === 'exec' ? execCommand(ref) : imageCommand(ref, options);
  const timeout = options.timeoutSeconds ?? DEFAULT_FUNCTION_TIMEOUT_SECONDS;
  const run = withoutToolConfigs(async (invocation) => {
    PROGRAM_RESOURCES.enforce(invocation.items.length + invocation.unselected.length, ref.text);
    const exchange = new Exchange(invocation, context);
    const input = writeResourceList(exchange.marked, invocation.config);
    PROGRAM_CHARACTERS.enforce(input.length, ref.text);
    const finished = await runCommand(command(), input, timeout);
    const { printed, ...answer } = readAnswer(finished, exchange, invocation);
    return redactOutput({ ...answer, stderr: finished.stderr }, invocation, printed);
  });
  return ref.by === 'exec' ? { run } : { run, container: { reason } };
}

function execCommand({ text }: FunctionRef): () => Command {
  try {
    const [program = '', ...args] = split(text);
    if (program !== '' && !text.includes('\0')) return () => ({ program, args });
  } catch {
    // `split` throws for a quote that is left open, which is refused below.
  }
  throw new InputError(`"${text}" is not a command; is a quote left open?`);
}

function imageCommand(ref: FunctionRef, options: RunOptions): () => Command {
  const image = imageOf(ref, options.imagePrefix);
  return () => containerCommand(image, options);
}

/** What a program's exit code and stdout amount to. */
interface Answer extends Omit<StepOutput, 'stderr'> {
  /** The documents that it printed, whether or not they are used. */
  readonly printed: readonly Value[];
}

function readAnswer(
  { exitCode, stdout, failure }: Finished,
  exchange: Exchange,
  { items: sent, unselected, isValidator }: Invocation,
): Answer {
  let printed: readonly Value[] = [];
  let results: readonly Result[] = [];
  let reason = failure ?? (exitCode === 0 ? undefined : `exited with ${exitCode}`);
  try {
    const repeatable = sent.map(({ value }) => value);
    const documents = readDocuments(decodeText(stdout), undefined, repeatable);
    printed = documents.map(({ value }) => value);
    const list = documents.find(({ value }) => child(value, 'kind') === 'ResourceList');
    results = parseResults(child(list?.value, 'results'), sent);
    if (reason === undefined) {
      const items = isValidator ? sent : exchange.receive(itemsIn(documents, list));
      // No items usually means a broken function. It is believed only if selectors limited the step
      // and it printed a ResourceList, as it then deletes just what was selected.
      if (items.length > 0 || sent.length === 0 || (unselected.length > 0 && list !== undefined)) {
        return { ...keepEncrypted(sent, { items, results }), exitCode, printed };
      }
      reason = 'returned no resources, which would delete all that it was given';
    }
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    const { line, file = OUTPUT } = problem.place;
    const where = line !== undefined && file === OUTPUT ? ` at its line ${line}` : '';
    reason ??= `gave output that is unusable${where}: ${problem.reason}`;
  }
  const isExplained = exitCode !== 0 && hasErrors(results);
  if (!isExplained) results = [...results, error('function-failed', `the function ${reason}`)];
  return { items: sent, results, exitCode: exitCode || 1, printed };
}

/**
 * The items of a ResourceList or, as kpt allows, of a plain YAML stream. Any other document is
 * refused, since it may be an item that would be lost.
 */
function itemsIn(documents: YamlDocument[], list: YamlDocument | undefined): readonly Resource[] {
  if (list !== undefined) return new ResourceList(documents, OUTPUT).items;
  const stray = documents.find(({ value }) => !isMap(value));
  if (stray) throw new InputError('this is not a resource', stray.placeOf([]));
  return resourcesOf(documents);
}
