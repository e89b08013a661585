import { refKey } from '../../kube/index.ts';
import { planTakeOver, type TakeOverOptions } from '../../plan/index.ts';
import { concurrently } from '../../value/index.ts';
import type { KubeClient, WriteOptions } from '../api/client.ts';
import type { ChangeListener } from '../change.ts';
import { Run } from '../write/run.ts';
import { sendStep } from '../write/send-step.ts';
import type { Survey } from '../survey/survey.ts';

/** Hands kubectl's fields of each target to `options.manager`. */
export async function takeOverAll(
  client: KubeClient,
  { targets, objects, refused }: Survey,
  options: TakeOverOptions & WriteOptions,
  onChange: ChangeListener,
): Promise<void> {
  const run = new Run(client, options, onChange);
  await concurrently(targets, client.concurrency, (target) => {
    const key = refKey(target.ref);
    return run.attempt({ ...target, live: objects.get(key) }, async (writer, results) => {
      if (refused.has(key)) throw refused.get(key);
      await writer.converge(async (live) => {
        if (live === undefined) return;
        const { step, results: said } = planTakeOver(target, live, options);
        results.splice(0, results.length, ...said);
        if (step !== undefined) await sendStep(writer, step);
      });
      if (writer.live === undefined) return { action: 'absent', results: [] };
      return writer.result === 'updated' ? { action: 'taken-over' } : undefined;
    });
  });
}
