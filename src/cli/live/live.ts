import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { error, hasErrors } from '../../krm/index.ts';
import {
  readClusterSchemas,
  refusalsOf,
  surveyManifests,
  takeOverAll,
  takeSnapshot,
  type KubeClient,
  type Survey,
} from '../../live/index.ts';
import { DEFAULT_MANAGER, encodeSnapshot } from '../../plan/index.ts';
import { count } from '../../report/index.ts';
import { emitDocument } from '../../yaml/index.ts';
import { readInput, type InputFlags } from './input.ts';
import { withCluster, type ClusterFlags, type LiveLog } from './live-session.ts';

interface SurveyFlags extends ClusterFlags, InputFlags {
  readonly manager?: string;
}

interface TakeOverFlags extends SurveyFlags {
  readonly from?: readonly string[];
  readonly keep?: readonly string[];
  readonly acrossVersions?: boolean;
  readonly dryRun?: boolean;
}

export async function runSnapshot(
  path: string,
  flags: SurveyFlags & { readonly showSecrets?: boolean },
): Promise<void> {
  const { manager, showSecrets = false } = flags;
  await withSurvey(path, flags, async (client, survey, log) => {
    log.results(refusalsOf(survey));
    if (log.hasErrors) return;
    const snapshot = await takeSnapshot(client, survey, { secretValues: showSecrets });
    log.data(emitDocument({ ...encodeSnapshot(snapshot), ...(manager && { spec: { manager } }) }));
  });
}

export async function runTakeOver(path: string, flags: TakeOverFlags): Promise<void> {
  const { manager = DEFAULT_MANAGER, from = [], keep = [], acrossVersions = false, dryRun } = flags;
  await withSurvey(path, flags, (client, survey, log) =>
    log.changes({ total: survey.targets.length, dryRun, resultsAreData: dryRun }, (onChange) =>
      takeOverAll(client, survey, { manager, from, keep, acrossVersions, dryRun }, onChange),
    ),
  );
}

export async function runSchemas(directory: string, flags: ClusterFlags): Promise<void> {
  const { save } = await import('./save.ts');
  await withCluster(flags, async (client, log) => {
    await mkdir(directory, { recursive: true });
    let saved = 0;
    const refusals = await readClusterSchemas(client, (name, text) => {
      save(join(directory, name), text, { fsync: false });
      log.status(count(++saved, 'document'));
    });
    log.results(refusals.map((reason) => error('refused', reason)));
    log.note(`saved ${count(saved, 'OpenAPI document')} in ${directory}`);
  });
}

/** Reads the manifests and their objects. A fault in the manifests ends it before the command. */
async function withSurvey(
  path: string,
  flags: SurveyFlags,
  command: (client: KubeClient, survey: Survey, log: LiveLog) => Promise<void>,
): Promise<void> {
  const items = await readInput(path, flags);
  if (items === undefined) return;
  await withCluster(flags, async (client, log) => {
    const survey = await surveyManifests(client, items, flags);
    log.results(survey.results);
    if (!hasErrors(survey.results)) await command(client, survey, log);
  });
}
