import { error, formatRef, hasErrors, type Resource, type Result } from '../../krm/index.ts';
import { isCrd, refKey } from '../../kube/index.ts';
import {
  planApply,
  withSubstitutions,
  type ApplySettings,
  type Needs,
  type Substituted,
  type Target,
} from '../../plan/index.ts';
import { Redactor } from '../../report/index.ts';
import type { ValueMap } from '../../value/index.ts';
import { ApiError } from '../api/errors.ts';
import type { Change } from '../change.ts';
import { fieldChanges } from './field-changes.ts';
import type { ObjectWriter } from '../write/object-writer.ts';
import type { Run } from '../write/run.ts';
import { sendApply } from '../write/send-apply.ts';
import type { Survey } from '../survey/survey.ts';

export interface TargetContext {
  readonly run: Run;
  readonly survey: Survey;
  readonly settings: ApplySettings;
  /** By `refKey`, the objects as this run has last seen or written them. */
  readonly objects: Map<string, Resource>;
  /** The keys of the objects from which `apply-time-mutation` copies a value. */
  readonly sources: ReadonlySet<string>;
  /** Whether each change lists its fields. */
  readonly diff: boolean;
}

/** Applies one manifest on the server side, if the object does not provably match it already. */
export function applyTarget(
  target: Target,
  needs: Needs | undefined,
  context: TargetContext,
): Promise<Change | undefined> {
  const { run, survey, settings, objects, sources } = context;
  const { ref, item } = target;
  const key = refKey(ref);
  return run.attempt({ ref, item, live: survey.objects.get(key) }, async (writer, results) => {
    if (survey.refused.has(key)) throw survey.refused.get(key);
    const { desired, secretPaths, fault } = withSubstitutions(target, needs, objects);
    if (fault !== undefined) return unsubstituted(fault, item, writer, results, run);
    const quotable = needs === undefined ? [] : sourceObjects(context);

    const { hasStatus = false } =
      run.client.discovery.find(ref) ?? survey.catalog.find(ref.apiVersion, ref.kind) ?? {};
    const needsAnswer = isCrd(desired) || sources.has(key);
    let before: Resource | undefined;
    let sent: ValueMap = {};
    try {
      await writer.converge(async (live) => {
        const { plan, results: said } = planApply(
          { ref, item, desired },
          live,
          hasStatus,
          settings,
        );
        const more =
          plan === undefined ? [] : await sendApply(writer, plan, { subject: item, needsAnswer });
        results.push(...said, ...more);
        before = live;
        sent = { ...plan?.statusManifest, ...plan?.manifest };
      });
    } catch (problem) {
      // A refusal may quote a Secret that is inside this object, or a value taken from one.
      if (problem instanceof ApiError) {
        problem.message = new Redactor([desired, ...quotable]).text(problem.message);
      }
      throw problem;
    }
    if (writer.live === undefined || hasErrors(results)) return undefined;
    objects.set(key, writer.live);
    if (!context.diff || writer.result === 'unchanged') return undefined;
    // Of a new object, the manifest says more than the server's answer with all its defaults.
    const after = before === undefined ? sent : writer.live.value;
    return {
      fields: fieldChanges(before?.value, after, {
        status: settings.status,
        secretPaths,
        secretsFrom: quotable,
      }),
    };
  });
}

/** The objects from which values are taken, as they were before this run and as they are now. */
function sourceObjects({ sources, survey, objects }: TargetContext): ValueMap[] {
  const versions = [...sources].flatMap((key) => [survey.objects.get(key), objects.get(key)]);
  return versions.filter((one) => one !== undefined).map(({ value }) => value);
}

/** A missing value is an error, except in a dry run, where a source that changes has no new status yet. */
function unsubstituted(
  { from, reason }: NonNullable<Substituted['fault']>,
  item: Resource,
  { live, options }: ObjectWriter,
  results: Result[],
  { changes }: Run,
): Partial<Change> | undefined {
  const isChanging = changes.some(
    ({ target, action }) => target === from.ref && action !== 'unchanged',
  );
  if (!options.dryRun || !isChanging) {
    return void results.push(error('mutation-failed', reason, item));
  }
  const detail = `not checked by the server: it takes a value that ${formatRef(from.ref)} does not have yet`;
  return { action: live === undefined ? 'created' : 'updated', detail };
}
