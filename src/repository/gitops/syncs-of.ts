import type { Resource } from '../../krm/index.ts';
import { syncsOfApplication } from './argo.ts';
import { syncsOfHelmRelease, syncsOfKustomization } from './flux.ts';
import { isApplication, isFluxKustomization, isHelmRelease, type Sync } from './sync.ts';

export function syncsOf(resource: Resource): Sync[] {
  if (isFluxKustomization(resource)) return syncsOfKustomization(resource);
  if (isHelmRelease(resource)) return syncsOfHelmRelease(resource);
  return isApplication(resource) ? syncsOfApplication(resource) : [];
}
