import { builtinFor, type Catalog } from '../../src/krm/builtin.ts';
import {
  configSection,
  defineFunction,
  runFunction,
  type KrmFunction,
} from '../../src/krm/function.ts';
import type { FunctionInput, FunctionOutput } from '../../src/krm/function.ts';
import type { Option } from '../../src/krm/option.ts';
import type { Resource } from '../../src/krm/resource.ts';
import { error, hasErrors, type Result } from '../../src/krm/result.ts';
import { runOnSelection } from '../../src/krm/selection.ts';
import { Settings } from '../../src/krm/settings.ts';
import { readStep, type Step } from '../../src/krm/step.ts';
import { InputError } from '../../src/yaml/input-error.ts';
import { asWritten } from '../../src/yaml/literal.ts';
import { readDocuments } from '../../src/yaml/stream.ts';
import type { Value } from '../../src/yaml/value.ts';

const steps: Option<Value> = {
  type: 'list of steps',
  description:
    'Required. Each step has `function` (or `image`) and optionally `config` (or `configMap`, ' +
    '`configPath`, `configRef`), `selectors` and `exclude`, as in a Kptfile. In a ConfigMap, give ' +
    'the list as YAML text.',
  read(written) {
    if (written === undefined) throw new InputError('give the steps to run');
    if (typeof written !== 'string') return written;
    const [document] = readDocuments(written);
    return document === undefined ? [] : asWritten(document.value, document.root);
  },
};

/** `catalog` holds the functions that steps may name. */
export function pipelineOver(catalog: Catalog): KrmFunction<{ steps: Option<Value> }> {
  return defineFunction({
    name: 'pipeline',
    summary: "Runs several of preapply's functions in one call.",
    description:
      'kpt and Porch write out, send, parse and merge the whole package for every step, which takes ' +
      'far longer than the functions do. With this they pay for one round trip. The steps run in ' +
      'order, and the first that fails stops the rest and leaves the items as they came. Selectors ' +
      "on the Kptfile's own step apply first.",
    example: { steps: '[{function: annotate-expiry, config: {ttl: 7d}}, {function: validate}]' },
    options: { steps },
    codes: { 'invalid-step': 'A step is malformed, or names a function that is not one of ours.' },
    async run(input) {
      try {
        return await runSteps(catalog, input);
      } catch (problem) {
        if (!(problem instanceof InputError)) throw problem;
        const result = { ...error('invalid-step', problem.reason), place: problem.place };
        return { items: input.items, results: [result] };
      }
    },
  });
}

async function runSteps(
  catalog: Catalog,
  { items: given, config, configResource, now, folder = '' }: FunctionInput<{ steps: Value }>,
): Promise<FunctionOutput> {
  if (configResource === undefined) throw new InputError('give the steps to run');
  const list = new Settings(
    configResource,
    [configSection(configResource), 'steps'],
    config.steps,
  ).list();
  const resolved: [Step, KrmFunction][] = [];
  for (const step of list.map((settings) => readStep(settings, 'pipeline'))) {
    const definition = await builtinFor(catalog, step.ref);
    if (definition === undefined || definition.name === 'pipeline') {
      throw step.settings.refusal(
        `"${step.ref.text}" cannot run here; make it a step of the Kptfile`,
      );
    }
    resolved.push([step, definition]);
  }

  let items: readonly Resource[] = given;
  let results: readonly Result[] = [];
  for (const [step, definition] of resolved) {
    const stepConfig = step.config(items, folder);
    const output = await runOnSelection(items, step, (selected) =>
      runFunction(definition, { items: selected, config: stepConfig, now }),
    );
    [items, results] = [output.items, results.concat(output.results)];
    if (hasErrors(output.results)) break;
  }
  return { items, results };
}
