// The script in a config, and where in the user's file its errors are.
import { error, type Resource, type Result } from '../../../src/krm/index.ts';
import {
  decodeUtf8,
  formatPosition,
  Script,
  type StarlarkError,
} from '../../../src/starlark/index.ts';
import type { Path, Place } from '../../../src/value/index.ts';
import { badConfig, requireKind } from '../common/config.ts';

const MOST_CALLERS_SHOWN = 3;

/** A step's script is looked at before the pipeline starts, and again when the step runs. */
const parsed = new WeakMap<Resource, Script>();

export class ScriptConfig {
  readonly config: Resource;
  readonly text: string;
  readonly #field: Path;

  /** Throws a `Failure` unless the config has a script. */
  constructor(given: Resource | undefined) {
    this.config = requireKind(given, ['StarlarkRun', 'ConfigMap']);
    const field = this.config.kind === 'ConfigMap' ? ['data', 'source'] : ['source'];
    this.#field = field;
    this.text = this.config.text(field) ?? '';
    if (this.text === '') throw badConfig('source must hold a script', this.config, ...field);
  }

  /** Throws a `StarlarkError` for a fault in its syntax. */
  parse(): Script {
    const { config, text } = this;
    const script = parsed.get(config) ?? new Script(config.name || 'starlark-function-run', text);
    parsed.set(config, script);
    return script;
  }

  resultOf({ message, trace }: StarlarkError): Result {
    const [position, ...callers] = trace;
    const place = this.#placeOf(position?.line ?? 0);
    // The script's own message is for the package's user, to whom its lines mean nothing.
    if (message.startsWith('fail: ')) {
      return { ...error('script-failed', decodeUtf8(message)), place };
    }
    const where = position ? `${formatPosition(position)}: ` : '';
    const lines = [...new Set(callers.map(({ line }) => line))].slice(0, MOST_CALLERS_SHOWN);
    const calls = lines.map((line) => `, called from line ${line}`).join('');
    return { ...error('script-error', where + decodeUtf8(message) + calls), place };
  }

  /** Only in a literal block is each line of the script a line of the file. */
  #placeOf(scriptLine: number): Place {
    const { file, line } = this.config.placeOf(this.#field);
    const isLiteralBlock = this.config.syntaxAt(this.#field)?.source.startsWith('|');
    return { file, line: line !== undefined && isLiteralBlock ? line + scriptLine : line };
  }
}
