import type { Resource } from '../../krm/index.ts';
import { kindsOfCrd } from '../../kube/index.ts';
import { readinessOf } from '../../plan/index.ts';
import type { KubeClient } from '../api/client.ts';
import { ApiError } from '../api/errors.ts';

const PATIENCE_MS = 60_000;
const REFUSAL_DELAY_MS = 500;

/** Waits until the server serves the kinds of a CRD, which it does once that is established. */
export async function awaitDefinition(client: KubeClient, crd: Resource): Promise<void> {
  const isServed = (): boolean =>
    kindsOfCrd(crd.value).every((kind) => {
      const served = client.discovery.find(kind);
      return served?.plural === kind.plural && served.hasStatus === kind.hasStatus;
    });
  const start = Date.now();
  for (let delay = 10; !isServed(); delay = Math.min(1000, delay * 2)) {
    await client.transport.pause(delay);
    const { state, reason } = readinessOf((await client.get(crd)) ?? crd, client.transport.now);
    // Its conditions may still be those of the version that this run has replaced.
    const patience = state === 'failed' ? REFUSAL_DELAY_MS : PATIENCE_MS;
    if (Date.now() - start > patience) {
      const why = reason || 'the server does not list its kinds';
      throw new ApiError(422, 'NotEstablished', `it cannot be served: ${why}`);
    }
    if (state === 'ready' && !isServed()) await client.rediscover();
  }
}
