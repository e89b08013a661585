import type { Resource, Result } from '../krm/index.ts';
import { isCrd, type KindSchema, type Release, type SchemaCatalog } from '../kube/index.ts';
import type { CustomValidator } from './custom/validator.ts';
import { decode } from './decode.ts';
import { Findings } from './findings.ts';
import { isShippedSchema, optInKind, skippingTheUnknown } from './releases.ts';
import { loadRule } from './rules/index.ts';
import { Cursor, type Rule } from './rules/vocabulary/index.ts';
import { checkTypeMeta } from './unknown-kinds/type-meta.ts';
import { explainUnknownKind } from './unknown-kinds/explain.ts';
import type { Update } from './update.ts';

/** The rule of each kind that has been met. The builds of a repository share their kinds. */
const rules = new WeakMap<object, Rule>();
const UNKNOWN_KIND = {};

/** Judges one object by itself: its kind, the types of its fields, and its kind's rules. */
export class ObjectValidator {
  readonly catalog: SchemaCatalog;
  readonly release: Release;
  #custom: Promise<CustomValidator> | undefined;

  constructor(catalog: SchemaCatalog, release: Release) {
    this.catalog = catalog;
    this.release = release;
  }

  /** Undefined if the cluster does not serve the resource's kind, or no schema for it was given. */
  kindOf(resource: Resource): KindSchema | undefined {
    const found = this.#lookUp(resource);
    return typeof found === 'string' ? undefined : found;
  }

  /** With `update`, the rules that hold only on creation give way to those of a CRD for updates. */
  async check(
    resource: Resource,
    kind: KindSchema | undefined,
    update?: Update,
  ): Promise<readonly Result[]> {
    const { release } = this;
    const findings = new Findings(resource);
    if (kind === undefined) this.#checkUnknownKind(findings);
    else if (kind.isCustom) {
      await (await this.#customValidator()).checkResource(findings, kind, update);
    } else {
      decode(findings, resource.value, kind.schema);
      if (resource.kind === 'CustomResourceDefinition' && isCrd(resource.value)) {
        const context = { release, kind, customValidator: () => this.#customValidator() };
        await (await import('./crd/index.ts')).checkCrd(findings, context);
      }
    }
    let rule = rules.get(kind ?? UNKNOWN_KIND);
    if (rule === undefined) rules.set(kind ?? UNKNOWN_KIND, (rule = await loadRule(kind)));
    rule(resource.value, new Cursor(resource, release, update !== undefined, findings.results));
    const isOutdated =
      release.requestedMinor > release.minor &&
      (kind === undefined || isShippedSchema(kind.schema));
    return isOutdated ? skippingTheUnknown(findings.distinct()) : findings.distinct();
  }

  /** The kind, or why the cluster's switches leave it out, or else undefined. */
  #lookUp(resource: Resource): KindSchema | string | undefined {
    // The server reads "/v1" as the empty group and its version.
    const apiVersion = resource.apiVersion === '/v1' ? 'v1' : resource.apiVersion;
    const kind = this.catalog.find(apiVersion, resource.kind);
    if (kind === undefined) return optInKind(resource, this.release);
    const isOff = !kind.isCustom && this.release.switchFor(kind) === false;
    return isOff ? `the runtime config turns off ${kind.plural} in ${apiVersion}` : kind;
  }

  /** Few runs have custom resources, and their validator is slow to load. */
  #customValidator(): Promise<CustomValidator> {
    return (this.#custom ??= import('./custom/validator.ts').then(
      ({ CustomValidator }) => new CustomValidator(this.catalog, this.release),
    ));
  }

  #checkUnknownKind(findings: Findings): void {
    const { resource } = findings;
    if (resource.apiVersion === '' || resource.kind === '') return checkTypeMeta(findings);
    const refusal = this.#lookUp(resource);
    if (typeof refusal === 'string') findings.add('unknown-kind', refusal, ['apiVersion']);
    else {
      const { code, message, key } = explainUnknownKind(resource, this.catalog);
      findings.add(code, message, [key]);
    }
    const metadata = resource.value.metadata ?? null;
    decode(findings, metadata, this.catalog.objectMeta, { at: ['metadata'] });
  }
}
