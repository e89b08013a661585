// A setter is a named value. A field takes it through a line comment: `# kpt-set: ${image}:${tag}`.
import { inlineConfig, type Resource } from '../../../src/krm/index.ts';
import {
  InputError,
  isList,
  isMap,
  listOf,
  textAt,
  type Path,
  type Value,
} from '../../../src/value/index.ts';
import { asWritten, readDocuments } from '../../../src/yaml/index.ts';
import { mayHoldAliases } from './aliases.ts';
import { isSamePackage, pathBeside, pathOf } from './files.ts';

export const MARK = '# kpt-set: ';
const REFERENCE = /\$\{([^}]*)\}/g;

/** A scalar or a list that has a setter comment. */
export interface MarkedField {
  readonly path: Path;
  readonly pattern: string;
}

export function referenceTo(name: string): string {
  return `\${${name}}`;
}

/** The setters that a pattern names, in order, with repeats. */
export function namesIn(pattern: string): string[] {
  return Array.from(pattern.matchAll(REFERENCE), ([, name = '']) => name);
}

/** A comment marks nothing on a map, an alias, a key without a value, or a list within a list. */
export function markedFields(item: Resource): MarkedField[] {
  return item.lineComments().flatMap(({ path, text }) => {
    if (!text.startsWith(MARK)) return [];
    const value = item.get(path);
    // Only the text tells these from other values, and it is slow to look up.
    const kind = value === null || mayHoldAliases(item) ? item.syntaxAt(path)?.kind : undefined;
    const isBlank = value === null && kind === 'empty';
    const isInnerList = isList(value) && typeof path.at(-1) === 'number';
    if (isMap(value) || isBlank || isInnerList || kind === 'alias') return [];
    return { path, pattern: text.slice(MARK.length).trim() };
  });
}

/**
 * The values that a pattern was filled with to give `text`. It may match part of one line, and each
 * setter takes as much as it can. Nothing is recovered if that leaves any of them empty.
 */
export function recoverValues(pattern: string, text: string): Map<string, string> {
  const literals = pattern.split(REFERENCE).filter((_part, index) => index % 2 === 0);
  for (const line of text.split('\n')) {
    const gaps = gapsBetween(literals, line);
    if (gaps === undefined) continue;
    if (gaps.includes('')) break;
    return new Map(namesIn(pattern).map((name, index) => [name, gaps[index] ?? '']));
  }
  return new Map();
}

/** The first literal goes as far left as it can and the rest as far right, so nothing is retried. */
function gapsBetween([first = '', ...rest]: readonly string[], line: string): string[] | undefined {
  const start = line.indexOf(first);
  if (start < 0) return undefined;
  let remaining = line.slice(start + first.length);
  const pieces: string[] = [];
  for (const literal of rest.toReversed()) {
    const position = remaining.lastIndexOf(literal);
    if (position < 0) return undefined;
    pieces.unshift(remaining.slice(position + literal.length));
    remaining = remaining.slice(0, position);
  }
  // What follows the last literal is outside the match.
  return [remaining, ...pieces].slice(0, -1);
}

/** The list that a setter's value spells in YAML, if it does, and its items as they are written. */
export function listIn(text: string): { value: readonly Value[]; texts: string[] } | undefined {
  try {
    const [document] = readDocuments(text);
    if (!document || !isList(document.value)) return undefined;
    return { value: document.value, texts: textsIn(asWritten(document.value, document.root)) };
  } catch (problem) {
    if (problem instanceof InputError) return undefined;
    throw problem;
  }
}

/** The items of a list that was read as written. A map or a list among them counts as empty text. */
export function textsIn(written: Value | undefined): string[] {
  return listOf(written).map((item) => (typeof item === 'string' ? item : ''));
}

/** An apply-setters step of a Kptfile. It has its setters inline, in a file, or nowhere. */
export interface SettersStep {
  readonly path: Path;
  readonly inline: Resource | undefined;
  readonly configPath: string;
}

export function settersSteps(kptfile: Resource): SettersStep[] {
  return listOf(kptfile.get(['pipeline', 'mutators'])).flatMap((step, index) => {
    if (!textAt(step, 'image').includes('apply-setters')) return [];
    const path = ['pipeline', 'mutators', index];
    const data = kptfile.asWritten([...path, 'configMap']);
    const inline = isMap(data) ? inlineConfig(data) : undefined;
    return { path, inline, configPath: textAt(step, 'configPath') };
  });
}

/** The item that a step's `configPath` names. */
export function configOf(
  { configPath }: SettersStep,
  kptfile: Resource,
  items: readonly Resource[],
): Resource | undefined {
  const file = pathBeside(kptfile, configPath);
  return items.find((item) => pathOf(item) === file && isSamePackage(item, kptfile));
}
