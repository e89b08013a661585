import {
  child,
  getIn,
  isList,
  isMap,
  mapOf,
  setIn,
  textOf,
  type Path,
  type Place,
  type Value,
  type ValueMap,
} from '../value/index.ts';
import {
  asWritten,
  commentedFields,
  commentsAt,
  requireComment,
  resolvePlain,
  type FieldComments,
  type SyntaxNode,
} from '../yaml/index.ts';
import { groupOf } from './api-version.ts';
import { Notation, type Source } from './notation.ts';

/** A resource's file and its position among that file's resources, from 0. */
export interface Location {
  readonly path: string;
  readonly index?: number;
}

export interface Origin {
  readonly source?: Source;
  readonly location?: Location;
  /** For a new resource: the one that it was copied from, whose quotes and indentation it takes. */
  readonly styledLike?: Resource;
  /** For a resource made from part of another, as a step's inline config is: each field's line. */
  readonly placeOf?: (field: Path) => Place;
}

/**
 * A Kubernetes object. It is immutable: an edit returns a new resource that remembers its origin,
 * or this same one if nothing changes, and the writer later turns the difference into text.
 */
export class Resource {
  readonly value: ValueMap;
  readonly origin: Origin;
  /** These four are empty when the field is missing or no string. */
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
  /** The API group, which is empty for the core group. */
  readonly group: string;
  #notation: Notation | undefined;

  constructor(value: ValueMap, origin: Origin = {}, notation?: Notation) {
    this.#notation = notation;
    this.value = value;
    this.origin = origin;
    this.apiVersion = textOf(value.apiVersion);
    this.kind = textOf(value.kind);
    this.name = textOf(child(value.metadata, 'name'));
    this.namespace = textOf(child(value.metadata, 'namespace'));
    this.group = groupOf(this.apiVersion);
  }

  get version(): string {
    return this.apiVersion.slice(this.apiVersion.indexOf('/') + 1);
  }

  get labels(): ValueMap {
    return this.map(['metadata', 'labels']);
  }

  /** Under kpt or kustomize these include the host's own: see `isHostAnnotation`. */
  get annotations(): ValueMap {
    return this.map(['metadata', 'annotations']);
  }

  /** Whether it is only input for tools, and never sent to a cluster. */
  get isLocalConfig(): boolean {
    const mark = this.annotation('config.kubernetes.io/local-config');
    return mark !== undefined && mark !== 'false';
  }

  is(group: string, kind: string): boolean {
    return this.kind === kind && this.group === group;
  }

  get(path: Path): Value | undefined {
    return getIn(this.value, path);
  }

  /** The map at `path`, or an empty one. */
  map(path: Path): ValueMap {
    return mapOf(this.get(path));
  }

  /** The value at `path` with every scalar as a string, spelled as in the file. */
  asWritten(path: Path): Value | undefined {
    const value = this.get(path);
    if (value === undefined || typeof value === 'string') return value;
    const written = asWritten(value, this.syntaxAt(path));
    return this.#notation?.respell(written, this.value, path) ?? written;
  }

  /** The scalar at `path` as the file spells it, whatever its type. Null is "". */
  text(path: Path): string | undefined {
    const written = this.asWritten(path);
    return typeof written === 'string' ? written : undefined;
  }

  label(key: string): string | undefined {
    return this.#metadataEntry('labels', key);
  }

  annotation(key: string): string | undefined {
    return this.#metadataEntry('annotations', key);
  }

