import { defineFunction } from '../../src/krm/index.ts';
import { mark, strip } from './modes.ts';
import { options } from './options.ts';
export { latestRevisions, type LatestRevisionsOptions } from './latest-revisions.ts';

export const markLatestRevision = defineFunction({
  name: 'mark-latest-revision',
  summary: 'Labels the latest published Porch PackageRevision of each package.',
  description: `\
Porch keeps each version of a kpt package as a PackageRevision. Given a list of those, this function
labels the latest one of each package, so that other tools can select it by label.

Revisions belong to one package if they have the same namespace, \`spec.repository\` and
\`spec.packageName\`. The latest is the one with the highest number among those that are Published or
DeletionProposed. Existing labels, times and the order of the input play no part. A draft or a branch
(\`-1\`, \`main\`) is never the latest, and a tie for the highest number is an error.

For example, of the published \`v1alpha1\` revisions 9 and 10, revision 10 gets
\`kpt.dev/latest-revision: "true"\` and revision 9 loses it. The fields depend on the API version:

| API version | Revision | Label on the latest | On the rest |
|---|---|---|---|
| \`v1alpha1\` | \`spec.revision\`: \`3\`, or \`v3\` in Go's semver order | \`kpt.dev/latest-revision: "true"\` | none |
| \`v1alpha2\` | \`status.revision\` | \`porch.kpt.dev/latest-revision: "true"\` | \`"false"\` |

\`mode=keep-latest\` also removes the older published revisions. It keeps drafts, proposals, revisions
that cannot be ranked, and every revision of a package that has no latest one.

The output is for reading, not for applying: from v1.5.4 on, Porch refuses a value that a client gives
to its label. To send the objects back, choose a \`label\` of your own or use \`mode=strip\`.`,
  example: { mode: 'keep-latest' },
  options,
  codes: {
    tie: 'Several revisions of a package share the highest number.',
    'missing-package': 'A revision lacks `spec.repository` or `spec.packageName`.',
    'invalid-revision': 'A revision is neither text nor a whole number from -1 up.',
    'invalid-metadata': 'The labels to be edited are not a map.',
    'wrong-label': '`mode=check` found a label that `mode=mark` would change.',
    'duplicate-revision': 'Several revisions share a number that is not the highest.',
    unranked: 'A published revision has no number, or a version that cannot be ordered.',
    'quoted-revision': 'A number is written as a string.',
    'unknown-lifecycle': "A lifecycle is not one of Porch's, so the revision cannot be the latest.",
    'unknown-version': 'A PackageRevision of an unknown API version was not ranked.',
    latest: "This names a package's latest revision.",
    'no-latest': 'A package has no revision that could be the latest.',
    'tag-passed-over':
      'A tag such as `v2.0.0` has the revision -1 in Porch, so it cannot be the latest.',
    removed: '`mode=keep-latest` removed a revision.',
    stripped: 'This counts the labels that `mode=strip` took off.',
  },
  run: ({ items, config }) => (config.mode === 'strip' ? strip : mark)(items, config),
});
