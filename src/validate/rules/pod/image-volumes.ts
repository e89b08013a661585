import type { Release } from '../../../kube/index.ts';
import {
  child,
  isList,
  isMap,
  listOf,
  textOf,
  type Value,
  type ValueMap,
} from '../../../value/index.ts';
import { isSet, type Rule } from '../vocabulary/index.ts';

const isImage = (volume: Value): boolean => isSet(child(volume, 'image'));
const nameOf = (item: Value): string => textOf(child(item, 'name'));

/**
 * Gives a sparse array, so that the other items keep their indexes in messages. Rules skip the
 * gaps.
 */
function without(items: Value | undefined, isDropped: (item: Value) => boolean): Value[] {
  const kept: Value[] = [];
  listOf(items).forEach((item, index) => {
    if (!isDropped(item)) kept[index] = item;
  });
  return kept;
}

/** While their feature gate is off, the server drops image volumes and their mounts unchecked. */
export function dropImageVolumes(pod: ValueMap, release: Release): ValueMap {
  if (release.has('ImageVolume') || !listOf(pod.volumes).some(isImage)) return pod;
  const images = new Set(listOf(pod.volumes).filter(isImage).map(nameOf));
  const isOfImage = (mount: Value): boolean => images.has(nameOf(mount));
  const unmounted = (containers: Value = null): Value =>
    isList(containers)
      ? containers.map((one) =>
          isMap(one) ? { ...one, volumeMounts: without(one.volumeMounts, isOfImage) } : one,
        )
      : containers;
  return {
    ...pod,
    volumes: without(pod.volumes, isImage),
    containers: unmounted(pod.containers),
    initContainers: unmounted(pod.initContainers),
  };
}

export function withoutImageVolumes(podSpec: Rule): Rule {
  return (pod, at) => podSpec(isMap(pod) ? dropImageVolumes(pod, at.release) : pod, at);
}