  /** Most lookups find nothing, so that case is settled first and without allocating. */
  #metadataEntry(field: string, key: string): string | undefined {
    const isThere = child(child(this.value.metadata, field), key) !== undefined;
    return isThere ? this.text(['metadata', field, key]) : undefined;
  }

  withValue(value: ValueMap): Resource {
    return value === this.value ? this : new Resource(value, this.origin, this.#notation);
  }

  /** Sets a field, creating its parents, or removes it when `value` is undefined. */
  with(path: Path, value: Value | undefined): Resource {
    const edited = setIn(this.value, path, value);
    const isInList = path.some((step) => typeof step === 'number');
    if (edited === this.value || !isInList || !isScalar(value) || !isScalar(this.get(path))) {
      return this.withValue(edited);
    }
    // From the values alone, a changed list item could be mistaken for a neighbour that has moved.
    return new Resource(edited, this.origin, this.notation.keepingPaths(this.value, edited));
  }

  /**
   * Sets a field to what YAML reads from `text` without quotes, and keeps that spelling: `1.10` is
   * the number 1.1, and is written as `1.10`. Text that cannot go without quotes stays a string.
   */
  withPlain(path: Path, text: string): Resource {
    const value = text === '' ? text : resolvePlain(text);
    const edited = this.with(path, value);
    if (typeof value === 'string' || edited.text(path) === text) return edited;
    return new Resource(edited.value, this.origin, edited.notation.withSpelling({ path, text }));
  }

  /** The same resource in another file, or at another position in its file. */
  movedTo(location: Location | undefined): Resource {
    return new Resource(this.value, { ...this.origin, location }, this.#notation);
  }

  /** Sets or removes a label. Removing the last one removes `labels` too. */
  withLabel(key: string, value: string | undefined): Resource {
    return this.#withMetadataEntry('labels', key, value);
  }

  /** Sets or removes an annotation. Removing the last one removes `annotations` too. */
  withAnnotation(key: string, value: string | undefined): Resource {
    return this.#withMetadataEntry('annotations', key, value);
  }

  #withMetadataEntry(field: string, key: string, value: string | undefined): Resource {
    const edited = this.with(['metadata', field, key], value);
    if (edited === this || value !== undefined) return edited;
    const isEmptied = Object.keys(edited.map(['metadata', field])).length === 0;
    return isEmptied ? edited.with(['metadata', field], undefined) : edited;
  }

  /**
   * The comment at the end of a field's line, from its `#`. That of a block map or list is on its
   * key's line, and that of a block scalar after its `|` or `>`.
   */
  lineComment(path: Path): string | undefined {
    return commentsAt(this.notation.comments(this.value), path).line;
  }

  /** Every line comment, with the path that its field has now. */
  lineComments(): { readonly path: Path; readonly text: string }[] {
    return commentedFields(this.notation.comments(this.value)).flatMap(({ path, line }) =>
      line === undefined ? [] : { path, text: line },
    );
  }

  /** Sets a field's line comment, which begins with `#`, or removes it when `text` is undefined. */
  withLineComment(path: Path, text: string | undefined): Resource {
    const line = text === undefined ? text : requireComment(text).trimEnd();
    const isSame = this.get(path) === undefined || line === this.lineComment(path);
    return isSame ? this : this.withComments([{ path, line }]);
  }

  /** Sets many comments at once. For readers and writers, whose comments are known to be valid. */
  withComments(edits: readonly FieldComments[]): Resource {
    if (edits.length === 0) return this;
    return new Resource(this.value, this.origin, this.notation.withComments(this.value, edits));
  }

  /** Whether the value at `path` is a string in quotes or a block scalar. */
  isQuoted(path: Path): boolean {
    return this.notation.isQuoted(this.value, path);
  }

  /** Its comments and spellings as a whole. For readers and writers. */
  get notation(): Notation {
    return (this.#notation ??= new Notation(this.origin.source));
  }

  /** The file and line of a field, or of its nearest parent that is written there. */
  placeOf(field: Path = []): Place {
    const { source, location, placeOf } = this.origin;
    // The lines of a ResourceList, which has no file, mean nothing to the user.
    const written = source?.document.file === undefined ? undefined : source;
    const place = placeOf?.(field) ?? written?.document.placeOf([...written.path, ...field]);
    return place?.file === undefined ? { file: location?.path } : place;
  }

  /** How the value at `path` was written when the resource was read. For readers and writers. */
  syntaxAt(path: Path): SyntaxNode | undefined {
    const { source } = this.origin;
    return source?.document.root.at([...source.path, ...path]);
  }

  /** `Kind/namespace/name`, without the parts that it lacks. */
  toString(): string {
    return formatRef(this);
  }
}

/** How messages name an object: `Kind/namespace/name`, without the parts that are empty. */
export function formatRef(ref: Pick<Resource, 'kind' | 'namespace' | 'name'>): string {
  return [ref.kind, ref.namespace, ref.name].filter((part) => part !== '').join('/');
}

const isScalar = (value: Value | undefined): boolean =>
  value !== undefined && !isMap(value) && !isList(value);
