import type { Measurement } from './measure.ts';

export interface Comparison {
  readonly work: string;
  readonly ours: readonly Measurement[];
  readonly peers: readonly Measurement[];
}

const TITLE = 'Time taken on 1,000 resources. Shorter is better.';

/** The comparisons that the README shows, by their titles in the benchmark's output. */
const HEADLINES = [
  {
    work: 'render, five steps, 1000',
    label: 'Render five steps',
    peer: 'kpt, with steps that do nothing',
  },
  { work: 'fn starlark, 1000', label: 'Run a Starlark script', peer: 'the real starlark function' },
  { work: 'validate, 1000', label: 'Validate', peer: 'kubeconform' },
  { work: 'live apply, 1000, first run', label: 'Apply new objects', peer: 'kubectl apply' },
  { work: 'live apply, 1000, no change', label: 'Apply unchanged objects', peer: 'kubectl apply' },
];

const WIDTH = 720;
const MARGIN = 16;
const LONGEST_BAR = 440;
const TITLE_HEIGHT = 32;
const ROW_HEIGHT = 66;

/** An SVG with a pair of bars for each headline, on a scale of its own: ours and the fastest peer's. */
export function chartOf(comparisons: readonly Comparison[]): string {
  const rows = HEADLINES.map(({ work, label, peer }, index) => {
    const { ours: [own] = [], peers = [] } = comparisons.find((one) => one.work === work) ?? {};
    if (own === undefined || peers.length === 0) {
      throw new Error(`the chart needs "${work}" and its peer`);
    }
    const theirs = Math.min(...peers.map(({ seconds }) => seconds));
    const top = MARGIN + TITLE_HEIGHT + index * ROW_HEIGHT;
    const bar = (y: number, name: string, seconds: number, colour: string): string => {
      const length = Math.round((LONGEST_BAR * seconds) / Math.max(own.seconds, theirs));
      return (
        `<rect x="${MARGIN}" y="${y}" width="${length}" height="15" rx="2" fill="${colour}"/>` +
        `<text x="${MARGIN + length + 8}" y="${y + 12}">${name}: ${seconds.toFixed(2)} s</text>`
      );
    };
    const ratio = (theirs / own.seconds).toPrecision(2);
    return [
      `<text x="${MARGIN}" y="${top + 12}" font-weight="bold">${label}: ${Number(ratio)} times as fast</text>`,
      bar(top + 19, 'preapply', own.seconds, '#1f6feb'),
      bar(top + 37, peer, theirs, '#afb8c1'),
    ].join('');
  });
  const height = MARGIN + TITLE_HEIGHT + rows.length * ROW_HEIGHT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${TITLE}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    `<text x="${MARGIN}" y="${MARGIN + 14}" font-size="15">${TITLE}</text>`,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
