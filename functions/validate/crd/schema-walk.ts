import type { Schema } from '../../../src/kube/schemas/schema.ts';
import {
  child,
  equal,
  isMap,
  type Path,
  type Value,
  type ValueMap,
} from '../../../src/yaml/value.ts';
import { ENVELOPE_FIELDS } from '../custom/prepare.ts';
import { decode } from '../decode.ts';
import type { Findings } from '../findings.ts';
import { listOf, mapOf, numberOf, type Cursor } from '../rules/vocabulary/index.ts';
import { junctorNode, resourceNode, structuralNode } from './keywords.ts';

const JUNCTORS = ['allOf', 'anyOf', 'oneOf'];
/** The one junctor that may name types. */
const INT_OR_STRING = [{ type: 'integer' }, { type: 'string' }];

/** A node of a CRD's schema, and what its place there implies. */
export interface Site {
  readonly schema: Schema;
  readonly path: Path;
  readonly isRoot?: boolean;
  /** How often it can occur in one object. Infinity below a list or map with no limit. */
  readonly occurrences: number;
  /** Whether an update could not tell which old value belongs to it, as in a list without keys. */
  readonly isUncorrelated?: boolean;
  /** The field of the root's envelope that it is in, if any. */
  readonly envelopeField?: string;
}

/** Checks the structure of one version's schema, and gathers what needs a heavier library. */
export class SchemaWalk {
  readonly patterns: { readonly pattern: string; readonly path: Path }[] = [];
  readonly defaults: Site[] = [];
  readonly rules: Site[] = [];
  readonly #findings: Findings;
  readonly #at: Cursor;
  /** The built-in type of a schema's node. */
  readonly #nodeType: Schema;

  constructor(findings: Findings, at: Cursor, nodeType: Schema) {
    this.#findings = findings;
    this.#at = at;
    this.#nodeType = nodeType;
  }

  visit(site: Site): void {
    const { schema, path, isRoot } = site;
    const { keywords } = schema;
    this.#at.below(path, keywords, structuralNode);
    if (isRoot === true || schema.isEmbeddedResource) this.#at.below(path, keywords, resourceNode);
    this.#visitConstraints(keywords, path, isRoot === true ? keywords : undefined);
    if (listOf(keywords['x-kubernetes-validations']).length > 0) this.rules.push(site);
    if (schema.default !== undefined) {
      if (site.envelopeField === undefined) this.defaults.push(site);
      else
        this.#at.fail('forbidden', `${site.envelopeField} may have no default`, ...path, 'default');
    }

    for (const [name, property] of schema.properties) {
      const envelopeField =
        isRoot === true && ENVELOPE_FIELDS.includes(name) ? name : site.envelopeField;
      this.visit({
        ...site,
        schema: property,
        path: [...path, 'properties', name],
        isRoot: false,
        envelopeField,
      });
    }
    this.#visitCollection(site, 'items', 'maxItems', schema.listType !== 'map');
    this.#visitCollection(site, 'additionalProperties', 'maxProperties', false);
  }

  #visitCollection(
    site: Site,
    keyword: 'items' | 'additionalProperties',
    limit: string,
    losesCorrelation: boolean,
  ): void {
    const { keywords, [keyword]: schema } = site.schema;
    const node = keywords[keyword];
    if (node === undefined || node === null) return;
    const path = [...site.path, keyword];
    if (schema === undefined || !isMap(node)) {
      const isAllowed =
        keyword === 'items' ? Array.isArray(node) && node.length > 0 : typeof node === 'boolean';
      if (!isAllowed) this.#at.fail('invalid', `${keyword} must be a schema`, ...path);
      return;
    }
    // These two decode themselves, and ignore unknown keywords as they do.
    decode(this.#findings, node, this.#nodeType, { at: path, allowsUnknownFields: true });
    const occurrences = site.occurrences * (numberOf(keywords[limit]) ?? Infinity) || 0;
    this.visit({
      ...site,
      schema,
      path,
      isRoot: false,
      occurrences,
      isUncorrelated: site.isUncorrelated === true || losesCorrelation,
    });
  }

  /** `structure` is the node outside the junctors, which the server compares with only at the root. */
  #visitConstraints(
    node: ValueMap,
    path: Path,
    structure: ValueMap | undefined,
    allowsTypes = true,
  ): void {
    if (typeof node.pattern === 'string')
      this.patterns.push({ pattern: node.pattern, path: [...path, 'pattern'] });
    for (const junctor of JUNCTORS) {
      if (
        node[junctor] === undefined ||
        (allowsTypes && junctor === 'anyOf' && equal(node.anyOf, INT_OR_STRING))
      )
        continue;
      listOf(node[junctor]).forEach((branch, index) =>
        this.#visitBranch(
          branch,
          [...path, junctor, index],
          structure,
          allowsTypes && junctor === 'allOf' && index === 0,
        ),
      );
    }
    if (isMap(node.not)) this.#visitBranch(node.not, [...path, 'not'], structure);
  }

  #visitBranch(
    branch: Value,
    path: Path,
    structure: ValueMap | undefined,
    allowsTypes = false,
  ): void {
    const node = mapOf(branch);
    this.#at.below(path, node, junctorNode);
    this.#visitConstraints(node, path, structure, allowsTypes);
    const descend = (inner: Value, steps: readonly string[]): void => {
      const outside = structure && steps.reduce<Value | undefined>(child, structure);
      if (structure !== undefined && outside === undefined) {
        this.#at.fail(
          'required',
          `${steps.at(-1)} must also be declared outside allOf, anyOf, oneOf and not`,
          ...path,
          ...steps,
        );
      }
      this.#visitBranch(
        inner,
        [...path, ...steps],
        outside === undefined ? undefined : mapOf(outside),
      );
    };
    if (isMap(node.items)) descend(node.items, ['items']);
    for (const [name, property] of Object.entries(mapOf(node.properties)))
      descend(property, ['properties', name]);
  }
}
