import { toKrmResult } from '../../krm/index.ts';
import { encodeRef, refKey } from '../../kube/index.ts';
import {
  applyPackage,
  choicesOf,
  packageFor,
  planOf,
  surveyPackage,
  type Change,
  type ChangeSet,
  type PackageSurvey,
} from '../../live/index.ts';
import { countResults, encodeServerSidePlan } from '../../plan/index.ts';
import { paintFor } from '../../report/index.ts';
import { toJson, type Value } from '../../value/index.ts';
import { emitDocument } from '../../yaml/index.ts';
import { readInput } from './input.ts';
import type { ApplyFlags } from './live-apply.ts';
import { withCluster } from './live-session.ts';
import { describeChanges } from './plan-text.ts';

const OWNER_ONLY = 0o600;

export interface PlanFlags extends ApplyFlags {
  readonly output?: string;
  readonly format: 'text' | 'json';
  readonly verbose?: boolean;
  readonly exitCode?: boolean;
}

/** Prints what an apply would do. A plan with an error is shown, but never saved. */
export async function runPlan(path: string, flags: PlanFlags): Promise<void> {
  const items = await readInput(path, flags);
  if (items === undefined) return;
  const choices = choicesOf(flags);
  const given = packageFor(items, choices);
  await withCluster(flags, async (client, log) => {
    const survey = await surveyPackage(client, given, { ...choices, namespace: flags.namespace });
    let checked = 0;
    const onChange = (): void =>
      log.status(`${++checked} of ${survey.targets.length} objects checked`);
    const changeSet = await applyPackage(client, survey, {
      ...choices,
      dryRun: true,
      diff: true,
      mayPredict: true,
      onChange,
    });
    const changes = inOrderOf(survey, changeSet.changes);

    log.results([...changes.flatMap(({ results }) => results), ...changeSet.results]);
    if (flags.format === 'json') log.data(`${toJson(asJson({ ...changeSet, changes }))}\n`);
    else if (changes.length > 0 || changeSet.passed) {
      log.data(describeChanges(changes, paintFor('stdout'), flags.verbose));
      const actions = changes.map(({ action }) => action);
      log.data(`${countResults(actions, ['created', 'updated', 'unchanged'])}\n`);
    }
    log.hasFindings = flags.exitCode === true && changes.some(isWrite);

    if (flags.output === undefined) return;
    if (!changeSet.passed) return log.note(`${flags.output} was not written`);
    const plan = encodeServerSidePlan(await planOf(client, survey, changeSet, choices));
    const { save } = await import('./save.ts');
    save(flags.output, emitDocument(plan), { mode: OWNER_ONLY });
  });
}

function isWrite({ action }: Change): boolean {
  return action !== 'unchanged' && action !== 'kept' && action !== 'gone';
}

/** Changes come as the server answers. A plan reads the same every time, in the manifests' order. */
function inOrderOf(
  { targets, pruneCandidates }: PackageSurvey,
  changes: readonly Change[],
): Change[] {
  const positions = new Map(
    [...targets, ...pruneCandidates].map(({ ref }, index) => [refKey(ref), index]),
  );
  const placed = changes.map((change) => ({
    change,
    at: positions.get(refKey(change.target)) ?? positions.size,
  }));
  return placed.sort((a, b) => a.at - b.at).map(({ change }) => change);
}

function asJson({ changes, results, passed }: ChangeSet): Value {
  const summary: Record<string, number> = {};
  for (const { action } of changes) summary[action] = (summary[action] ?? 0) + 1;
  return {
    passed,
    summary,
    changes: changes.map(({ target, action, detail, fields }) => ({
      target: encodeRef(target),
      action,
      ...(detail !== undefined && { detail }),
      ...(fields && {
        fields: fields.map(({ path, before, after }) => ({
          path,
          ...(before !== undefined && { before }),
          ...(after !== undefined && { after }),
        })),
      }),
    })),
    results: [...changes.flatMap((change) => change.results), ...results].map(toKrmResult),
  };
}
