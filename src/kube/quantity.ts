import type { Value } from '../value/index.ts';

const SYNTAX = /^([-+]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?\d+))?$/;
const BINARY_PREFIXES = 'KMGTPE';
/** From nano to exa, a factor of 1,000 apart. The space stands for no prefix. */
const DECIMAL_PREFIXES = 'num kMGTPE';
const NANO = -9;
const MAX_INT64 = 2n ** 63n - 1n;
/** A term this many decimal places below another is lost in their sum, which bounds the work. */
const MAX_SUM_DIGITS = 10_000;

const abs = (n: bigint): bigint => (n < 0n ? -n : n);
const shifted = (n: bigint, places: number): bigint =>
  places === 0 || n === 0n ? n : n * 10n ** BigInt(places);

/** An exact Kubernetes quantity, such as `500m` or `1.5Gi`. No exponent makes it slow. */
export class Quantity {
  /** The value is `digits` × 10^`exponent`. */
  readonly #digits: bigint;
  readonly #exponent: number;

  private constructor(digits: bigint, exponent: number) {
    this.#digits = digits;
    this.#exponent = digits === 0n ? 0 : exponent;
  }

  static of(integer: bigint | number): Quantity {
    return new Quantity(BigInt(integer), 0);
  }

  /** What the API server reads from a field: a number, or a string with any space around it. */
  static from(value: Value | undefined): Quantity | undefined {
    // The server trims the JSON text, in which tabs and line breaks are still escapes.
    if (typeof value === 'string') {
      return /[\t-\r]/.test(value) ? undefined : this.parse(value.trim());
    }
    const isNumber = typeof value === 'number' || typeof value === 'bigint';
    return isNumber ? this.parse(String(value)) : undefined;
  }

  /**
   * Undefined for text that is no quantity. As in Kubernetes, anything finer than a nano-unit is
   * rounded away from zero, and a value with a binary suffix is capped at 2^63 - 1.
   */
  static parse(text: string): Quantity | undefined {
    const match = text === '' ? null : SYNTAX.exec(text);
    if (match === null) return undefined;
    const [, sign, whole = '', fraction = '', binary, decimal = ' ', written] = match;
    if (written !== undefined && BigInt.asIntN(64, BigInt(written)) !== BigInt(written)) {
      return undefined;
    }
    const scale =
      written === undefined
        ? NANO + 3 * DECIMAL_PREFIXES.indexOf(decimal)
        : Number(BigInt.asIntN(32, BigInt(written)));
    // A bare suffix reads as zero, except where Kubernetes leaves 64-bit arithmetic.
    const isBare = whole === '' && fraction === '';
    if (isBare && (scale < NANO || binary === 'P' || binary === 'E')) return undefined;

    const bits = binary === undefined ? 0 : 10 * (BINARY_PREFIXES.indexOf(binary) + 1);
    const digits = BigInt(whole + fraction) << BigInt(bits);
    let size = new Quantity(digits, scale - fraction.length).roundedUp(NANO);
    if (bits > 0 && size.compare(Quantity.of(MAX_INT64)) > 0) size = Quantity.of(MAX_INT64);
    return sign === '-' ? size.negated() : size;
  }

  get sign(): -1 | 0 | 1 {
    if (this.#digits === 0n) return 0;
    return this.#digits < 0n ? -1 : 1;
  }

  get isInteger(): boolean {
    return this.#exponent >= 0 || this.compare(this.roundedUp(0)) === 0;
  }

  /** The power of ten just above the absolute value. */
  get #magnitude(): number {
    return String(abs(this.#digits)).length + this.#exponent;
  }

  /** Negative, zero or positive, as this is less than, equal to or greater than `other`. */
  compare(other: Quantity): -1 | 0 | 1 {
    if (this.#exponent !== other.#exponent) return this.sub(other).sign;
    if (this.#digits === other.#digits) return 0;
    return this.#digits < other.#digits ? -1 : 1;
  }

  add(other: Quantity): Quantity {
    if (this.#exponent < other.#exponent) return other.add(this);
    const gap = this.#exponent - other.#exponent;
    if (gap > MAX_SUM_DIGITS) {
      if (other.sign === 0) return this;
      if (this.#exponent - other.#magnitude > MAX_SUM_DIGITS) return this;
    }
    return new Quantity(shifted(this.#digits, gap) + other.#digits, other.#exponent);
  }

  sub(other: Quantity): Quantity {
    return this.add(other.negated());
  }

  negated(): Quantity {
    return new Quantity(-this.#digits, this.#exponent);
  }

  /** Rounded away from zero to a multiple of 10^`exponent`: -3 gives whole milli-units. */
  roundedUp(exponent: number): Quantity {
    if (this.#exponent >= exponent) return this;
    if (this.#magnitude <= exponent) return new Quantity(BigInt(this.sign), exponent);
    const unit = shifted(1n, exponent - this.#exponent);
    const carry = this.#digits % unit === 0n ? 0n : BigInt(this.sign);
    return new Quantity(this.#digits / unit + carry, exponent);
  }

  /** The value, if it is an integer that fits in 64 bits. */
  toInt64(): bigint | undefined {
    if (!this.isInteger || this.#magnitude > String(MAX_INT64).length) return undefined;
    const whole = this.roundedUp(0);
    const value = shifted(whole.#digits, whole.#exponent);
    return BigInt.asIntN(64, value) === value ? value : undefined;
  }

  /** The nearest floating-point number, which may be infinite. */
  toNumber(): number {
    return Number(`${this.#digits}e${this.#exponent}`);
  }
}
