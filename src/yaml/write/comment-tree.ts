// Operations on `Comments`, the tree of a value's comments. It is immutable, as values are.
import { child, groupBy, isList, type Path, type Value } from '../../value/index.ts';
import { NO_COMMENTS, type Comments } from '../read/comments.ts';
import { matchItems } from './match-items.ts';

/** The comments of one field or list item. */
export interface FieldComments extends Omit<Comments, 'within'> {
  readonly path: Path;
}

export function commentsAt(comments: Comments, path: Path): Comments {
  return path.reduce((outer, step) => outer.within?.get(step) ?? NO_COMMENTS, comments);
}

/** Each field that has a comment, parents first. */
export function commentedFields(comments: Comments): FieldComments[] {
  const fields: FieldComments[] = [];
  const collect = ({ line, above, within }: Comments, path: Path): void => {
    if (line !== undefined || above !== undefined) fields.push({ path, line, above });
    within?.forEach((inner, step) => collect(inner, path.concat(step)));
  };
  collect(comments, []);
  return fields;
}

/** A copy in which each edit's `line` and `above`, where it has those keys, replace its field's. */
export function withComments(
  comments: Comments,
  edits: readonly FieldComments[],
  depth = 0,
): Comments {
  let own = comments;
  const within = new Map(comments.within);
  for (const [step, group] of groupBy(edits, ({ path }) => path[depth])) {
    if (step !== undefined) {
      within.set(step, withComments(within.get(step) ?? NO_COMMENTS, group, depth + 1));
    } else for (const { path: _path, ...edit } of group) own = { ...own, ...edit };
  }
  return { ...own, within };
}

/** The comments of `before`, each moved to where its field or list item is in `after`. */
export function followEdit(
  comments: Comments,
  before: Value | undefined,
  after: Value | undefined,
): Comments {
  if (before === after || comments.within === undefined) return comments;
  const old = comments.within;
  const within = new Map<string | number, Comments>();
  const follow = (oldStep: string | number | undefined, step: string | number): void => {
    const inner = oldStep === undefined ? undefined : old.get(oldStep);
    const value = child(after, step);
    if (inner === undefined || oldStep === undefined || value === undefined) return;
    within.set(step, followEdit(inner, child(before, oldStep), value));
  };
  if (isList(before) && isList(after)) matchItems(before, after).forEach(follow);
  else for (const step of old.keys()) follow(step, step);
  return { ...comments, within };
}

export function sameComments(a: Comments = NO_COMMENTS, b: Comments = NO_COMMENTS): boolean {
  if (a === b) return true;
  if (a.line !== b.line || a.above !== b.above) return false;
  const steps = new Set([...(a.within?.keys() ?? []), ...(b.within?.keys() ?? [])]);
  return [...steps].every((step) => sameComments(a.within?.get(step), b.within?.get(step)));
}

/** Where the field that is at `path` in `after` was in `before`. Undefined for a new list item. */
export function pathBeforeEdit(
  path: Path,
  before: Value | undefined,
  after: Value | undefined,
): Path | undefined {
  const [step, ...rest] = path;
  if (step === undefined || before === after) return path;
  const isItem = typeof step === 'number' && isList(before) && isList(after);
  const oldStep = isItem ? matchItems(before, after)[step] : step;
  if (oldStep === undefined) return undefined;
  const inner = pathBeforeEdit(rest, child(before, oldStep), child(after, step));
  return inner && [oldStep, ...inner];
}
