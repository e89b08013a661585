import type { Resource } from '../krm/resource.ts';
import { listAt, textAt } from '../kube/json.ts';
import { kindsOfCrd } from '../kube/schemas/crd.ts';
import type { KubeClient } from './client.ts';
import { ApiError } from './errors.ts';

const PATIENCE_MS = 60_000;

/** Waits until the server serves the kinds of a CRD, which it does once that is established. */
export async function awaitDefinition(client: KubeClient, crd: Resource): Promise<void> {
  const isServed = (): boolean =>
    kindsOfCrd(crd.value).every((kind) => {
      const served = client.discovery.find(kind);
      return served?.plural === kind.plural && served.hasStatus === kind.hasStatus;
    });
  const deadline = Date.now() + PATIENCE_MS;
  for (let delay = 10; !isServed(); delay = Math.min(1000, delay * 2)) {
    if (Date.now() > deadline) {
      throw new ApiError(
        504,
        'NotEstablished',
        `it was not established in ${PATIENCE_MS / 1000} s`,
      );
    }
    await client.transport.pause(delay);
    const refusal = listAt((await client.get(crd))?.value, 'status', 'conditions').find(
      (condition) =>
        textAt(condition, 'type') === 'NamesAccepted' && textAt(condition, 'status') === 'False',
    );
    if (refusal !== undefined) {
      throw new ApiError(
        422,
        'NotEstablished',
        `it cannot be served: ${textAt(refusal, 'message')}`,
      );
    }
    if (!isServed()) await client.rediscover();
  }
}
