import {
  fieldStep,
  keyOf,
  keyStep,
  valueStep,
  type FieldSet,
  type FieldStep,
  type ManagedEntry,
  type Schema,
} from '../../kube/index.ts';
import { isMap, type Value } from '../../value/index.ts';

/** How a list merges: as a whole, by value, or by the named key fields of its items. */
export type ListKeys = 'atomic' | 'set' | readonly string[];

/** An entry of managedFields, and what it owns at and below one field. */
export interface Owner {
  readonly entry: ManagedEntry;
  readonly fields: FieldSet;
}

export interface ObjectFacts {
  readonly schema: Schema | undefined;
  readonly isBuiltIn: boolean;
  readonly objectMeta: Schema;
  /** The manager that writes. */
  readonly manager: string;
  /** Called only when ownership matters, which on most runs it does not. */
  readonly entries: () => readonly ManagedEntry[];
}

/** The managers under which kubectl and kpt write whole manifests, and never hand edits. */
const MANIFEST_WRITERS = new Set(['kubectl', 'kubectl-client-side-apply', 'kubectl-create']);

/**
 * Whether a manifest that was written at `time` replaces what this entry set. It does not replace
 * another manager's apply, a write to a subresource, or a later manual edit.
 */
export function isSuperseded(entry: ManagedEntry, time: string): boolean {
  if (entry.operation !== 'Update' || entry.subresource !== '') return false;
  return MANIFEST_WRITERS.has(entry.manager) || entry.time < time;
}

/** What is known about one place in an object: from its schema, or else from managedFields. */
export class Field {
  /** An item of a list goes by the list's name. */
  readonly name: string;
  readonly parent: Field | undefined;
  readonly schema: Schema | undefined;
  readonly #facts: ObjectFacts;
  readonly #isInGoType: boolean;
  readonly #step: () => FieldStep;
  #owners: readonly Owner[] | undefined;

  private constructor(
    facts: ObjectFacts,
    schema: Schema | undefined,
    inside?: { parent: Field; name: string; step: () => FieldStep },
  ) {
    this.name = inside?.name ?? '';
    this.parent = inside?.parent;
    this.schema = schema;
    this.#facts = facts;
    this.#step = inside?.step ?? (() => '');
    this.#isInGoType =
      schema === facts.objectMeta || (inside ? inside.parent.#isInGoType : facts.isBuiltIn);
  }

  static rootOf(facts: ObjectFacts): Field {
    return new Field(facts, facts.schema);
  }

  child(name: string): Field {
    const isMetadata = this.parent === undefined && name === 'metadata';
    const schema = isMetadata ? this.#facts.objectMeta : this.schema?.child(name);
    return new Field(this.#facts, schema, { parent: this, name, step: () => fieldStep(name) });
  }

  item(value: Value): Field {
    const step = (): FieldStep => this.stepTo(value);
    return new Field(this.#facts, this.schema?.items, { parent: this, name: this.name, step });
  }

  /** The step to an item of this list, with the defaults of its key fields filled in. */
  stepTo(item: Value, keys = this.listKeys): FieldStep {
    if (typeof keys === 'string') return valueStep(item);
    return keyStep(this.schema?.listType === 'map' ? this.schema.keyOf(item) : item, keys);
  }

  get steps(): readonly FieldStep[] {
    return this.parent === undefined ? [] : [...this.parent.steps, this.#step()];
  }

  /** Whether the server decodes it into a Go type, which drops zeros and normalises values. */
  get isBuiltIn(): boolean {
    return this.#isInGoType && this.hasSchema;
  }

  get hasSchema(): boolean {
    return this.schema !== undefined && this.schema.type !== 'any';
  }

  /** Whether it is a map whose keys users choose, such as labels. */
  get isFreeMap(): boolean {
    return this.schema?.additionalProperties !== undefined;
  }

  get listKeys(): ListKeys {
    if (this.schema?.type === 'array') {
      return this.schema.listType === 'map' ? this.schema.listMapKeys : this.schema.listType;
    }
    const [step] =
      this.owners.find(({ fields }) => fields.children.size > 0)?.fields.children.keys() ?? [];
    if (step?.startsWith('v:')) return 'set';
    const key = step === undefined ? undefined : keyOf(step);
    return key === undefined ? 'atomic' : Object.keys(key);
  }

  /** Whether this map is replaced whole. Without a schema, managedFields shows it as a leaf. */
  isAtomicMap(live: Value): boolean {
    if (this.schema !== undefined) return this.schema.isAtomicMap;
    if (!isMap(live) || Object.keys(live).length === 0 || this.owners.length === 0) return false;
    return this.owners.every(({ fields }) => fields.children.size === 0);
  }

  get owners(): readonly Owner[] {
    if (this.#owners !== undefined) return this.#owners;
    if (this.parent === undefined) {
      return (this.#owners = this.#facts
        .entries()
        .map((entry) => ({ entry, fields: entry.fields })));
    }
    const step = this.#step();
    return (this.#owners = this.parent.owners
      .map(({ entry, fields }) => ({ entry, fields: fields.at(step) }))
      .filter(({ fields }) => !fields.isEmpty));
  }

  get otherOwners(): readonly Owner[] {
    return this.owners.filter(({ entry }) => entry.manager !== this.#facts.manager);
  }

  /** When the manager last changed the object, or "" if it never has. */
  get lastWritten(): string {
    return (
      this.parent?.lastWritten ??
      this.ownOwners.find(({ entry }) => entry.subresource === '')?.entry.time ??
      ''
    );
  }

  get ownOwners(): readonly Owner[] {
    return this.owners.filter(({ entry }) => entry.manager === this.#facts.manager);
  }
}
