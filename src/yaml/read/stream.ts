import { InputError, type Value } from '../../value/index.ts';
import { LineIndex } from '../text.ts';
import { YamlDocument, type Provenance } from './document.ts';
import { Budget } from './limits.ts';
import { matchAt } from '../sticky.ts';
import { YamlError, type YamlErrorCode } from './syntax-errors.ts';

export const BOM = '\ufeff';
const SEPARATOR_LINE = /\ufeff?---[^\n]*\n?/y;
const NEXT_OBJECT = /\{(?<=\}\s*\n\{)/g;

/** A document, which may be empty, and the text that leads up to it: its `---` line and any BOM. */
export interface Section {
  readonly lead: string;
  readonly document: YamlDocument;
}

/** Whether the text is several JSON objects that each begin a line, as jq prints them. */
export function isJsonStream(text: string): boolean {
  if (!/^\s*\{\s*"/.test(text)) return false;
  return nextObject(text, 0) < text.length && nextSeparator(text, 0) === text.length;
}

function rethrow(error: InputError): void {
  throw error;
}

/**
 * Reads a file's documents. Like kubectl, it first cuts the text at each line that begins with
 * `---`. The sections' leads and texts, joined, are the input byte for byte. A refusal is thrown
 * or, if `onRefusal` is given, goes there while the other documents are still read.
 */
export function readStream(
  text: string,
  file?: string,
  onRefusal = rethrow,
  budget = new Budget(),
): Section[] {
  let lines: LineIndex | undefined;
  const lineAt = (offset: number): number =>
    offset === 0 ? 1 : (lines ??= new LineIndex(text)).lineAt(offset);
  const isJson = isJsonStream(text);
  const sections: Section[] = [];
  let separator: Provenance['separator'];
  let hasGathered = false;
  let end = 0;
  do {
    const leadStart = end;
    const line = matchAt(SEPARATOR_LINE, text, leadStart) ?? '';
    const afterLine = leadStart + line.length;
    end = isJson ? nextObject(text, leadStart + 1) : nextSeparator(text, afterLine);
    const start = text[afterLine] === BOM && afterLine < end ? afterLine + 1 : afterLine;
    // kubectl drops a separator only if it has gathered some text, be that another separator.
    if (line !== '') separator = hasGathered ? 'dropped' : 'passed on';
    hasGathered = afterLine < end || separator === 'passed on';
    const lead = text.slice(leadStart, start);
    try {
      const fault = --budget.documents < 0 ? 'document-limit' : faultOfLead(lead, separator);
      if (fault !== undefined) throw new YamlError(fault, { file, line: lineAt(leadStart) });
      const provenance = { file, firstLine: () => lineAt(start), separator, mustBeJson: isJson };
      const document = new YamlDocument(text.slice(start, end), provenance, budget);
      sections.push({ lead, document });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onRefusal(error);
      if (budget.isOverdrawn) break;
    }
  } while (end < text.length);
  return sections;
}

/**
 * A byte-order mark is skipped only at the very start of what go-yaml is given, and go-yaml, unlike
 * kubectl, wants a blank between `---` and a comment.
 */
function faultOfLead(lead: string, separator: Provenance['separator']): YamlErrorCode | undefined {
  if (separator === undefined) return undefined;
  if (separator === 'dropped' ? lead.startsWith(BOM) : lead.endsWith(BOM)) return 'stray-bom';
  const pattern =
    separator === 'dropped' ? /^---[^\S\ufeff]*(#|\n|$)/ : /^\ufeff?---([ \t]+#.*)?[ \t\r\n]*$/;
  return pattern.test(lead) ? undefined : 'text-after-separator';
}

/** Where the next object of a JSON stream begins, or the end of the text. */
function nextObject(text: string, from: number): number {
  NEXT_OBJECT.lastIndex = from;
  return NEXT_OBJECT.exec(text)?.index ?? text.length;
}

/** Where the next `---` line begins, or the end of the text. After `cat`, a BOM may come first. */
function nextSeparator(text: string, from: number): number {
  for (let dashes = from; (dashes = text.indexOf('---', dashes)) >= 0; dashes += 3) {
    const start = text[dashes - 1] === BOM ? dashes - 1 : dashes;
    if (start === 0 || text[start - 1] === '\n') return start;
  }
  return text.length;
}

/** A file's documents without the empty ones. `repeatable` are values that the text may repeat. */
export function readDocuments(
  text: string,
  file?: string,
  repeatable?: readonly Value[],
): YamlDocument[] {
  return readStream(text, file, rethrow, new Budget(repeatable))
    .map(({ document }) => document)
    .filter(({ value }) => value !== null);
}
