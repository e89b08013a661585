import { groupOf, type Resource } from '../krm/index.ts';
import type { KindInfo } from '../kube/index.ts';
import type { ObjectIndex } from './object-index.ts';

export const CRD = ['apiextensions.k8s.io', 'CustomResourceDefinition'] as const;

/** The CRD that defines a kind, if it is among the objects. */
export function crdOf(
  { apiVersion, plural }: KindInfo,
  objects: ObjectIndex,
): Resource | undefined {
  return objects.find(...CRD, `${plural}.${groupOf(apiVersion)}`);
}

/** Whether a kind's versions are known to differ in nothing but `apiVersion`. */
export function convertsTrivially(kind: KindInfo, objects: ObjectIndex): boolean {
  const crd = crdOf(kind, objects);
  return crd !== undefined && crd.text(['spec', 'conversion', 'strategy']) !== 'Webhook';
}
