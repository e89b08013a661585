import { Resource } from '../../krm/index.ts';
import { applyMergePatch, checkDueAtOnce, refKey } from '../../kube/index.ts';
import { fingerprintOf, inStages, type ApplyPlan, type PlanStep } from '../../plan/index.ts';
import { concurrently, groupBy } from '../../value/index.ts';
import type { KubeClient } from '../api/client.ts';
import { readObjects } from '../api/read-objects.ts';
import { resourceFor, type ChangeListener } from '../change.ts';
import { StalePlan } from '../write/object-writer.ts';
import { Run } from '../write/run.ts';
import { sendStep } from '../write/send-step.ts';

/** Sends exactly the creates and patches that were reviewed. If the cluster has moved on, it stops. */
export async function applyPatchPlan(
  client: KubeClient,
  { manager, steps }: ApplyPlan,
  { dryRun }: { readonly dryRun?: boolean },
  onChange: ChangeListener,
): Promise<void> {
  // An earlier step may add the version that a later one needs.
  const refs = groupBy(
    steps.map(({ target }) => target),
    (ref) => client.discovery.find(ref) !== undefined,
  );
  const { objects, refused } = await readObjects(client, refs.get(true) ?? [], refs.get(false));
  const run = new Run(client, { manager, dryRun }, onChange);
  const jobs = steps.map((step) => {
    const key = refKey(step.target);
    return {
      step,
      ref: step.target,
      desired: step.create ?? step.patch,
      item: resourceFor(step.target),
      live: objects.get(key),
      refusal: refused.get(key),
    };
  });
  // Every step is checked before the first write, so that a stale plan writes nothing at all.
  for (const job of jobs) {
    if (job.refusal === undefined && !fits(job.step, job.live)) run.reportStale(job);
  }

  for (const stage of inStages(jobs).stages) {
    await concurrently(stage, client.concurrency, ({ step, refusal, ...job }) =>
      run.attempt(job, async (writer, results) => {
        if (refusal !== undefined && step.result !== 'created') throw refusal;
        await writer.converge(async (live) => {
          if (!fits(step, live)) throw new StalePlan();
          const written = step.patch && new Resource(applyMergePatch(live?.value, step.patch));
          const tooLate = live && written && checkDueAtOnce(live, written, client.transport.now);
          if (tooLate === undefined) await sendStep(writer, step);
          else results.push(tooLate);
        });
      }),
    );
  }
}

/** Whether the object is as the step expects it, apart from a status that the step does not write. */
function fits(
  { result, resourceVersion, fingerprint }: PlanStep,
  live: Resource | undefined,
): boolean {
  if (result === 'created' || live === undefined) return result === 'created' && live === undefined;
  return (
    result === 'unchanged' ||
    live.text(['metadata', 'resourceVersion']) === resourceVersion ||
    fingerprintOf(live) === fingerprint
  );
}
