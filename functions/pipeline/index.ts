import {
  configSection,
  defineFunction,
  errorFrom,
  inProcess,
  readStep,
  runSteps,
  Settings,
  type FunctionInput,
  type FunctionOutput,
  type FunctionTable,
  type KrmFunction,
  type Option,
  type ReadyStep,
  type Runnable,
} from '../../src/krm/index.ts';
import { InputError, type Value } from '../../src/value/index.ts';
import { asWritten, readDocuments } from '../../src/yaml/index.ts';
import { findBuiltin, withoutFallback } from '../catalog/index.ts';

const steps: Option<Value> = {
  type: 'list of steps',
  description:
    'This key is required. Each step has `function` (or `image`) and optionally `config` (or `configMap`, ' +
    '`configPath`, `configRef`), `selectors` and `exclude`, as in a Kptfile. In a ConfigMap, give ' +
    'the list as YAML text.',
  read(written) {
    if (written === undefined) throw new InputError('give the steps to run');
    if (typeof written !== 'string') return written;
    const [document] = readDocuments(written);
    return document === undefined ? [] : asWritten(document.value, document.root);
  },
};

/** Gives host annotations to a step that uses them. Under a host the items already have them. */
type Annotate = (step: Runnable) => Runnable;

/** Steps may name `functions`, and those of kpt's catalog. */
export function pipelineOver(
  functions: FunctionTable,
  annotate: Annotate = (step) => step,
): KrmFunction<{ steps: Option<Value> }> {
  return defineFunction({
    name: 'pipeline',
    summary: "Runs several functions, preapply's or those of kpt's catalog, in one call.",
    description:
      'For every step, kpt and Porch send the whole package to the function and merge what comes ' +
      'back, which takes far longer than the function does. Put your steps inside this one, and they ' +
      'do that only once. The steps run in order. If one fails, the rest do not run and no resource ' +
      "changes. Selectors on the Kptfile's own step apply first.",
    example: { steps: '[{function: annotate-expiry, config: {ttl: 7d}}, {function: validate}]' },
    options: { steps },
    codes: { 'invalid-step': 'A step is malformed, or names a function that is not built in.' },
    async run(input) {
      try {
        return await runPipeline(functions, annotate, input);
      } catch (problem) {
        if (!(problem instanceof InputError)) throw problem;
        const result = errorFrom('invalid-step', problem);
        return { items: input.items, results: [result] };
      }
    },
  });
}

async function runPipeline(
  functions: FunctionTable,
  annotate: Annotate,
  { items, config, configResource, ...context }: FunctionInput<{ steps: Value }>,
): Promise<FunctionOutput> {
  if (configResource === undefined) throw new InputError('give the steps to run');
  const path = [...configSection(configResource), 'steps'];
  const written = new Settings(configResource, path, config.steps).list();
  const ready: ReadyStep[] = [];
  for (const step of written.map((settings) => readStep(settings, 'pipeline'))) {
    const { definition, obstacle } = await findBuiltin(functions, step.ref);
    if (definition === undefined || definition.name === 'pipeline') {
      const because = obstacle === undefined ? '' : `, as ${obstacle}`;
      throw step.settings.refusal(
        `"${step.ref.text}" cannot run here${because}; make it a step of the Kptfile`,
      );
    }
    const run = inProcess(withoutFallback(definition), context);
    ready.push({
      ...step,
      prefix: context.folder,
      run: definition.usesHostAnnotations ? annotate(run) : run,
      isValidator: false,
      config: (current) => step.config(current, context.folder),
    });
  }
  const ran = await runSteps(ready, items);
  return {
    items: ran.items,
    results: ran.reports.flatMap(({ results }) => results),
    stderr: ran.reports.map(({ stderr }) => stderr).join(''),
  };
}
