import { hasErrors, type Resource } from '../../krm/index.ts';
import {
  applyPackage,
  applyPatchPlan,
  checkCluster,
  choicesOf,
  packageFor,
  packageOf,
  surveyPackage,
  type KubeClient,
  type Package,
  type PackageOptions,
} from '../../live/index.ts';
import {
  decodePlan,
  decodeServerSidePlan,
  isPlan,
  isServerSidePlan,
  type ApplyChoices,
} from '../../plan/index.ts';
import { InputError } from '../../value/index.ts';
import { isStream, readInput, type InputFlags } from './input.ts';
import { withCluster, type ClusterFlags, type LiveLog } from './live-session.ts';

export interface ApplyFlags extends ClusterFlags, InputFlags, Partial<ApplyChoices> {
  readonly dryRun?: boolean;
  readonly wait?: boolean;
  readonly timeout?: number;
}

/** The flags that a saved plan has fixed. */
const PLANNED_FLAGS = [
  'namespace',
  'manager',
  'status',
  'prune',
  'inventoryPolicy',
  'includeKinds',
  'ignoreKinds',
] as const;

export async function runApply(path: string, flags: ApplyFlags): Promise<void> {
  const items = await readInput(path, flags);
  if (items === undefined) return;
  // A function's output has the manifests too, beside the plan that it made of them.
  const [plan, another] = isStream(path) && !flags.destroy ? items.filter(isPlan) : [];
  if (another !== undefined) {
    throw new InputError('there is more than one ApplyPlan', another.placeOf());
  }
  if (plan !== undefined) return runSavedPlan(plan, flags);
  const choices = choicesOf(flags);
  const given = packageFor(items, choices);
  await withCluster(flags, (client, log) =>
    applyAndLog(client, given, { ...flags, ...choices }, log),
  );
}

async function runSavedPlan(document: Resource, flags: ApplyFlags): Promise<void> {
  const fixed = PLANNED_FLAGS.find((name) => flags[name] !== undefined);
  if (fixed !== undefined || flags.adopt === false) {
    const flag = fixed?.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`) ?? 'no-adopt';
    throw new InputError(`a saved plan has its own --${flag}; give that to "live plan"`);
  }
  if (isServerSidePlan(document)) {
    const plan = decodeServerSidePlan(document);
    return withCluster(flags, async (client, log) => {
      await checkCluster(client, plan.cluster);
      await applyAndLog(client, packageOf(plan), { ...flags, ...plan.choices, plan }, log);
    });
  }
  if (flags.wait) {
    throw new InputError('--wait needs manifests, or a plan that "live plan" has saved');
  }
  const plan = decodePlan(document);
  await withCluster(flags, async (client, log) => {
    await checkCluster(client, plan.cluster);
    await log.changes({ dryRun: flags.dryRun, total: plan.steps.length }, (onChange) =>
      applyPatchPlan(client, plan, flags, onChange),
    );
  });
}

async function applyAndLog(
  client: KubeClient,
  given: Package,
  options: PackageOptions & Pick<ClusterFlags, 'namespace'>,
  log: LiveLog,
): Promise<void> {
  const survey = await surveyPackage(client, given, options);
  if (hasErrors(survey.results)) return log.results(survey.results);
  const total = survey.targets.length + survey.pruneCandidates.length;
  await log.changes({ total, dryRun: options.dryRun }, async (onChange) => {
    const onProgress = (status: string): void => log.status(status);
    log.results((await applyPackage(client, survey, { ...options, onChange, onProgress })).results);
  });
}
