import { YamlDocument } from './document.ts';
import { InputError } from './input-error.ts';
import { LineIndex, lineEnd, nextLine } from './text.ts';

export const BOM = '\ufeff';

/** A document, which may be empty, and the text that leads up to it: its `---` line and any BOM. */
export interface Section {
  readonly lead: string;
  readonly document: YamlDocument;
}

/**
 * Reads a file's documents. Like kubectl, it first cuts the text at each line that begins with
 * `---`. The sections' leads and texts, joined, are the input byte for byte.
 */
export function readStream(text: string, file?: string): Section[] {
  let lines: LineIndex | undefined;
  const lineAt = (offset: number): number => (lines ??= new LineIndex(text)).lineAt(offset);
  const sections: Section[] = [];
  const addSection = (leadStart: number, leadEnd: number, end: number): void => {
    const start = text.startsWith(BOM, leadEnd) && leadEnd < end ? leadEnd + 1 : leadEnd;
    const firstLine = (): number => lineAt(start);
    const document = new YamlDocument(text.slice(start, end), { file, firstLine });
    sections.push({ lead: text.slice(leadStart, start), document });
  };

  let [leadStart, leadEnd] = [0, 0];
  for (const { index, 0: marker } of text.matchAll(/^\ufeff?---/gm)) {
    if (!/^\s*(#|$)/.test(text.slice(index + marker.length, lineEnd(text, index)))) {
      const reason = 'only a comment may follow "---" on its line';
      throw new InputError(reason, { file, line: lineAt(index) });
    }
    if (index > 0) addSection(leadStart, leadEnd, index);
    [leadStart, leadEnd] = [index, nextLine(text, index)];
  }
  addSection(leadStart, leadEnd, text.length);
  return sections;
}

/** A file's documents without the empty ones. */
export function readDocuments(text: string, file?: string): YamlDocument[] {
  return readStream(text, file)
    .map(({ document }) => document)
    .filter(({ value }) => value !== null);
}
