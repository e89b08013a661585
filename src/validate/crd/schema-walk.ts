import { COMBINATORS, type Schema } from '../../kube/index.ts';
import {
  child,
  isMap,
  listOf,
  mapOf,
  numberOf,
  type Path,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { META_FIELDS } from '../custom/prepare.ts';
import { decode } from '../decode.ts';
import type { Findings } from '../findings.ts';
import type { Cursor } from '../rules/vocabulary/index.ts';
import { isIntOrString, combinatorNode, resourceNode, structuralNode } from './keywords.ts';

/** A node of a CRD's schema, and what its place there implies. */
export interface SchemaNode {
  readonly schema: Schema;
  readonly path: Path;
  readonly isRoot?: boolean;
  /** How often it can occur in one object. Infinity below a list or map with no limit. */
  readonly occurrences: number;
  /** Whether an update could not tell which old value belongs to it, as in a list without keys. */
  readonly isUncorrelated?: boolean;
  /** Whether it is below `additionalProperties`, where the server does not check defaults. */
  readonly isInMap?: boolean;
  /** Which of the root's `apiVersion`, `kind` and `metadata` it is in, if any. */
  readonly metaField?: string;
}

/**
 * Checks that one version's schema is structural. It also gathers the patterns, defaults and CEL
 * rules, whose checks need libraries that are loaded only if there are any.
 */
export class SchemaWalk {
  readonly patterns: { readonly pattern: string; readonly path: Path }[] = [];
  readonly defaults: SchemaNode[] = [];
  readonly rules: SchemaNode[] = [];
  readonly #findings: Findings;
  readonly #at: Cursor;
  /** The schema of JSONSchemaProps, the Go type of each node. */
  readonly #nodeType: Schema;

  constructor(findings: Findings, at: Cursor, nodeType: Schema) {
    this.#findings = findings;
    this.#at = at;
    this.#nodeType = nodeType;
  }

  visit(site: SchemaNode): void {
    const { schema, path, isRoot } = site;
    const { keywords } = schema;
    this.#at.below(path, keywords, structuralNode);
    if (isRoot === true || schema.isEmbeddedResource) this.#at.below(path, keywords, resourceNode);
    this.#visitConstraints(keywords, path, isRoot === true ? keywords : undefined);
    if (listOf(keywords['x-kubernetes-validations']).length > 0) this.rules.push(site);
    if (schema.default !== undefined) {
      if (site.metaField !== undefined) {
        this.#at.fail('forbidden', `${site.metaField} may have no default`, ...path, 'default');
      } else if (site.isInMap !== true) this.defaults.push(site);
    }

    schema.properties.forEach((property, name) =>
      this.visit({
        schema: property,
        path: path.concat('properties', name),
        occurrences: site.occurrences,
        isUncorrelated: site.isUncorrelated,
        isInMap: site.isInMap,
        metaField: isRoot === true && META_FIELDS.includes(name) ? name : site.metaField,
      }),
    );
    const isUncorrelated = site.isUncorrelated === true || schema.listType !== 'map';
    if (isMap(keywords.items)) {
      this.#visitCollection({ ...site, isUncorrelated }, 'items', 'maxItems');
    }
    if (isMap(keywords.additionalProperties)) {
      this.#visitCollection({ ...site, isInMap: true }, 'additionalProperties', 'maxProperties');
    }
  }

  #visitCollection(
    site: SchemaNode,
    keyword: 'items' | 'additionalProperties',
    limit: string,
  ): void {
    const { keywords, [keyword]: schema } = site.schema;
    if (schema === undefined) return;
    const path = [...site.path, keyword];
    // Go decodes these two keywords by special code, which ignores unknown fields even when strict.
    decode(this.#findings, schema.keywords, this.#nodeType, {
      at: path,
      allowsUnknownFields: true,
    });
    const occurrences = site.occurrences * (numberOf(keywords[limit]) ?? Infinity) || 0;
    this.visit({
      ...site,
      schema,
      path,
      isRoot: false,
      occurrences,
    });
  }

  /**
   * Visits the branches of `allOf`, `anyOf`, `oneOf` and `not`. At the root, each field that a
   * branch names must also be in `structure`, the node outside them. Elsewhere `structure` is
   * undefined.
   */
  #visitConstraints(
    node: ValueMap,
    path: Path,
    structure: ValueMap | undefined,
    allowsTypes = true,
  ): void {
    if (typeof node.pattern === 'string') {
      this.patterns.push({ pattern: node.pattern, path: [...path, 'pattern'] });
    }
    if (!(node.allOf ?? node.anyOf ?? node.oneOf ?? node.not)) return;
    for (const combinator of COMBINATORS) {
      if (
        node[combinator] === undefined ||
        (allowsTypes && combinator === 'anyOf' && isIntOrString(node.anyOf))
      ) {
        continue;
      }
      listOf(node[combinator]).forEach((branch, index) =>
        this.#visitBranch(
          branch,
          [...path, combinator, index],
          structure,
          allowsTypes && combinator === 'allOf' && index === 0,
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
    this.#at.below(path, node, combinatorNode);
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
    for (const [name, property] of Object.entries(mapOf(node.properties))) {
      descend(property, ['properties', name]);
    }
  }
}
