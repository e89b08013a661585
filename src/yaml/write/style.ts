import { newlineOf } from '../text.ts';

/** The habits of a file that new text follows. */
export interface Style {
  /** How many spaces deeper than its key a nested map stands. */
  readonly mapIndent: number;
  /** How many spaces deeper than their key a list's dashes stand. */
  readonly listIndent: number;
  readonly newline: string;
}

/** As kubectl and kpt write. */
export const DEFAULT_STYLE: Style = { mapIndent: 2, listIndent: 0, newline: '\n' };

const NESTED_MAP = /^( *)[^\s#-].*:\r?\n\1( +)[^\s#-]/m;
const NESTED_LIST = /^( *(?:- +)?)[^\s#-].*:\r?\n( *)- /m;

/** Takes each habit from the first place where the text shows it. */
export function styleOf(text: string): Style {
  return new ObservedStyle(text);
}

/** Most edits add no map or list, so each indent is looked for only when it is first needed. */
class ObservedStyle implements Style {
  readonly newline: string;
  readonly #text: string;
  #mapIndent: number | undefined;
  #listIndent: number | undefined;

  constructor(text: string) {
    this.newline = newlineOf(text);
    this.#text = text;
  }

  get mapIndent(): number {
    return (this.#mapIndent ??=
      NESTED_MAP.exec(this.#text)?.[2]?.length ?? DEFAULT_STYLE.mapIndent);
  }

  get listIndent(): number {
    if (this.#listIndent !== undefined) return this.#listIndent;
    const [, beforeKey = '', beforeDash = ''] = NESTED_LIST.exec(this.#text) ?? [];
    return (this.#listIndent = Math.max(0, beforeDash.length - beforeKey.length));
  }
}
