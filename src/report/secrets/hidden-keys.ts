import type { Result } from '../../krm/index.ts';
import { concealedKeys } from '../../kube/index.ts';
import { HIDDEN } from './mask.ts';

/**
 * A result that does not name any key of a Secret that may be a mistyped value. Its place is fixed
 * first, since the field no longer leads to it.
 */
export function withKeysHidden(result: Result): Result {
  const { resource, field = [], message } = result;
  const keys = resource ? concealedKeys(resource.value, field) : [];
  if (resource === undefined || keys.length === 0) return result;
  const quoted = keys.flatMap((key) => [JSON.stringify(key), `"${key}"`]);
  return {
    ...result,
    message: quoted.reduce((text, key) => text.replaceAll(key, HIDDEN), message),
    field: field.map((step) => (typeof step === 'string' && keys.includes(step) ? HIDDEN : step)),
    place: result.place ?? resource.placeOf(field),
  };
}
