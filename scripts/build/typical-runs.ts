// The runs after which the build saves bytecode. Code that none of them reaches still works, but is
// compiled in each run that needs it.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { BUILTINS } from '../../functions/index.ts';
import { inlineConfig, readResources, writeResourceList } from '../../src/krm/index.ts';
import { folderInput } from '../../src/render/index.ts';

/** A CRD with patterns, defaults and CEL, and a resource of its kind. The examples have none. */
const CUSTOM_RESOURCE = 'testdata/custom-resources/gadgets.yaml';

/** A package as the public ones are. No example has steps from kpt's catalog, or a header comment. */
const CATALOG_KPTFILE = `# A licence header.

apiVersion: kpt.dev/v1
kind: Kptfile
metadata: {name: catalog}
pipeline:
  mutators:
    - image: gcr.io/kpt-fn/apply-setters:v0.2
      configPath: setters.yaml
    - image: gcr.io/kpt-fn/set-namespace:v0.4.1
      configMap: {namespace: moved}
    - image: gcr.io/kpt-fn/set-labels:v0.2
      configMap: {reviewed: "yes"}
      exclude: [{kind: Kptfile}]
    - image: gcr.io/kpt-fn/starlark:v0.5
      configMap:
        source: |
          load("krmfn.star", "krmfn")
          def note(item, words = []):
            name = item.get("metadata", {}).get("name")
            if not name or name.startswith("x") and len(words) > 1:
              fail("%s has no name" % item["kind"])
            elif "annotations" in item["metadata"] and name != None:
              words += [part.lower() for part in name.split("-") if part not in ("a", "b")]
            return "{}-".format(len(words) + 1) + ".".join(words[0:2])
          for item in ctx.resource_list["items"]:
            if krmfn.match_gvk(item, "v1", "Service") or item["kind"] == "Deployment":
              item["metadata"]["annotations"]["note"] = note(item, [str(True)])
`;
const SETTERS = `apiVersion: v1
kind: ConfigMap
metadata: {name: setters}
data: {pr: 7, image: "example.com/storefront:1.10"}
`;

export interface Run {
  readonly args: readonly string[];
  readonly input?: string;
  /** The exit code that it must end with. By default it may succeed or have findings. */
  readonly status?: number;
}

/** Fills the empty `folder` with the packages that the runs work on, and change. */
export async function typicalRuns(folder: string): Promise<Run[]> {
  const examples = join(folder, 'examples');
  const catalog = join(folder, 'catalog');
  cpSync('pipelines', examples, { recursive: true });
  cpSync('pipelines/preview-environments', catalog, { recursive: true });
  writeFileSync(join(catalog, 'Kptfile'), CATALOG_KPTFILE);
  writeFileSync(join(catalog, 'setters.yaml'), SETTERS);
  return [
    ...(await functionCalls()),
    { args: ['validate', 'pipelines/all-four', 'pipelines/ttl-sweeper', CUSTOM_RESOURCE] },
    { args: ['validate', CUSTOM_RESOURCE, 'pipelines/ttl-sweeper/cronjob.yaml', '--quiet'] },
    { args: ['eval', 'annotate-expiry', 'pipelines/all-four', '--diff', '--', 'ttl=7d'] },
    { args: ['render', examples, '--check'] },
    { args: ['render', examples, catalog], status: 0 },
    // This loads all that `live` needs, and is refused before it knows of any server.
    { args: ['live', 'plan', 'pipelines/all-four', '--kubeconfig', devNull], status: 2 },
  ];
}

/** Each function with its example, on the resources of all the example packages. */
async function functionCalls(): Promise<Run[]> {
  const custom = readResources(readFileSync(CUSTOM_RESOURCE, 'utf8'));
  const items = [...(await folderInput('pipelines')).resources, ...custom];
  return Promise.all(
    [...BUILTINS].map(async ([name, load]) => {
      const { example = {}, exampleFile } = await load();
      const config = exampleFile ? readResources(exampleFile)[0] : inlineConfig(example);
      return { args: ['fn', name], input: writeResourceList(items, config) };
    }),
  );
}
