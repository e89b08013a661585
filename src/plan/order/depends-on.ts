import type { Resource } from '../../krm/index.ts';
import { DEPENDS_ON } from '../../kube/index.ts';
import type { ObjectId } from './object-id.ts';

const REFERENCE = /^([^/]*)\/(?:namespaces\/([^/]+)\/)?([^/]+)\/([^/]+)$/;

/** The objects that `depends-on` names. An entry that is no reference comes back as its text. */
export function dependsOn(object: Resource): (ObjectId | string)[] {
  const entries = object.annotation(DEPENDS_ON)?.split(',') ?? [];
  return entries
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '')
    .map((entry) => {
      const [match, group = '', namespace = '', kind = '', name = ''] = REFERENCE.exec(entry) ?? [];
      return match === undefined ? entry : { group, kind, namespace, name };
    });
}
