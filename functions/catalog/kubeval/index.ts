// kubeval, and kubeconform which succeeded it in the catalog with the same options.
import { option, type Resource, type Result } from '../../../src/krm/index.ts';
import { CODES, RULE_CODES, validateResources } from '../../../src/validate/index.ts';
import { defineReleases, Unsupported, type CatalogFunction } from '../stand-in.ts';

const options = {
  strict: option.flag('Fail on a field that the schema does not have.'),
  ignore_missing_schemas: option.flag('Pass a resource whose kind has no schema.'),
  skip_kinds: option.list('Do not check these kinds.'),
};
const SCHEMA_OPTIONS = ['schema_location', 'additional_schema_locations'];

/** What a JSON Schema finds. The server's other rules only warn, since these functions lack them. */
const SCHEMA_FAULTS = new Set(['invalid-type-meta', 'wrong-type', 'required', 'schema-violation']);
const MISSING_SCHEMA = new Set(['unknown-kind', 'removed-api', 'skipped-no-schema']);

const named = (name: string): CatalogFunction<typeof options> => ({
  name,
  summary: 'Checks resources against their schemas.',
  description:
    "It uses preapply's schemas, and the CRDs in the input. What the API server would refuse " +
    'for another reason is a warning here, and an error for `validate`.',
  role: 'validator',
  example: { strict: 'true' },
  options,
  codes: { ...CODES, ...RULE_CODES },
  lacks(config) {
    const key = SCHEMA_OPTIONS.find((candidate) => config?.get(['data', candidate]));
    return key && `the config has a ${key}`;
  },
  async run({ items, config }) {
    const severityOf = ({ code, severity, resource }: Result): Result['severity'] => {
      if (MISSING_SCHEMA.has(code) && !config.ignore_missing_schemas) {
        if (isConfigConnector(resource)) {
          throw new Unsupported("only the image has Config Connector's schemas");
        }
        return 'error';
      }
      if (severity !== 'error') return severity;
      return SCHEMA_FAULTS.has(code) || (config.strict && code === 'unknown-field')
        ? 'error'
        : 'warning';
    };
    const results = (await validateResources(items))
      .filter(({ resource }) => !config.skip_kinds.includes(resource?.kind ?? ''))
      .map((result) => ({ ...result, severity: severityOf(result) }));
    return { items, results };
  },
});

function isConfigConnector(resource: Resource | undefined): boolean {
  return resource?.group.endsWith('.cnrm.cloud.google.com') ?? false;
}

/** The releases differ in their schemas, which are not used, so none has a behaviour of its own. */
const alike = (...releases: string[]): Record<string, object> =>
  Object.fromEntries(releases.map((release) => [release, {}]));

export const kubeval = defineReleases({
  releases: alike('v0.1.0', 'v0.1.1', 'v0.1.2', 'v0.2.0', 'v0.2.1', 'v0.3.0'),
  define: () => named('kubeval'),
});

export const kubeconform = defineReleases({
  releases: alike('v0.1.0', 'v0.1.1', 'v0.1.2', 'v0.1.3'),
  define: () => named('kubeconform'),
});
