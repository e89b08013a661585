import { diffLines } from 'diff';
import { formatRef } from '../../krm/index.ts';
import { REDACTED, REDACTED_CHANGED } from '../../kube/index.ts';
import { onlyRetiresRecord, type Change, type FieldChange } from '../../live/index.ts';
import { printable, type paintFor } from '../../report/index.ts';
import { toJson, type Value } from '../../value/index.ts';

/** Without `--verbose`, the most lines for one object and the most characters for one value. */
const MAX_LINES = 20;
const MAX_VALUE_LENGTH = 120;
/** The most objects that are listed although they only lose a record. */
const MAX_RETIRING = 10;
/** Past this many differing lines, comparing two texts takes long and tells little. */
const MAX_EDIT_LENGTH = 2000;
const COLOURS = { '+': 'green', '-': 'red' } as const;

/**
 * The objects that would change. The first plan after `kubectl apply` updates every object, so where
 * many only lose that tool's record, they are counted, and do not bury the others.
 */
export function describeChanges(
  changes: readonly Change[],
  paint: ReturnType<typeof paintFor>,
  isVerbose = false,
): string {
  const retiring = isVerbose ? [] : changes.filter(onlyRetiresRecord);
  const counted = new Set(retiring.length > MAX_RETIRING ? retiring : []);
  const listed = changes
    .filter((change) => change.action !== 'unchanged' && !counted.has(change))
    .map((change) => describeChange(change, paint, isVerbose));
  const rest = `${counted.size} objects only lose the record of an earlier apply; --verbose lists them\n`;
  return listed.join('') + (counted.size > 0 ? rest : '');
}

/** One object's part of a plan: its action, and a line for each field that begins with `+`, `-` or `~`. */
function describeChange(
  { target, action, detail, fields = [] }: Change,
  paint: ReturnType<typeof paintFor>,
  isVerbose: boolean,
): string {
  const heading = `${formatRef(target)} ${action}${detail ? ` (${detail})` : ''}`;
  // The fields of a new object are those of its manifest, which the reader has.
  const all =
    action === 'created' && !isVerbose ? [] : fields.flatMap((field) => linesOf(field, isVerbose));
  const hidden = isVerbose ? 0 : all.length - MAX_LINES;
  const lines =
    hidden > 1
      ? [...all.slice(0, MAX_LINES), `and ${hidden} more lines; --verbose shows them`]
      : all;
  const painted = lines.map((line) => {
    const mark = line.trimStart()[0];
    return `  ${paint(mark === '+' || mark === '-' ? COLOURS[mark] : 'yellow', printable(line))}\n`;
  });
  return `${paint('bold', printable(heading))}\n${painted.join('')}`;
}

function linesOf({ path, before, after }: FieldChange, isVerbose: boolean): string[] {
  const cut = (text: string, from = 0): string => {
    if (isVerbose || text.length <= MAX_VALUE_LENGTH) return text;
    const end = from + MAX_VALUE_LENGTH;
    return `${from > 0 ? '…' : ''}${text.slice(from, end)}${end < text.length ? '…' : ''}`;
  };
  if (after === undefined) return [`- ${path}: ${cut(textOf(before ?? null))}`];
  if (before === undefined) return [`+ ${path}: ${cut(textOf(after))}`];
  if (typeof before !== 'string' || typeof after !== 'string' || !before.includes('\n')) {
    const [old, next] = [textOf(before), textOf(after)];
    // Two long values are shown from shortly before they begin to differ.
    let same = 0;
    while (same < old.length && old[same] === next[same]) same++;
    const from = Math.max(0, same - MAX_VALUE_LENGTH / 2);
    return [`~ ${path}: ${cut(old, from)} -> ${cut(next, from)}`];
  }
  const parts = diffLines(before, after, { maxEditLength: MAX_EDIT_LENGTH });
  if (parts === undefined) return [`~ ${path}: most of its lines change`];
  const changed = parts
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => `    ${added ? '+' : '-'} ${cut(line)}`),
    );
  return [`~ ${path}:`, ...changed];
}

function textOf(value: Value): string {
  return value === REDACTED || value === REDACTED_CHANGED ? value : toJson(value);
}
