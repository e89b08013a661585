// What the server says to a server-side apply over an earlier state.
import { error, info, type Resource, type Result } from '../../krm/index.ts';
import { SchemaCatalog, type KindSchema } from '../../kube/index.ts';
import type { Code } from '../codes.ts';
import { convertsTrivially, CRD } from '../crd-of-kind.ts';
import type { ObjectIndex } from '../object-index.ts';
import type { ObjectValidator } from '../object-validator.ts';
import { repeatedItems } from '../repeated-items.ts';
import { isLive, type Replacement, type Verdict } from '../update.ts';
import { checkBuiltInUpdate } from './built-in.ts';
import { customUpdate } from './custom.ts';

/** Helm, Argo CD and Flux replace an object with one of these marks, or leave it as it is. */
const NEVER_UPDATED = Object.entries({
  'helm.sh/hook': /./,
  'argocd.argoproj.io/hook': /./,
  'argocd.argoproj.io/sync-options': /\bForce=true/,
  'kustomize.toolkit.fluxcd.io/force': /^enabled$/i,
  'kustomize.toolkit.fluxcd.io/ssa': /^(IfNotPresent|Ignore)$/i,
  'kustomize.toolkit.fluxcd.io/reconcile': /^disabled$/i,
});

/** Only Flux reads labels as well as annotations. */
const isNeverUpdated = (resource: Resource): boolean =>
  NEVER_UPDATED.some(
    ([key, value]) =>
      value.test(resource.annotation(key) ?? '') ||
      (key.includes('fluxcd.io') && value.test(resource.label(key) ?? '')),
  );

/** A repeat that the previous state has too shows that the object is applied in another way. */
function checkRepeats(
  resource: Resource,
  { schema }: KindSchema,
  old: Resource | undefined,
): Result[] {
  const repeats = repeatedItems(resource.value, schema);
  if (repeats.length === 0 || repeatedItems(old?.value ?? null, schema).length > 0) return [];
  return repeats.map((field) => {
    const keys = schema.at(field.slice(0, -1))?.listMapKeys.join(' and ') || 'value';
    return error(
      'duplicate',
      `an earlier item has the same ${keys}, which server-side apply refuses`,
      resource,
      field,
    );
  });
}

export class Updates {
  readonly #validator: ObjectValidator;
  readonly #previous: ObjectIndex;
  readonly #current: ObjectIndex;
  /** The kinds as the previous state's own CRDs define them. */
  readonly #previousKinds: SchemaCatalog;

  constructor(validator: ObjectValidator, previous: ObjectIndex, current: ObjectIndex) {
    this.#validator = validator;
    this.#previous = previous;
    this.#current = current;
    const crds = previous.all(...CRD);
    this.#previousKinds = new SchemaCatalog({ documents: crds.map(({ value }) => value) });
  }

  async check(resource: Resource, kind: KindSchema): Promise<Verdict> {
    const namespace = kind.namespaced ? this.#current.namespaceOf(resource) : undefined;
    const old = this.#previous.find(resource.group, resource.kind, resource.name, namespace);
    const verdict =
      old === undefined || resource.name === '' || isNeverUpdated(resource)
        ? { results: await this.#validator.check(resource, kind) }
        : await this.#checkUpdate({ old, resource, kind });
    // A CRD's own schema refuses repeats, and an object with a generated name is never applied.
    if (kind.isCustom || resource.name === '') return verdict;
    return { ...verdict, results: [...verdict.results, ...checkRepeats(resource, kind, old)] };
  }

  async #checkUpdate(replacement: Replacement): Promise<Verdict> {
    const { old, resource, kind } = replacement;
    if (!kind.isCustom) {
      return checkBuiltInUpdate(
        replacement,
        this.#validator,
        (...ref) => this.#current.find(...ref) ?? this.#previous.find(...ref),
      );
    }
    if (old.apiVersion !== resource.apiVersion && !convertsTrivially(kind, this.#current)) {
      const message = `not compared with the object in ${old.apiVersion}, which may need a webhook to convert it`;
      const skip = info('skipped-update' satisfies Code, message, resource, ['apiVersion']);
      return { results: [...(await this.#validator.check(resource, kind)), skip] };
    }
    const earlier = isLive(old) ? undefined : this.#previousKinds.find(old.apiVersion, old.kind);
    const update = customUpdate(replacement, earlier?.schema);
    return { results: await this.#validator.check(resource, kind, update), update };
  }
}
