import { BUILTINS } from '../../functions/index.ts';
import { errorFrom, type Result } from '../krm/index.ts';
import type { InputError } from '../value/index.ts';

/** What each result code means. */
export type Codes = Readonly<Record<string, string>>;

/** The codes that come from the runner, whichever functions it runs. */
export const RUNNER_CODES: Codes = {
  'bad-input': 'A file, a path or a step of a Kptfile cannot be used.',
  'invalid-config': "A function's config has an unknown key or a bad value.",
  'needs-container': 'A step cannot run in process, and needs a container runtime.',
  'function-failed':
    'A function crashed, hung, failed without saying why, or gave unusable output.',
  'function-result': 'Another program reported this, and gave it no code of its own.',
  'not-rendered': 'A render would change this file.',
  'not-a-resource': 'A document is not a Kubernetes resource, and was left alone.',
  'no-resources': 'There was nothing to check.',
  'duplicate-key': 'A map has a key twice, and the last one wins.',
  encrypted: 'A step would have changed a document that SOPS encrypted, so it was left as it is.',
};

/** The runner's codes and those of every built-in function, all of which this loads. */
export async function allCodes(): Promise<Codes> {
  const definitions = await Promise.all([...BUILTINS.values()].map((load) => load()));
  const entries = definitions.flatMap(({ codes = {} }) => Object.entries(codes));
  // Where functions share a code, the first one's words stand.
  return { ...Object.fromEntries(entries.toReversed()), ...RUNNER_CODES };
}

/** Input that could not be used, as a result for a report. */
export function refusalResult(refusal: InputError): Result {
  return errorFrom('bad-input', refusal);
}
