/** Longer strings are kept as pieces of this length, which bounds the work at each position. */
const PIECE_LENGTH = 32;

/** Many strings to look for at once, in time that does not depend on how many there are. */
export class SubstringSet {
  readonly #shortest: number;
  readonly #pieces = new Set<string>();
  /** For the first characters of each piece, the lengths of the pieces that begin so. */
  readonly #lengths = new Map<string, number[]>();

  /** Strings of fewer than `shortest` characters are never looked for. */
  constructor(shortest: number) {
    this.#shortest = shortest;
  }

  get isEmpty(): boolean {
    return this.#pieces.size === 0;
  }

  add(text: string): void {
    if (text.length < this.#shortest) return;
    for (let start = 0; start < text.length; start += PIECE_LENGTH) {
      // The last piece overlaps the one before it, so that it is no shorter.
      const end = Math.min(start + PIECE_LENGTH, text.length);
      const piece = text.slice(Math.max(0, end - PIECE_LENGTH), end);
      const beginning = piece.slice(0, this.#shortest);
      const lengths = this.#lengths.get(beginning) ?? [];
      if (!lengths.includes(piece.length)) this.#lengths.set(beginning, [...lengths, piece.length]);
      this.#pieces.add(piece);
    }
  }

  /** For each character of `text`, 1 if it is part of one of the strings and otherwise 0. */
  coverageOf(text: string): Uint8Array {
    const covered = new Uint8Array(text.length);
    for (let at = 0; !this.isEmpty && at + this.#shortest <= text.length; at++) {
      for (const length of this.#lengths.get(text.slice(at, at + this.#shortest)) ?? []) {
        if (this.#pieces.has(text.slice(at, at + length))) covered.fill(1, at, at + length);
      }
    }
    return covered;
  }
}
