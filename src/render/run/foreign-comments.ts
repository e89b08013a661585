import { documentText, type Resource } from '../../krm/index.ts';
import { commentedFields, commentsAt, sameComments, type FieldComments } from '../../yaml/index.ts';

/**
 * What another program did to an item's comments, as edits of `ours`, which has the same value.
 * Many programs drop or shift comments without meaning to. So, as under kpt, a comment that is only
 * missing stays. A new comment counts, and so does a line comment that moved to another field.
 */
export function commentEdits(theirs: Resource, ours: Resource): FieldComments[] {
  const theirComments = theirs.notation.comments(theirs.value);
  const ourComments = ours.notation.comments(ours.value);
  const returned = commentedFields(theirComments);
  if (returned.length === 0 || sameComments(theirComments, ourComments)) return [];
  const known = new Set(
    documentText(ours)
      .match(/#.*/g)
      ?.map((text) => text.trimEnd()),
  );
  const ourLines = ours.lineComments();
  const movable = new Set(ourLines.map(({ text }) => text));

  const edits: FieldComments[] = [];
  const placed = new Set<string>();
  for (const { path, line, above = '' } of returned) {
    const present = commentsAt(ourComments, path);
    if (line !== undefined && line !== present.line && (movable.has(line) || !known.has(line))) {
      edits.push({ path, line });
      placed.add(line);
    }
    const added = above.split('\n').filter((text) => text !== '' && !known.has(text.trimEnd()));
    if (added.length > 0) {
      edits.push({ path, above: [present.above ?? [], added].flat().join('\n') });
    }
  }
  const vacated = ourLines.filter(
    ({ path, text }) => placed.has(text) && theirs.lineComment(path) === undefined,
  );
  return [...edits, ...vacated.map(({ path }) => ({ path, line: undefined }))];
}
