import { info, type Result } from '../krm/index.ts';
import { groupBy } from '../value/index.ts';

const SHOWN = 3;
/** The note with which a function ends a list that it has cut itself. */
const COUNT_NOTE = /^and (\d+) more "[^"]*" results$/;

/** Keeps the first few info results of each code, and replaces the rest of them with a count. */
export function foldNotes(results: readonly Result[]): Result[] {
  const notes = results.filter(({ severity }) => severity === 'info');
  const replacements = new Map<Result, Result[]>();
  for (const [code, alike] of groupBy(notes, (note) => note.code)) {
    const [first, ...rest] = alike.slice(SHOWN);
    // A count of one would save no line.
    if (first === undefined || rest.length === 0) continue;
    const total = [first, ...rest].reduce(
      (sum, { message }) => sum + Number(COUNT_NOTE.exec(message)?.[1] ?? 1),
      0,
    );
    replacements.set(first, [info(code, `and ${total} more like these`)]);
    for (const note of rest) replacements.set(note, []);
  }
  return results.flatMap((result) => replacements.get(result) ?? result);
}
