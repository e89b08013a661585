import { memoise } from '../value/index.ts';
import { CelUndecided, fail } from './errors.ts';
import { tokenize, type Token } from './tokens.ts';
import type { CelValue } from './values.ts';

/** Operators are calls. A method's name begins with a dot, and its target is the first argument. */
export type Expression =
  | { readonly kind: 'literal'; readonly value: CelValue }
  | { readonly kind: 'name'; readonly name: string }
  | FieldSelection
  | Call
  | { readonly kind: 'list' | 'map'; readonly entries: readonly Entry[] }
  | Message;

/** `Type.name{field: value}`. Each entry's key is a name. */
export interface Message {
  readonly kind: 'message';
  readonly type: string;
  readonly entries: readonly Entry[];
}

export interface FieldSelection {
  readonly kind: 'select';
  readonly operand: Expression;
  readonly field: string;
  readonly isOptional: boolean;
}

export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
}

export interface Entry {
  /** Only in a map or message. */
  readonly key?: Expression;
  readonly value: Expression;
  /** Written with `?`: the value is an optional, and none leaves the entry out. */
  readonly isOptional: boolean;
}

/** The binary operators' levels, from the loosest to the tightest. */
const PRECEDENCE = new Map(
  ['||', '&&', '< <= > >= == != in', '+ -', '* / %'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level]),
  ),
);
const MAX_DEPTH = 250;
const END: Token = { kind: 'end', text: '' };

const call = (name: string, ...args: Expression[]): Call => ({ kind: 'call', name, args });

function dottedName(expression: Expression): string | undefined {
  if (expression.kind === 'name') return expression.name;
  if (expression.kind !== 'select') return undefined;
  const owner = dottedName(expression.operand);
  return owner && `${owner}.${expression.field}`;
}

/** Throws a `CelError` for a syntax error. A CRD often repeats a rule in many places. */
export const parse = memoise((source: string): Expression => new Parser(tokenize(source)).whole());

class Parser {
  readonly #tokens: readonly Token[];
  #position = 0;
  /** An upper bound on the depth of the tree, which everything after parsing recurses over. */
  #depth = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  whole(): Expression {
    const expression = this.#conditional();
    return this.#next.kind === 'end' ? expression : this.#unexpected();
  }

  get #next(): Token {
    return this.#tokens[this.#position] ?? END;
  }

  #conditional(): Expression {
    const outer = this.#depth;
    this.#deepen();
    let expression = this.#binary(0);
    if (this.#accept('?')) {
      const whenTrue = this.#binary(0);
      this.#expect(':');
      expression = call('?:', expression, whenTrue, this.#conditional());
    }
    this.#depth = outer;
    return expression;
  }

  #binary(loosest: number): Expression {
    const outer = this.#depth;
    let left = this.#unary();
    for (let count = 1; ; count++) {
      const level = PRECEDENCE.get(this.#next.text);
      if (level === undefined || level < loosest) return left;
      this.#depth = outer;
      this.#deepen(count);
      left = call(this.#take().text, left, this.#binary(level + 1));
    }
  }

  #unary(): Expression {
    const { text } = this.#next;
    if (text !== '!' && text !== '-') return this.#member();
    this.#take();
    this.#deepen();
    const operand = this.#unary();
    // Folded here, since the smallest int would overflow if it were read as positive and then
    // negated.
    const isNegativeInt =
      text === '-' && operand.kind === 'literal' && typeof operand.value === 'bigint';
    return isNegativeInt ? { kind: 'literal', value: -operand.value } : call(text, operand);
  }

  #member(): Expression {
    for (let operand = this.#primary(); ; this.#deepen()) {
      if (this.#accept('[')) {
        operand = call(this.#accept('?') ? '[?]' : '[]', operand, this.#conditional());
        this.#expect(']');
      } else if (this.#accept('.')) {
        const isOptional = this.#accept('?');
        const field = this.#name();
        operand =
          !isOptional && this.#accept('(')
            ? call(`.${field}`, operand, ...this.#arguments())
            : { kind: 'select', operand, field, isOptional };
      } else {
        const type = this.#next.text === '{' ? dottedName(operand) : undefined;
        if (type === undefined) return operand;
        this.#take();
        operand = { kind: 'message', type, entries: this.#entries('}') };
      }
    }
  }

  #primary(): Expression {
    if (this.#next.kind === 'literal') {
      return { kind: 'literal', value: this.#take().value ?? null };
    }
    if (this.#accept('[')) return { kind: 'list', entries: this.#entries(']') };
    if (this.#accept('{')) return { kind: 'map', entries: this.#entries('}') };
    if (this.#accept('(')) {
      const inner = this.#conditional();
      this.#expect(')');
      return inner;
    }
    this.#accept('.');
    const name = this.#name();
    return this.#accept('(') ? call(name, ...this.#arguments()) : { kind: 'name', name };
  }

  #arguments(): Expression[] {
    const args: Expression[] = [];
    while (!this.#accept(')')) {
      if (args.length > 0) this.#expect(',');
      if (args.push(this.#conditional()) > MAX_DEPTH) fail('a call has too many arguments');
    }
    return args;
  }

  #entries(close: ']' | '}'): Entry[] {
    const entries: Entry[] = [];
    while (!this.#accept(close)) {
      const isOptional = this.#accept('?');
      const key = close === '}' ? this.#conditional() : undefined;
      if (key !== undefined) this.#expect(':');
      entries.push({ key, value: this.#conditional(), isOptional });
      if (this.#next.text !== close) this.#expect(',');
    }
    return entries;
  }

  #deepen(levels = 1): void {
    this.#depth += levels;
    if (this.#depth > MAX_DEPTH) throw new CelUndecided('it is nested too deeply');
  }

  #take(): Token {
    return this.#tokens[this.#position++] ?? END;
  }

  #name(): string {
    return this.#next.kind === 'name' ? this.#take().text : this.#unexpected();
  }

  #accept(symbol: string): boolean {
    const isNext = this.#next.text === symbol;
    if (isNext) this.#position++;
    return isNext;
  }

  #expect(symbol: string): void {
    if (!this.#accept(symbol)) this.#unexpected();
  }

  #unexpected(): never {
    const { kind, text } = this.#next;
    return fail(
      kind === 'end'
        ? 'syntax error: it ends too early'
        : `syntax error at ${JSON.stringify(text)}`,
    );
  }
}
