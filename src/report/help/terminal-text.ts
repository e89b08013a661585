// Lays out help text for a terminal.

const WIDTH = 80;

/** One paragraph, filled to the width. `firstMargin` takes the place of `margin` on its first line. */
export function wrap(text: string, margin = '', firstMargin = margin): string {
  const line = new RegExp(`(\\S.{0,${WIDTH - margin.length - 1}}|\\S+)(?: +|$)`, 'g');
  const lines = Array.from(text.replace(/\s*\n\s*/g, ' ').matchAll(line), ([, words]) => words);
  return firstMargin + lines.join(`\n${margin}`);
}

/** A term, such as a config key, with its explanation indented below it. */
export function entry(term: string, ...explanations: string[]): string {
  return [`  ${term}`, ...explanations.map((text) => wrap(text, '      '))].join('\n');
}

/** Refills paragraphs and bullet lists, and turns a table's rows into entries. Code is indented. */
export function markdownForTerminal(markdown: string): string {
  const blocks = markdown.match(/^```[^]*?^```$|.+(?:\n(?!```).+)*/gm) ?? [];
  return blocks.map(layOut).join('\n\n');
}

function layOut(block: string): string {
  if (block.startsWith('|')) return tableAsEntries(block);
  if (block.startsWith('```')) {
    return block.replace(/^```.*\n|\n```$/g, '').replace(/^(?=.)/gm, '  ');
  }
  if (/^\s/.test(block)) return block;
  // An indented line continues a list's item. After other text it is meant to be a line of its own.
  return block
    .split(/\n(?=- |\d+\. )/)
    .map((part) => {
      const [marker = ''] = /^(- |\d+\. )/.exec(part) ?? [];
      if (marker !== '') return wrap(part.slice(marker.length), ' '.repeat(marker.length), marker);
      return part
        .split(/\n(?= )/)
        .map((line) => wrap(line, /^ */.exec(line)?.[0]))
        .join('\n');
    })
    .join('\n');
}

function tableAsEntries(table: string): string {
  const [[, ...headings] = [], , ...rows] = table.split('\n').map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const labelled = (cell: string, column: number): string =>
    headings.length > 1 ? `${headings[column]}: ${cell}` : cell;
  return rows.map(([term = '', ...cells]) => entry(term, ...cells.map(labelled))).join('\n');
}
