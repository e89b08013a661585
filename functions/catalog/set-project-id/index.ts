import { option, type Resource } from '../../../src/krm/index.ts';
import { listOf, type Path } from '../../../src/value/index.ts';
import { badConfig, dataOf, INVALID_CONFIG } from '../common/config.ts';
import { GCR } from '../images.ts';
import { configOf, settersSteps } from '../common/setters.ts';
import { defineReleases, Failure } from '../stand-in.ts';

const SETTER = 'project-id';
const ANNOTATION = 'cnrm.cloud.google.com/project-id';
/** The `core` group configures Config Connector itself, and belongs to no project. */
const PROJECT_GROUP = /^(?!core\.)\w+\.cnrm\.cloud\.google\.com$/;

export const setProjectId = defineReleases({
  releases: {
    'v0.1.0': { image: `${GCR}apply-setters:v0.1` },
    'v0.2.0': { image: `${GCR}apply-setters:v0.2` },
  },
  define: ({ image }) => ({
    name: 'set-project-id',
    summary: 'Gives a Google Cloud project to the packages and resources that have none.',
    description:
      `It fills in an empty \`${SETTER}\` setter of each Kptfile's first apply-setters step, adding ` +
      `a step if there is none, and annotates Config Connector resources with \`${ANNOTATION}\`.`,
    example: { [SETTER]: 'my-project' },
    options: { 'project-id': option.text('Use this project ID.') },
    codes: {
      'no-setters': "There is no Kptfile, or its step's setters cannot be found.",
      ...INVALID_CONFIG,
    },
    run({ items, configResource }) {
      const project = dataOf(configResource)[SETTER];
      if (!project) throw badConfig(`give a ${SETTER}`, configResource);
      const kptfiles = items.filter(({ kind }) => kind === 'Kptfile');
      if (kptfiles.length === 0) {
        throw new Failure('no-setters', 'there is no Kptfile among the items');
      }

      const edits = new Map<Resource, Resource>();
      for (const kptfile of kptfiles) {
        const found = settersOf(kptfile, items);
        if (found === undefined) {
          const position = listOf(kptfile.get(['pipeline', 'mutators'])).length;
          const step = { image, configMap: { [SETTER]: project } };
          edits.set(kptfile, kptfile.with(['pipeline', 'mutators', position], step));
        } else if (!found.holder.text([...found.path, SETTER])) {
          edits.set(found.holder, found.holder.with([...found.path, SETTER], project));
        }
      }
      const annotated = (item: Resource): Resource =>
        PROJECT_GROUP.test(item.group) && item.annotation(ANNOTATION) === undefined
          ? item.withAnnotation(ANNOTATION, project)
          : item;
      return { items: items.map((item) => annotated(edits.get(item) ?? item)) };
    },
  }),
});

/** Where the setters of a Kptfile's first apply-setters step are. Undefined if it has no such step. */
function settersOf(
  kptfile: Resource,
  items: readonly Resource[],
): { holder: Resource; path: Path } | undefined {
  const [step] = settersSteps(kptfile);
  if (step === undefined) return undefined;
  if (step.inline) return { holder: kptfile, path: [...step.path, 'configMap'] };
  const holder = configOf(step, kptfile, items);
  if (holder !== undefined) return { holder, path: ['data'] };
  const message = 'this step has no configMap, and no configPath that is among the items';
  throw new Failure('no-setters', message, kptfile, step.path);
}
