// Annotations of a pod that the server reads.
import {
  APPARMOR_PREFIX,
  MIRROR_POD,
  must,
  POD_SECCOMP,
  SECCOMP_PREFIX,
} from '../../../kube/index.ts';
import { child, isMap, mapOf, textOf, type Value, type ValueMap } from '../../../value/index.ts';
import {
  all,
  checkNoBackstep,
  forbidden,
  isFilled,
  show,
  text,
  type Cursor,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';
import { containersOf } from './security.ts';

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const LOCALHOST = 'localhost/';

const PROFILE_FORMS = 'be runtime/default, unconfined or localhost/PROFILE';
const appArmorName = text(must(PROFILE_FORMS, /^($|runtime\/default$|unconfined$|localhost\/)/));
const seccompName = text(
  must(PROFILE_FORMS, /^((runtime|docker)\/default$|unconfined$|localhost\/(?!\/))/),
  checkNoBackstep,
);
const deletionCost = text(
  must(
    'be a 32-bit integer',
    (cost) => /^(0|-\d+|[1-9]\d*)$/.test(cost) && Number(cost) === (Number(cost) | 0),
  ),
);

/** The profile that an annotation names, as the field that replaced it would hold it. */
export function profileNamed(name: string): ValueMap | undefined {
  if (name === 'unconfined') return { type: 'Unconfined' };
  if (name === 'runtime/default' || name === 'docker/default') return { type: 'RuntimeDefault' };
  if (!name.startsWith(LOCALHOST)) return undefined;
  return { type: 'Localhost', localhostProfile: name.slice(LOCALHOST.length) };
}

/** An annotation and its field must name the same profile. */
function checkAgrees(name: Value, profile: Value | undefined, at: Cursor): void {
  const { type, localhostProfile } = mapOf(profile);
  const named = profileNamed(textOf(name));
  const isSameFile = type !== 'Localhost' || named?.localhostProfile === textOf(localhostProfile);
  if (!isFilled(type) || (named?.type === type && isSameFile)) return;
  const shown = show(type === 'Localhost' ? LOCALHOST + textOf(localhostProfile) : type);
  at.fail(
    'forbidden',
    `${show(name)} must match the profile in securityContext, which is ${shown}`,
  );
}

function annotationRule(key: string, pod: ValueMap): Rule | undefined {
  const profileOf = (owner: ValueMap | undefined, field: string) =>
    child(owner?.securityContext, field) ?? undefined;
  const containerAfter = (prefix: string) =>
    containersOf(pod).find(({ name }) => name === key.slice(prefix.length));
  if (key === DELETION_COST) return deletionCost;
  if (key === MIRROR_POD && !isFilled(pod.nodeName)) return forbidden('without spec.nodeName');
  if (key === POD_SECCOMP || key.startsWith(SECCOMP_PREFIX)) {
    const owner = key === POD_SECCOMP ? pod : containerAfter(SECCOMP_PREFIX);
    return all(seccompName, (name, at) =>
      checkAgrees(name, profileOf(owner, 'seccompProfile'), at),
    );
  }
  if (!key.startsWith(APPARMOR_PREFIX)) return undefined;
  return all(appArmorName, (name, at) => {
    const owner = containerAfter(APPARMOR_PREFIX);
    if (owner === undefined) {
      return at.fail(
        'not-found',
        `the pod has no container named ${show(key.slice(APPARMOR_PREFIX.length))}`,
      );
    }
    // In a Pod, the annotation becomes the container's own profile, and so overrides the pod's.
    const inherited = at.resource.kind === 'Pod' ? undefined : profileOf(pod, 'appArmorProfile');
    checkAgrees(name, profileOf(owner, 'appArmorProfile') ?? inherited, at);
  });
}

/** For a Pod or a pod template. */
export const podAnnotations: Relation = ({ metadata, spec }, at) => {
  const given = child(metadata, 'annotations');
  if (!isMap(given)) return;
  for (const key in given) {
    const rule = annotationRule(key, mapOf(spec));
    if (rule !== undefined) at.below(['metadata', 'annotations', key], given[key] ?? '', rule);
  }
};
