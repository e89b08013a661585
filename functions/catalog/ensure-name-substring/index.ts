import { option, type Resource } from '../../../src/krm/index.ts';
import { badConfig, dataOf, INVALID_CONFIG, requireKind } from '../common/config.ts';
import { dependencyOf, formatDependency, withDependency } from '../common/depends-on.ts';
import {
  fieldsOf,
  fieldSpec,
  readFieldSpecs,
  scalarAt,
  WRONG_SHAPE,
} from '../common/field-specs.ts';
import { DUPLICATE_RESOURCE, isOfType, refuseDuplicates } from '../common/identity.ts';
import { defineReleases } from '../stand-in.ts';
import { followRenames } from './follow.ts';

/** Their names have a meaning, or a required form. */
const NEVER_RENAMED = [
  { kind: 'CustomResourceDefinition' },
  { kind: 'Namespace' },
  { group: 'apiregistration.k8s.io', kind: 'APIService' },
];

export const ensureNameSubstring = defineReleases({
  releases: {
    'v0.1.1': { skipped: NEVER_RENAMED, followsDependsOn: false },
    'v0.2.0': {
      skipped: [...NEVER_RENAMED, { group: 'kpt.dev', kind: 'Kptfile' }],
      followsDependsOn: true,
    },
  },
  define: ({ skipped, followsDependsOn }) => ({
    name: 'ensure-name-substring',
    summary: 'Adds a prefix or a suffix to the names that lack it, and to the references to them.',
    description:
      'The config is a ConfigMap with one key, or an EnsureNameSubstring with `substring`, ' +
      '`editMode` and `additionalNameFields`. Kptfiles, Namespaces, CRDs and APIServices keep their names.',
    example: { prepend: 'dev-' },
    options: {
      prepend: option.text('Put this before each name that does not contain it.'),
      append: option.text('Put this after each name that does not contain it.'),
    },
    codes: { ...INVALID_CONFIG, ...DUPLICATE_RESOURCE, ...WRONG_SHAPE },
    run({ items, configResource }) {
      const config = requireKind(configResource, ['ConfigMap', 'EnsureNameSubstring']);
      const { substring, extend } = readEdit(config);
      const specs = [
        fieldSpec({}, 'metadata/name'),
        ...readFieldSpecs(config, 'additionalNameFields'),
      ];
      refuseDuplicates(items);
      const references = new Set(
        items.map(({ group, kind, name }) => formatDependency({ group, kind, name })),
      );

      const edited = items.map((original) => {
        if (skipped.some((type) => isOfType(original, type))) return original;
        const item = fieldsOf(original, specs).reduce((current, field) => {
          const name = scalarAt(current, field);
          return name.includes(substring) ? current : current.with(field, extend(name));
        }, original);
        const dependency = followsDependsOn && item !== original ? dependencyOf(item) : undefined;
        if (
          !dependency ||
          !references.has(formatDependency({ ...dependency, namespace: undefined }))
        ) {
          return item;
        }
        return withDependency(item, { ...dependency, name: extend(dependency.name) });
      });
      return { items: followRenames(items, edited) };
    },
  }),
});

function readEdit(config: Resource): { substring: string; extend: (name: string) => string } {
  const [[mode, substring] = [], second] =
    config.kind === 'ConfigMap'
      ? Object.entries(dataOf(config))
      : [[config.text(['editMode']) || 'prepend', config.text(['substring'])]];
  if (!substring || second || (mode !== 'prepend' && mode !== 'append')) {
    throw badConfig('give one substring, to prepend or to append', config);
  }
  return {
    substring,
    extend: (name) => (mode === 'prepend' ? substring + name : name + substring),
  };
}
