import { equal, getIn, setIn, type Path, type Value, type ValueMap } from '../value/index.ts';
import {
  commentsOf,
  followEdit,
  NO_COMMENTS,
  pathBeforeEdit,
  resolvePlain,
  sameComments,
  spell,
  withComments,
  type Comments,
  type FieldComments,
  type Retouch,
  type Spelling,
  type YamlDocument,
} from '../yaml/index.ts';

/** The text that a resource was read from. Its edited versions share this one object. */
export interface Source {
  readonly document: YamlDocument;
  /** Where in the document: empty, or `['items', n]` in a list. */
  readonly path: Path;
}

/** Comments, and the version of the value whose paths they go by. */
interface CommentedValue {
  readonly comments: Comments;
  readonly value: Value;
}

/**
 * How a resource is written, beyond its value: its comments, quotes and spellings. It is immutable,
 * and serves every version of the value, so each method takes the version that it is about.
 */
export class Notation {
  readonly #source: Source | undefined;
  /** Set once an edit has decided where the comments are. Until then they are the source's. */
  readonly #edited: CommentedValue | undefined;
  readonly #spellings: readonly Spelling[];
  #read: CommentedValue | undefined;
  #latest: CommentedValue | undefined;

  constructor(
    source: Source | undefined,
    edited?: CommentedValue,
    spellings: readonly Spelling[] = [],
  ) {
    this.#source = source;
    this.#edited = edited;
    this.#spellings = spellings;
  }

  /** Each comment is with the field or list item that it belongs to in `value`. */
  comments(value: Value): Comments {
    if (this.#latest?.value !== value) {
      const base = this.#edited ?? this.#original;
      this.#latest = { comments: followEdit(base.comments, base.value, value), value };
    }
    return this.#latest.comments;
  }

  withComments(value: Value, edits: readonly FieldComments[]): Notation {
    return this.#next({ comments: withComments(this.comments(value), edits), value });
  }

  /** For an edit after which every field is known to be at the same path as before. */
  keepingPaths(before: Value, after: Value): Notation {
    const comments = this.comments(before);
    return comments === NO_COMMENTS ? this : this.#next({ comments, value: after });
  }

  withSpelling(spelling: Spelling): Notation {
    const others = this.#spellings.filter(({ path }) => !equal(path, spelling.path));
    return this.#next(this.#edited, [...others, spelling]);
  }

  /** `written` is what `value` has at `path`, as text. This adds the spellings that edits gave. */
  respell(written: Value, value: Value, path: Path): Value {
    let holder: ValueMap = { written };
    for (const spelling of this.#spellingsIn(value)) {
      const inner = ['written', ...spelling.path.slice(path.length)];
      const isWithin = equal(spelling.path.slice(0, path.length), path);
      if (isWithin && getIn(holder, inner) !== undefined) {
        holder = setIn(holder, inner, spelling.text);
      }
    }
    return holder.written ?? written;
  }

  /** Whether the value at `path` is a string that is, or will be, in quotes or a block scalar. */
  isQuoted(value: Value, path: Path): boolean {
    const text = getIn(value, path);
    if (typeof text !== 'string') return false;
    const root = this.#source?.document.root.at(this.#source.path);
    const oldPath = pathBeforeEdit(path, root?.value, value);
    const node = oldPath && root?.at(oldPath);
    if (node && /["'|>]/.test(node.indicator)) return true;
    return (node?.kind !== 'scalar' || node.value !== text) && spell(text) !== text;
  }

  /** What remains to be done once the source's text is edited to hold `value` at `path`. */
  retouches(value: Value, path: Path): Retouch[] {
    const spellings = this.#spellingsIn(value);
    const comments = this.#edited && this.comments(value);
    const isChanged =
      comments !== undefined &&
      !sameComments(comments, followEdit(this.#original.comments, this.#original.value, value));
    return isChanged || spellings.length > 0 ? [{ path, comments, spellings }] : [];
  }

  /** What remains to be done once `value` is written as a new document. */
  retouchesOfNewText(value: Value): Retouch[] {
    const comments = this.comments(value);
    const spellings = this.#spellingsIn(value);
    return comments !== NO_COMMENTS || spellings.length > 0
      ? [{ path: [], comments, spellings }]
      : [];
  }

  /** A later edit may have replaced the scalar that a spelling was for. */
  #spellingsIn(value: Value): Spelling[] {
    return this.#spellings.filter(({ path, text }) => getIn(value, path) === resolvePlain(text));
  }

  /** The source's comments are read only when something asks for them. */
  get #original(): CommentedValue {
    if (this.#read !== undefined) return this.#read;
    const { document, path = [] } = this.#source ?? {};
    const root = document?.root;
    const node = root?.at(path);
    const comments = node
      ? commentsOf(node, root?.trail(path).at(-1)?.afterIndicator)
      : NO_COMMENTS;
    return (this.#read = { comments, value: node?.value ?? null });
  }

  #next(edited: CommentedValue | undefined, spellings = this.#spellings): Notation {
    const next = new Notation(this.#source, edited, spellings);
    next.#read = this.#read;
    return next;
  }
}
