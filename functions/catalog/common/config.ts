// The kinds of config that the catalog's functions take.
import { Settings, type Resource } from '../../../src/krm/index.ts';
import { Failure } from '../stand-in.ts';

const API_VERSION = 'fn.kpt.dev/v1alpha1';

export const LOCAL_CONFIG = 'config.kubernetes.io/local-config';
/** The ConfigMap in which kpt and Porch give a package its own name. */
export const PACKAGE_CONTEXT = 'kptfile.kpt.dev';

export const INVALID_CONFIG = { 'invalid-config': 'The config is missing, or cannot be used.' };

/** A failure that blames the config, or one of its fields. */
export function badConfig(message: string, config?: Resource, ...field: string[]): Failure {
  return new Failure('invalid-config', message, config, field);
}

/** The config, once it is known to be one of these kinds. All but ConfigMap are the catalog's own. */
export function requireKind(config: Resource | undefined, kinds: readonly string[]): Resource {
  const apiVersionOf = (kind: string): string => (kind === 'ConfigMap' ? 'v1' : API_VERSION);
  if (config && kinds.includes(config.kind) && config.apiVersion === apiVersionOf(config.kind)) {
    return config;
  }
  const expected = kinds.map((kind) => `${apiVersionOf(kind)} ${kind}`).join(' or ');
  const found = config ? `is ${config.apiVersion} ${config.kind}` : 'is missing';
  throw badConfig(`the config ${found}; expected ${expected}`, config);
}

/** The pairs under `data`, as text, in a config of any kind. */
export function dataOf(config: Resource | undefined): Record<string, string> {
  return config === undefined ? {} : new Settings(config, ['data']).textMap();
}

/** The pairs of a ConfigMap, or those under `key` in any other kind, sorted by name. */
export function pairsOf(config: Resource, key: string): Record<string, string> {
  const pairs = new Settings(config, [config.kind === 'ConfigMap' ? 'data' : key]).textMap();
  return Object.fromEntries(Object.entries(pairs).sort(([a], [b]) => (a < b ? -1 : 1)));
}
