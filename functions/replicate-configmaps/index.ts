import {
  defineFunction,
  hasErrors,
  summarise,
  type FunctionInput,
  type FunctionOutput,
  type Resource,
} from '../../src/krm/index.ts';
import { Evidence } from './evidence.ts';
import { Folders } from './folders.ts';
import { options, type Config } from './options.ts';
import { Outside } from './outside.ts';
import { MAX_COPIES, MAX_MEBIBYTES, plan, type CopyPlan } from './plan.ts';
import { Reconciler } from './reconcile.ts';
import type { Replication } from './request.ts';

export const replicateConfigMaps = defineFunction({
  name: 'replicate-configmaps',
  summary: 'Copies ConfigMaps to other namespaces, and keeps the copies up to date.',
  description: `\
A pod can use only the ConfigMaps of its own namespace. This function lets you keep one original, and
adds a copy to the package for each namespace that needs it.

To **push** copies, annotate the original. For example, \`preapply.dev/replicate-to: dev, team-*\` puts
a copy of the same name in \`dev\` and in each Namespace whose name begins with \`team-\`.

| Annotation | What it does |
|---|---|
| \`preapply.dev/replicate-to\` | Lists namespace names or globs, separated by commas. |
| \`preapply.dev/replicate-to-matching\` | Selects Namespaces by label, as in \`tier in (gold,silver)\`. |
| \`preapply.dev/replicate-except\` | Leaves out the namespaces with these names or globs. |
| \`preapply.dev/replicate-as\` | Gives the copies another name. |
| \`preapply.dev/replicate-keys\` | Copies only the keys with these names or globs, also to pulled copies. |

A glob or a selector finds only the Namespaces that are in the input. A plain name needs no Namespace
resource.

To **pull** copies, put one of Knative's ConfigMapPropagations (\`configs.internal.knative.dev/v1alpha1\`)
in the namespace that needs them. It gets each ConfigMap of \`spec.originalNamespace\` that matches
\`spec.selector\` and has the label \`knative.dev/config-propagation: original\`, under the name
\`<its name>-<original's name>\`. Unlike Knative, this function also takes \`matchExpressions\` and copies
\`binaryData\`.

A copy has the label \`knative.dev/config-propagation: copy\`, and the annotation
\`preapply.dev/replicated-by\` names what asked for it. Each run updates the copy, or removes it once
nothing asks for it. To take a copy over, remove that label: it keeps its content and loses only that
annotation. Put the label back to have it updated again. The function never overwrites or removes a
resource without the label, or a copy that you have renamed or duplicated.

A copy is removed only when the run can tell that nothing asks for it. If selectors hide its original
or its Namespace, or those may be outside the folder that is being rendered, the copy stays with a
warning. \`preapply\` also looks at the rest of the enclosing package, so a run on the original's folder
does not make a copy that the package already has. You may move a copy's file, and the next run
records the new folder in \`preapply.dev/replica-folder\`.

Labels and annotations are copied only if \`copyLabels\` or \`copyAnnotations\` asks for them. Those by
which kpt, Argo CD, Flux, Helm or a replicating controller track an object are never copied, and a TTL
is copied only if you name it without a glob. \`immutable\` and owner references are not copied. One run
makes at most ${MAX_COPIES} copies, with ${MAX_MEBIBYTES} MiB of data in all.`,
  example: { excludeNamespaces: 'kube-*', copyLabels: 'app.kubernetes.io/part-of' },
  options,
  codes: {
    'invalid-propagation': 'A ConfigMapPropagation lacks a namespace or has a bad spec.',
    'invalid-annotation': 'A `preapply.dev/replicate-*` annotation is misspelt or has a bad value.',
    'invalid-original':
      'The data is not a map, or the original is encrypted or would be of no use as a copy.',
    'invalid-metadata': "A copy's annotations are not a map.",
    'invalid-name': "A copy's name is one that the API server would refuse.",
    conflict: 'Two originals ask for the same copy.',
    'too-many-copies': 'The copies would pass the limit on their number or size.',
    'nothing-selected': 'A ConfigMapPropagation finds no original, or an original no namespace.',
    'no-keys': 'The key filters leave nothing to copy.',
    'not-copied': 'A push annotation is on a copy, or on a Secret without `secrets=true`.',
    'not-local-config': 'A ConfigMapPropagation would be applied to a cluster that lacks its CRD.',
    'name-taken': "Another resource already has the copy's name, and is left alone.",
    moved: 'A later step or an edit put a copy into another namespace, where it is kept current.',
    renamed: 'A copy was renamed or duplicated, and is no longer updated or removed.',
    created: 'A copy was made.',
    updated: 'A copy was brought up to date.',
    abandoned: 'A copy has lost its label, and no longer follows the original.',
    pruned: 'A copy that nothing asks for was removed.',
    'not-pruned': 'A copy stays, because this run cannot see all that may ask for it.',
    'copy-outside':
      'A run on the whole package made the copy in another folder. This is a warning if the copy is out of date.',
    stale: 'A copy that nothing asks for was kept, because of `prune=false`.',
  },
  run: replicate,
});

async function replicate(input: FunctionInput<Config>): Promise<FunctionOutput> {
  const { items, unselected, config } = input;
  const replication: Replication = { config, results: [], notes: [] };
  const planned = plan(items, replication);
  const all = [...items, ...unselected];
  const folders = new Folders(all, input);
  const outside = await Outside.read(planned, input);
  const evidence = new Evidence(all, input, folders, outside, (wider) => silentPlan(wider, config));
  const reconciled = hasErrors(replication.results)
    ? items
    : new Reconciler(planned, replication, evidence, folders).reconcile(items, input);
  return { items: reconciled, results: replication.results.concat(summarise(replication.notes)) };
}

/** A plan for items whose problems are not this run's to report. Undefined if they have errors. */
function silentPlan(items: readonly Resource[], config: Config): CopyPlan | undefined {
  const replication: Replication = { config, results: [], notes: [] };
  const planned = plan(items, replication);
  return hasErrors(replication.results) ? undefined : planned;
}
