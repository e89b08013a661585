// Where our run of a recorded case may depart from kpt's.

export interface Difference {
  /** The page that lists it, and words from its row there. */
  readonly listed: readonly [page: string, words: string];
  readonly cases: RegExp;
  /** As `differingFields` names them. */
  readonly fields: RegExp;
}

export const DIFFERENCES: readonly Difference[] = [
  {
    listed: ['docs/catalog.md', 'A CRD with no conversion webhook'],
    cases: /set-namespace/,
    fields: /\/spec\/conversion$/,
  },
  {
    listed: ['docs/catalog.md', 'An APIService with no `service`'],
    cases: /^probe--set-namespace/,
    fields: /\/spec\/service$/,
  },
  {
    listed: ['docs/catalog.md', 'A namespace such as `123`'],
    cases: /^probe--set-namespace.*--numeric/,
    fields: /^files\/Kptfile\/0\/metadata\/namespace$/,
  },
  {
    listed: ['docs/catalog.md', 'A label such as `yes`'],
    cases: /^probe--set-labels.v0.2.0--kinds/,
    fields: /\/flag$/,
  },
  {
    listed: ['docs/catalog.md', 'A kustomization with no `kind`'],
    cases: /^kpt--fn-render_krm-check-exclude-kustomize/,
    fields: /^files\/kustomization.yaml\/0\/spec$/,
  },
  {
    listed: ['docs/starlark.md', 'A value that the script leaves alone'],
    cases: /^probe--starlark/,
    fields: /^files\/resources.yaml\/\d\/spec\/(word|date)$/,
  },
  {
    listed: ['docs/starlark.md', 'The type of an unquoted date'],
    cases: /^probe--starlark.*--types/,
    fields: /\/spec\/types\/date$/,
  },
  {
    listed: ['docs/starlark.md', "kpt's private annotations"],
    cases: /^probe--starlark.*--types/,
    fields: /\/spec\/annotations(\/\d+)?$/,
  },
  {
    listed: ['docs/hosts.md', 'or to a nameless resource'],
    cases: /^kpt--fn-render_fnconfig-(cannot-refer-subpkgs|missing-name)/,
    fields: /^ok$/,
  },
  {
    listed: ['docs/hosts.md', 'YAML that is not a resource'],
    cases: /^kpt--fn-render_non-krm-resource/,
    fields: /^ok$/,
  },
];

/** The cases that ask for something that only the real function has. */
export const NEED_A_CONTAINER: readonly RegExp[] = [/starlark_openapi/];
