import { Resource } from '../../krm/index.ts';
import { refKey } from '../../kube/index.ts';
import {
  fingerprintOf,
  isSameCluster,
  PLANNED_RESULTS,
  type ApplyChoices,
  type ClusterIdentity,
  type ServerSidePlan,
} from '../../plan/index.ts';
import { InputError } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import type { ChangeSet } from '../change.ts';
import type { Package, PackageSurvey } from '../survey/survey-package.ts';

/** The plan that carries out what a dry run of this survey has shown. */
export async function planOf(
  client: KubeClient,
  { targets, pruneCandidates, objects, inventories }: PackageSurvey,
  { changes }: ChangeSet,
  choices: ApplyChoices,
): Promise<ServerSidePlan> {
  const actions = new Map(changes.map(({ target, action }) => [refKey(target), action]));
  const steps = [...targets, ...pruneCandidates].flatMap((subject) => {
    const key = refKey(subject.ref);
    const [live, result] = [
      objects.get(key),
      PLANNED_RESULTS.find((one) => one === actions.get(key)),
    ];
    if (result === undefined) return [];
    const manifest = 'desired' in subject ? subject.desired : undefined;
    return { target: subject.ref, result, fingerprint: live ? fingerprintOf(live) : '', manifest };
  });
  const cluster = await client.identity();
  return { cluster, choices, inventories: inventories.map(({ inventory }) => inventory), steps };
}

export function packageOf({ steps, inventories }: ServerSidePlan): Package {
  return {
    items: steps.flatMap(({ manifest }) => (manifest ? new Resource(manifest) : [])),
    inventories,
  };
}

/** Throws an `InputError` if a plan was made for another cluster. */
export async function checkCluster(client: KubeClient, planned: ClusterIdentity): Promise<void> {
  const here = await client.identity();
  if (!isSameCluster(planned, here)) {
    throw new InputError(
      `the plan is for another cluster: ${describe(planned)}, not ${describe(here)}`,
    );
  }
}

function describe({ server, uid }: ClusterIdentity): string {
  return uid === '' ? server : `${server} (uid ${uid})`;
}
