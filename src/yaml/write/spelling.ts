import type { Scalar } from '../../value/index.ts';
import { resolvePlain } from '../read/scalars/scalars.ts';

export type Quote = '"' | "'";

const READS_AS_SYNTAX = /^([\s?:,[\]{}#&*!|>'"%@`]|-( |$)|---|\.\.\.|<<$|=$|$)|: | #|[\s:]$/;
const READS_AS_FLOW_SYNTAX = /[,[\]{}?:]/;
/** Strings to Kubernetes that other readers take for dates, base-60 numbers or huge floats. */
const READS_AS_NUMBER_ELSEWHERE =
  /^(\d{4}-\d\d?-\d\d?|[-+]?(\d[\d_]*(:[\d_.]+)+|[\d_.]+e[-+]?\d+)$)/i;

/** Whether it has what only an escape can carry: controls, or what YAML 1.1 takes for line breaks. */
export function needsEscapes(text: string): boolean {
  return /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u.test(text);
}

/** Most keys and values are such words, which only a keyword like `no` keeps from being plain. */
const WORD = /^[A-Za-z][\w./@-]*$/;

function canBePlain(text: string, inFlow: boolean): boolean {
  if (WORD.test(text)) return resolvePlain(text) === text;
  return (
    !READS_AS_SYNTAX.test(text) &&
    !(inFlow && READS_AS_FLOW_SYNTAX.test(text)) &&
    !needsEscapes(text) &&
    !READS_AS_NUMBER_ELSEWHERE.test(text) &&
    resolvePlain(text) === text
  );
}

/** Whether a string has several lines and reads back from `|` without an indentation indicator. */
export function suitsLiteralBlock(text: string): boolean {
  if (!text.includes('\n') || /^\s/.test(text)) return false;
  if (needsEscapes(text.replace(/[\n\t]/g, ' '))) return false;
  return !/\n[ \t]/.test(text.slice(text.trimEnd().length));
}

/** One UTF-16 unit as YAML, JSON and JavaScript all escape it. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Double quotes give text that is JSON too. Single ones are used only where they can be. */
export function quoted(text: string, quote: Quote = '"'): string {
  if (quote === "'" && !needsEscapes(text)) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, unicodeEscape);
}

/** A scalar on one line, quoted only if YAML 1.1, 1.2 or Kubernetes could misread it. */
export function spell(value: Scalar, inFlow = false, quote?: Quote): string {
  if (typeof value === 'string') return canBePlain(value, inFlow) ? value : quoted(value, quote);
  const isInexactInteger = Number.isInteger(value) && !Number.isSafeInteger(value);
  return typeof value === 'number' && isInexactInteger ? value.toExponential() : String(value);
}
