import { placeOf, type Result } from '../krm/index.ts';
import { formatPath } from '../value/index.ts';
import { LINE_BREAK, type YamlDocument } from '../yaml/index.ts';
import { unpainted, type Paint } from './paint.ts';
import { printable } from './printable.ts';
import { withKeysHidden } from './secrets/hidden-keys.ts';
import { maskDocument } from './secrets/mask.ts';

const COLOURS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;
const LONGEST_EXCERPT = 200;

/** `Kind/namespace/name field: message`, without the parts that a result lacks. */
export function describe({ resource, field = [], message }: Result): string {
  const subject = `${String(resource ?? '')} ${formatPath(field)}`.trim();
  return subject === '' ? message : `${subject}: ${message}`;
}

/**
 * Results for people, one to a line, in the `file:line:` form that editors make links of. Errors and
 * warnings are followed by their source line.
 */
export function textReport(
  results: readonly Result[],
  paint: Paint = unpainted,
  margin = '',
): string {
  const excerpts = new Excerpts();
  const entries = results.map(withKeysHidden).map((result) => {
    const { severity, code } = result;
    const { file, line } = placeOf(result);
    const where =
      file === undefined ? '' : `${printable(file)}:${line === undefined ? '' : `${line}:`} `;
    const entry = `${paint('bold', where)}${paint(COLOURS[severity], severity)}: ${printable(describe(result))} ${paint('dim', `[${printable(code)}]`)}`;
    const excerpt =
      severity === 'info' || line === undefined ? undefined : excerpts.at(result, line);
    const quoted =
      excerpt &&
      `${margin}${paint('dim', `${String(line).padStart(6)} |`)} ${printable(excerpt)}\n`;
    return `${margin}${entry}\n${quoted ?? ''}`;
  });
  return entries.join('');
}

class Excerpts {
  readonly #lines = new Map<YamlDocument, readonly string[]>();

  at({ resource, place }: Result, line: number): string | undefined {
    const document = resource?.origin.source?.document;
    if (document === undefined || place !== undefined) return undefined;
    const lines = this.#lines.get(document) ?? maskDocument(document).split(LINE_BREAK);
    this.#lines.set(document, lines);
    const text = lines[line - (document.placeAt(0).line ?? 1)];
    return text !== undefined && text.length <= LONGEST_EXCERPT ? text : undefined;
  }
}
