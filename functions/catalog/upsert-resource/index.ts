import { posix } from 'node:path';
import { Resource, withoutHostAnnotations } from '../../../src/krm/index.ts';
import { equal, isMap, listOf, type Path } from '../../../src/value/index.ts';
import { badConfig, INVALID_CONFIG } from '../common/config.ts';
import { pathOf, withContent } from '../common/files.ts';
import { withCommentsOf } from '../common/scalars.ts';
import { defineReleases } from '../stand-in.ts';

const TARGET_PATH = 'config.kubernetes.io/target-path';
/** These make a resource the config of a function, under kustomize and early kpt. */
const FUNCTION_ANNOTATIONS = ['config.kubernetes.io/function', 'config.k8s.io/function'];

const EXAMPLE = `apiVersion: v1
kind: ServiceAccount
metadata:
  name: deployer
  namespace: staging
`;

export const upsertResource = defineReleases({
  releases: { 'v0.2.0': {} },
  define: () => ({
    name: 'upsert-resource',
    summary: 'Adds a resource, or replaces the one of the same group, kind, namespace and name.',
    description: `The config is the resource itself, or a List of them. The annotation \`${TARGET_PATH}\` names the file to put it in.`,
    exampleFile: EXAMPLE,
    options: {},
    codes: INVALID_CONFIG,
    run({ items, configResource: config, folder }) {
      if (config === undefined) throw badConfig('give the resource to upsert as the config');
      const paths =
        config.kind === 'List'
          ? listOf(config.value.items).map((_item, index) => ['items', index])
          : [[]];
      return {
        items: paths.reduce((current, path) => upsert(current, config, path, folder), items),
      };
    },
  }),
});

/** Upserts the resource at `path` in the config. */
function upsert(
  items: readonly Resource[],
  config: Resource,
  path: Path,
  folder: string,
): readonly Resource[] {
  const value = config.get(path);
  if (!isMap(value)) throw badConfig('each item of the List must be a resource', config, 'items');
  const given = new Resource(withoutHostAnnotations(value));
  const target = given.annotation(TARGET_PATH);
  const file = target ? posix.join(folder, target) : undefined;
  const wanted = [TARGET_PATH, ...FUNCTION_ANNOTATIONS].reduce(
    (resource, key) => resource.withAnnotation(key, undefined),
    given,
  );
  const isReplaced = (item: Resource): boolean =>
    item.group === wanted.group &&
    String(item) === String(wanted) &&
    (file === undefined || file === pathOf(item)) &&
    !FUNCTION_ANNOTATIONS.some((key) => item.annotation(key)) &&
    // A List that is in the package is read as its items, which are not there to be replaced.
    !(config.kind === 'List' && equal(item.origin.source?.document.value, config.value));

  const replaced = items.filter(isReplaced);
  if (replaced.length > 1 && replaced.includes(config)) {
    const advice = "list the config's file in .krmignore";
    throw badConfig(`the package holds this resource and the one it replaces; ${advice}`, config);
  }
  if (replaced.length === 0) {
    const added = new Resource(wanted.value, {
      location: file === undefined ? file : { path: file },
    });
    return [...items, withCommentsOf(config, path, added, [])];
  }
  return items.map((item) => {
    if (!replaced.includes(item)) return item;
    // A setter comment that stayed would put the old value back.
    const bare = item
      .lineComments()
      .reduce((edited, comment) => edited.withLineComment(comment.path, undefined), item);
    return withCommentsOf(config, path, withContent(bare, wanted.value), []);
  });
}
