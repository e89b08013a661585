import { warning } from '../../krm/index.ts';
import {
  knownFormat,
  type KindSchema,
  type Release,
  type Schema,
  type SchemaCatalog,
} from '../../kube/index.ts';
import {
  getIn,
  isList,
  listAt,
  listOf,
  mapOf,
  textOf,
  type Path,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../value/index.ts';
import { forEachChild } from '../children.ts';
import { fitsInBits, hasType, isInteger, reportWrongType } from '../decode.ts';
import { Findings } from '../findings.ts';
import { repeatedItems } from '../repeated-items.ts';
import { generatedName, hasDomain } from '../rules/metadata.ts';
import { show } from '../rules/vocabulary/index.ts';
import { withoutStatus, type Update } from '../update.ts';
import { checkConstraints } from './constraints.ts';
import { checkEmbedded } from './embedded.ts';
import { historiesBelow, historyOf, NO_HISTORY, type History } from './history.ts';
import { newerFormatProblem } from './newer-formats.ts';
import { checkFields, withDefaults } from './prepare.ts';
import type { RuleSite } from './rules.ts';

const ARGO_FINALIZER = 'resources-finalizer.argocd.argoproj.io';

/** Where a check begins. */
interface Start {
  readonly path: Path;
  readonly isDefault?: boolean;
  readonly history?: History;
}

/** Holds values to a CRD's schema, in the server's order: pruning, defaults, constraints, CEL. */
export class CustomValidator {
  readonly #catalog: SchemaCatalog;
  readonly #release: Release;
  #rules: typeof import('./rules.ts') | undefined;

  constructor(catalog: SchemaCatalog, release: Release) {
    this.#catalog = catalog;
    this.#release = release;
  }

  async checkResource(
    findings: Findings,
    { schema, hasStatus, replicasField, deprecationWarning }: KindSchema,
    update?: Update,
  ): Promise<void> {
    const { value: written, name } = findings.resource;
    checkFields(findings, this.#catalog.objectMeta, written, schema, [], true);
    warnOfCustomResource(findings, deprecationWarning);
    // A CRD may constrain only these two fields of the metadata, and sees the generated name.
    const generateName = textOf(mapOf(written.metadata).generateName);
    const metadata = {
      name: name || generatedName(generateName),
      ...(generateName !== '' && { generateName }),
    };
    const created = (): ValueMap => {
      const defaulted = mapOf(withDefaults({ ...written, metadata }, schema));
      return hasStatus ? withoutStatus(defaulted) : defaulted;
    };
    const value = update ? { ...update.after, metadata } : created();

    const replicas = replicasField && getIn(value, replicasField);
    if (
      replicasField &&
      replicas !== undefined &&
      !(isInteger(replicas) && replicas >= 0 && fitsInBits(replicas, 32))
    ) {
      findings.add(
        'schema-violation',
        'the scale subresource needs a count from 0 to 2147483647 here',
        replicasField,
      );
    }
    // The server compares the whole metadata, so a new label counts as a change of the root.
    const history = update && {
      old: { ...update.before, metadata },
      isUnchanged: historyOf(update.after, update.before, schema).isUnchanged,
    };
    await this.#check(findings, value, schema, { path: [], history });
  }

  /** A `default` in a CRD, which must be valid by itself. */
  async checkDefault(findings: Findings, schema: Schema, path: Path): Promise<void> {
    const value = schema.default ?? null;
    checkFields(findings, this.#catalog.objectMeta, value, schema, path, schema.isEmbeddedResource);
    await this.#check(findings, value, schema, { path, isDefault: true });
  }

  async #check(findings: Findings, root: Value, rootSchema: Schema, start: Start): Promise<void> {
    const { isDefault = false, history: rootHistory = NO_HISTORY } = start;
    const path = [...start.path];
    const sites: RuleSite[] = [];
    /** Collects the faults of values that an update leaves as they were. */
    const tolerated = new Findings(findings.resource);
    // One repeated item in the stored object turns off the server's search for any.
    const checksRepeats = repeatedItems(rootHistory.old ?? null, rootSchema).length === 0;

    /**
     * Returns whether CEL rules may run on the value. They rely on its types and sizes being right.
     */
    const visit = (value: Value, schema: Schema, history: History): boolean => {
      const faults = history.isUnchanged ? tolerated : findings;
      // An apply refuses a value of another type before validation could tolerate it.
      const isApplicable =
        value === null || (typeof value === 'number' && schema.type === 'integer');
      const typeFaults = isApplicable ? faults : findings;
      if (
        !escapesTypeCheck(value, schema, isDefault) &&
        !checkType(typeFaults, value, schema, path)
      ) {
        return false;
      }
      if (value === null) return true;
      let admitsRules = !checkConstraints(faults, value, schema, path) || history.isUnchanged;
      const problem = newerFormatProblem(value, schema, this.#release.minor, isDefault);
      if (problem) faults.add('invalid-format', `${findings.show(value, path)} ${problem}`, path);
      if (typeof value === 'object') {
        if (isList(value)) {
          if (checksRepeats) checkUniqueness(findings, value, schema, path);
        } else if (schema.isEmbeddedResource && path.length > 0) {
          checkEmbedded(findings, value, path, this.#release);
        }
        const historyAt = historiesBelow(history, schema);
        forEachChild(value, path, (item, step) => {
          const inner = schema.child(step);
          if (inner !== undefined) {
            admitsRules = visit(item, inner, historyAt(step, item)) && admitsRules;
          } else if (schema.keywords.additionalProperties === false) {
            findings.add('unknown-field', 'this map may have no fields', path);
          }
        });
      }
      if (
        admitsRules &&
        schema.keywords['x-kubernetes-validations'] &&
        hasType(value, schema.type)
      ) {
        sites.push({ value, schema, path: path.slice(), history });
      }
      return admitsRules;
    };
    visit(root, rootSchema, rootHistory);
    for (const { message, field = [] } of tolerated.results) findings.addTolerated(message, field);
    if (sites.length > 0) {
      this.#rules ??= await import('./rules.ts');
      this.#rules.evaluateRules(findings, sites, this.#release.minor);
    }
  }
}

function warnOfCustomResource(findings: Findings, deprecationWarning: string | undefined): void {
  const { resource } = findings;
  if (deprecationWarning !== undefined) {
    findings.addAll([warning('deprecated', deprecationWarning, resource, ['apiVersion'])]);
  }
  listAt(resource.value, 'metadata', 'finalizers').forEach((name, index) => {
    // The server warns of Argo CD's finalizer too, which its users cannot rename.
    if (hasDomain(textOf(name)) || name === ARGO_FINALIZER) return;
    const message = `${show(name)} should have a domain, as in "example.com/name", to keep it apart from others' finalizers`;
    findings.addAll([warning('doubtful', message, resource, ['metadata', 'finalizers', index])]);
  });
}

/**
 * Whether the server lets a value of the wrong type through. Its validator skips the type check for
 * a string or list whose schema has a format. In a resource, unknown formats are dropped first.
 */
function escapesTypeCheck(value: Value, { type, format }: Schema, isDefault: boolean): boolean {
  if (type === 'int-or-string') return isDefault;
  if (format === undefined || type === 'integer' || type === 'number') return false;
  return (
    (typeof value === 'string' || isList(value)) && (isDefault || knownFormat(format) !== undefined)
  );
}

function checkType(findings: Findings, value: Value, schema: Schema, path: Path): boolean {
  const { type } = schema;
  if (value === null && (schema.isNullable || type === 'any')) {
    if (listOf(schema.keywords.enum).length === 0) return true;
    findings.add('schema-violation', 'null is not supported, since the field has an enum', path);
  } else if (!hasType(value, type)) {
    reportWrongType(findings, value, type, path);
  } else if (type === 'integer' && isInteger(value) && !fitsInBits(value, 64)) {
    findings.add(
      'invalid-format',
      `${findings.show(value, path)} does not fit in a 64-bit integer`,
      path,
    );
  } else return true;
  return false;
}

function checkUniqueness(findings: Findings, list: ValueList, schema: Schema, path: Path): void {
  if (schema.listType === 'atomic' || list.length < 2) return;
  const seen = new Map<string, number>();
  list.forEach((item, index) => {
    const identity = schema.identityOf(item);
    const first = seen.get(identity);
    if (first === undefined) seen.set(identity, index);
    else {
      const subject =
        schema.listType === 'map'
          ? `has the same ${schema.listMapKeys.join(' and ')} as`
          : 'is the same as';
      findings.add(
        'schema-violation',
        `item ${index} ${subject} item ${first}; each must be unique`,
        [...path, index],
      );
    }
  });
}
