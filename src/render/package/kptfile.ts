import { readStep, Settings, type Resource, type Step } from '../../krm/index.ts';
import { InputError } from '../../value/index.ts';
import { KPTFILE, type PackageFolder } from './find-files.ts';
import type { Workspace } from './workspace.ts';

/** A Kptfile's top-level fields. In `status` newer kpt records its last render, which we ignore. */
const FIELDS =
  'apiVersion kind metadata upstream upstreamLock info pipeline inventory status'.split(' ');

export interface Pipeline {
  readonly mutators: readonly Step[];
  readonly validators: readonly Step[];
}

/** How a package and its subpackages are rendered. Only an outermost package's settings count. */
export interface RenderSettings {
  /** Whether parents run before their subpackages. */
  readonly parentsFirst: boolean;
  /** Whether a failed render still writes what its earlier steps did. */
  readonly savesOnFailure: boolean;
}

export function readPipeline(workspace: Workspace, folder: PackageFolder): Pipeline {
  const pipeline = new Settings(kptfileOf(workspace, folder))
    .only(FIELDS)
    .at('pipeline')
    .only(['mutators', 'validators']);
  const steps = (key: string): Step[] =>
    pipeline
      .at(key)
      .list()
      .map((step) => readStep(step, 'kptfile'));
  return { mutators: steps('mutators'), validators: steps('validators') };
}

export function readRenderSettings(workspace: Workspace, folder: PackageFolder): RenderSettings {
  const kptfile = kptfileOf(workspace, folder);
  return {
    parentsFirst: kptfile.annotation('kpt.dev/bfs-rendering') === 'true',
    savesOnFailure: kptfile.annotation('kpt.dev/save-on-render-failure') === 'true',
  };
}

function kptfileOf(workspace: Workspace, { prefix }: PackageFolder): Resource {
  const [resource, extra] = workspace.files.get(prefix + KPTFILE)?.resources ?? [];
  if (resource?.apiVersion === 'kpt.dev/v1' && resource.kind === KPTFILE && !extra) return resource;
  const file = workspace.fileOf(prefix + KPTFILE);
  throw new InputError('expected one Kptfile of apiVersion kpt.dev/v1', { file, line: 1 });
}
