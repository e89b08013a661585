import { info } from '../../../src/krm/index.ts';
import { badConfig, INVALID_CONFIG, pairsOf, requireKind } from '../common/config.ts';
import {
  fieldsOf,
  fieldSpec,
  readFieldSpecs,
  withEntries,
  WRONG_SHAPE,
} from '../common/field-specs.ts';
import { DUPLICATE_RESOURCE, refuseDuplicates } from '../common/identity.ts';
import { defineReleases, HEAD } from '../stand-in.ts';
import { CRON_JOB, JOB, REPLICATION_CONTROLLER, STATELESS_WORKLOADS } from '../common/workloads.ts';

const FIELDS = [
  fieldSpec({}, '', 'metadata/annotations'),
  ...[...STATELESS_WORKLOADS, REPLICATION_CONTROLLER, { kind: 'StatefulSet' }, JOB].map((type) =>
    fieldSpec(type, '', 'spec/template/metadata/annotations'),
  ),
  fieldSpec(CRON_JOB, '', 'spec/jobTemplate/metadata/annotations'),
  fieldSpec(CRON_JOB, '', 'spec/jobTemplate/spec/template/metadata/annotations'),
];

export const setAnnotations = defineReleases({
  releases: { 'v0.1.4': { reportsFields: false }, [HEAD]: { reportsFields: true } },
  lastOnGcr: 'v0.1.4',
  define: ({ reportsFields }) => ({
    name: 'set-annotations',
    summary: 'Adds annotations to every resource, and to its pod and job templates.',
    description:
      "The annotations are a ConfigMap's `data`, or the `annotations` of a SetAnnotations, which " +
      'may also list `additionalAnnotationFields`.',
    example: { owner: 'payments' },
    options: {},
    codes: {
      'annotations-set': 'The annotations were set in this field.',
      ...INVALID_CONFIG,
      ...DUPLICATE_RESOURCE,
      ...WRONG_SHAPE,
    },
    run({ items, configResource }) {
      const kinds = ['ConfigMap', 'SetAnnotations', 'SetAnnotationConfig'];
      const config = requireKind(configResource, kinds);
      const annotations = pairsOf(config, 'annotations');
      const specs = [...readFieldSpecs(config, 'additionalAnnotationFields'), ...FIELDS];
      if (Object.keys(annotations).length === 0) {
        throw badConfig('give at least one annotation', config);
      }
      refuseDuplicates(items);
      const message = `set annotations: ${JSON.stringify(annotations)}`;
      const places = items.map((item) => ({ item, fields: fieldsOf(item, specs) }));
      return {
        items: places.map(({ item, fields }) =>
          fields.reduce((edited, field) => withEntries(edited, field, annotations), item),
        ),
        results: (reportsFields ? places : []).flatMap(({ item, fields }) =>
          fields.map((field) => info('annotations-set', message, item, field)),
        ),
      };
    },
  }),
});
