import { info, warning, type Resource, type RunOutput } from '../../../src/krm/index.ts';
import type { Path } from '../../../src/value/index.ts';
import { badConfig, INVALID_CONFIG, pairsOf, requireKind } from '../common/config.ts';
import { fieldsOf, readFieldSpecs, withEntries, WRONG_SHAPE } from '../common/field-specs.ts';
import { DUPLICATE_RESOURCE, refuseDuplicates } from '../common/identity.ts';
import { defineReleases } from '../stand-in.ts';
import { FIELDS_OF_V01, FIELDS_OF_V02 } from './fields.ts';

const V01 = {
  configKinds: ['ConfigMap', 'SetLabels', 'SetLabelConfig'],
  fields: FIELDS_OF_V01,
  takesFieldSpecs: true,
  skipsLocalConfig: false,
  refusesDuplicates: true,
  /** Whether a selector that it would not create gains new keys, or only new values. */
  extendsOptionalSelectors: true,
  failsWithoutLabels: true,
};

const V02: typeof V01 = {
  configKinds: ['ConfigMap', 'SetLabels'],
  fields: FIELDS_OF_V02,
  takesFieldSpecs: false,
  skipsLocalConfig: true,
  refusesDuplicates: false,
  extendsOptionalSelectors: false,
  failsWithoutLabels: false,
};

export const setLabels = defineReleases({
  releases: { 'v0.1.5': V01, 'v0.2.0': V02, 'v0.2.1': V02 },
  lastOnGcr: 'v0.2.0',
  define: (behaviour) => ({
    name: 'set-labels',
    summary: 'Adds labels to resources, and to their selectors and templates.',
    description:
      "The labels are a ConfigMap's `data`, or the `labels` of a SetLabels. A workload's selector " +
      'cannot change once it is applied, so settle the labels before that.',
    example: { team: 'payments' },
    options: {},
    codes: {
      'labels-set': 'This counts the labels that were set.',
      'no-labels': 'The config has no labels, so nothing was changed.',
      ...INVALID_CONFIG,
      ...DUPLICATE_RESOURCE,
      ...WRONG_SHAPE,
    },
    run: ({ items, configResource }) => run(behaviour, items, configResource),
  }),
});

function run(behaviour: typeof V01, items: readonly Resource[], given?: Resource): RunOutput {
  const isSkipped = (item: Resource): boolean => behaviour.skipsLocalConfig && item.isLocalConfig;
  const isIdle = behaviour.skipsLocalConfig && items.every(isSkipped);
  if (isIdle && given === undefined) return { items };
  const config = requireKind(given, behaviour.configKinds);
  const labels = pairsOf(config, 'labels');
  const added = behaviour.takesFieldSpecs ? readFieldSpecs(config, 'additionalLabelFields') : [];
  if (Object.keys(labels).length === 0 && !isIdle) {
    const isInline = config.kind === 'ConfigMap' && config.name === 'function-input';
    if (behaviour.failsWithoutLabels || isInline) {
      throw badConfig('give at least one label', config);
    }
    return { items, results: [warning('no-labels', 'the config has no labels', config)] };
  }
  if (behaviour.refusesDuplicates) refuseDuplicates(items);

  const specs = [...added, ...behaviour.fields];
  const extended = specs.filter(
    ({ keys, required }) => behaviour.extendsOptionalSelectors || required < keys.length,
  );
  const overwritten = specs.filter((spec) => !extended.includes(spec));
  const labelsAlreadyIn = (item: Resource, field: Path): Record<string, string> =>
    Object.fromEntries(Object.entries(labels).filter(([key]) => key in item.map(field)));
  let fieldCount = 0;
  const labelled = items.map((item) => {
    if (isSkipped(item)) return item;
    let edited = item;
    for (const field of fieldsOf(item, extended)) {
      edited = withEntries(edited, field, labels);
      fieldCount++;
    }
    for (const field of fieldsOf(item, overwritten)) {
      edited = withEntries(edited, field, labelsAlreadyIn(item, field));
      fieldCount++;
    }
    return edited;
  });
  const count = fieldCount * Object.keys(labels).length;
  return { items: labelled, results: [info('labels-set', `set ${count} labels in total`)] };
}
