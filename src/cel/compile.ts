import { didYouMean } from '../value/index.ts';
import { selectField, selectItem, type Access } from './access.ts';
import { metered } from './budget.ts';
import { overloads } from './builtins/index.ts';
import { callFunction, checkLiteralArgument } from './calls.ts';
import { CelUndecided, fail } from './errors.ts';
import { alternative, conditional, logical } from './logic.ts';
import { compileMacro } from './macros.ts';
import { totalCost, type Node, type Scope, type Variable } from './node.ts';
import {
  parse,
  type Call,
  type Entry,
  type Expression,
  type FieldSelection,
  type Message,
} from './parse.ts';
import { RESERVED } from './reserved-words.ts';
import {
  BASIC_TYPES,
  describeType,
  DYN,
  join,
  STRING,
  typeOf,
  UNSET,
  type CelType,
} from './types.ts';
import {
  Boxed,
  isOptional,
  known,
  roughSizeOf,
  toMapKey,
  typeNameOf,
  type CelValue,
  type MapKey,
} from './values.ts';

/** What compiling finds out about an expression as a whole. */
interface Usage {
  /** The names of the variables that it reads. */
  readonly uses: Set<string>;
  /** The most recent language feature that it uses, and the first minor release that accepts it. */
  newest: { readonly minor: number; readonly feature: string };
}

export interface Program extends Readonly<Usage> {
  readonly type: CelType;
  /** A lower bound of the cost that the server estimates for its worst case. */
  readonly cost: number;

  /** Takes the variables' values in the order of their declaration. Throws as `compile` does. */
  evaluate(...values: CelValue[]): CelValue;
}

const PACKAGES = new Set(['google', 'kubernetes', 'net', 'optional_type']);

/**
 * Parses and type-checks an expression, and estimates its cost in a minor release. Throws a
 * `CelError` for what the server refuses, and `CelUndecided` for what is not supported here.
 */
export function compile(
  source: string,
  variables: Readonly<Record<string, CelType>>,
  minor: number,
): Program {
  const usage: Usage = { uses: new Set(), newest: { minor: 0, feature: '' } };
  const declared = Object.entries(variables).map(([name, type]) => ({ name, type, isPath: true }));
  const { type, cost, run } = metered(() =>
    new Compiler(declared, usage, minor).compile(parse(source)),
  );
  return { ...usage, type, cost, evaluate: (...values) => metered(() => run(values)) };
}

const constant = (value: CelValue): Node => ({
  type: typeOf(typeNameOf(value)),
  cost: 0,
  size: roughSizeOf(value),
  run: () => value,
});

interface NamedVariable extends Variable {
  readonly name: string;
}

class Compiler implements Scope {
  readonly minor: number;
  /** In the order of their slots in a frame. A later one hides an earlier one of the same name. */
  readonly #variables: readonly NamedVariable[];
  readonly #usage: Usage;

  constructor(variables: readonly NamedVariable[], usage: Usage, minor: number) {
    this.minor = minor;
    this.#variables = variables;
    this.#usage = usage;
  }

  get slots(): number {
    return this.#variables.length;
  }

  with(name: string, variable: Variable): Scope {
    return new Compiler([...this.#variables, { ...variable, name }], this.#usage, this.minor);
  }

  needs(minor: number, feature: string): void {
    if (minor > this.#usage.newest.minor) this.#usage.newest = { minor, feature };
  }

  /** Only the arguments of `format` may be a list of mixed types. */
  compile(expression: Expression, allowsMixedTypes = false): Node {
    switch (expression.kind) {
      case 'literal':
        return constant(expression.value);
      case 'name':
        return this.#name(expression.name);
      case 'select':
        return this.#select(expression, expression.isOptional ? 'optional' : 'get');
      case 'call':
        return this.#call(expression);
      case 'message':
        return this.#message(expression);
      default:
        return this.#collection(expression.kind, expression.entries, allowsMixedTypes);
    }
  }

  #name(name: string): Node {
    const slot = this.#variables.findLastIndex((variable) => variable.name === name);
    const variable = this.#variables[slot];
    if (variable !== undefined) {
      this.#usage.uses.add(name);
      return {
        type: variable.type,
        isPath: variable.isPath,
        cost: 1,
        run: (frame) => known(frame[slot] ?? null),
      };
    }
    if (BASIC_TYPES.has(name) || name === 'null_type') return constant(new Boxed('type', name));
    if (PACKAGES.has(name)) throw new CelUndecided('it refers to a type by its full name');
    const isField = this.#variables[0]?.type.fields?.get(name) !== undefined;
    const advice = isField
      ? `; write self.${name}`
      : didYouMean(
          name,
          this.#variables.map((other) => other.name),
        );
    return fail(`there is no variable "${name}"${advice}`);
  }

  #select({ operand, field }: FieldSelection, access: Access): Node {
    const owner = this.compile(operand);
    if (RESERVED.has(field) && owner.type.fields?.get(`__${field}__`) !== undefined) {
      this.needs(32, `"${field}" in place of "__${field}__"`);
    }
    return selectField(owner, field, access);
  }

  #call(call: Call): Node {
    const { name, args } = call;
    const first = args[0];
    if (name === 'has' && args.length === 1) {
      if (first?.kind !== 'select' || first.isOptional) {
        return fail('has() takes a field selection, as in has(self.name)');
      }
      return this.#select(first, 'has');
    }
    if (
      name.startsWith('.') &&
      first?.kind === 'name' &&
      overloads().named(first.name + name).length > 0
    ) {
      return this.#call({ kind: 'call', name: first.name + name, args: args.slice(1) });
    }
    const macro = compileMacro(call, this);
    if (macro !== undefined) return macro;

    const nodes = args.map((arg) => this.compile(arg, name === '.format'));
    if (name === '&&' || name === '||') return logical(name, nodes);
    const { 0: a, 1: b, 2: c } = nodes;
    if (name === '?:' && a && b && c) return conditional(a, b, c);
    if ((name === '.or' || name === '.orValue') && a && b && !c) return alternative(name, a, b);
    if (name.startsWith('[') && a && b) {
      return selectItem(a, b, name === '[?]' ? 'optional' : 'get');
    }
    checkLiteralArgument(name, args);
    return callFunction(name, nodes, this);
  }

  /**
   * Only a mutating admission policy may build messages, whose types it declares as variables.
   * They are checked here, and never evaluated.
   */
  #message({ type, entries }: Message): Node {
    const [root = ''] = type.split('.');
    if (PACKAGES.has(root)) throw new CelUndecided('it builds a protocol buffer message');
    if (!this.#variables.some(({ name }) => name === root)) fail(`there is no type "${type}"`);
    const values = entries.map(({ key, value, isOptional: mayBeLeftOut }) => {
      if (key?.kind !== 'name') {
        return fail(`syntax error: a field of ${type} must be a plain name`);
      }
      const node = this.compile(value);
      if (type !== 'JSONPatch' || key.name === 'value') return node;
      if (!['op', 'path', 'from'].includes(key.name)) fail(`${type} has no field "${key.name}"`);
      return mayBeLeftOut || join(node.type, STRING) ? node : fail(`${key.name} must be a string`);
    });
    return { type: typeOf(type), cost: totalCost(values), run: () => fail('it builds a message') };
  }

  #collection(kind: 'list' | 'map', written: readonly Entry[], allowsMixedTypes: boolean): Node {
    const entries = written.map(({ key, value, isOptional: mayBeLeftOut }) => ({
      key: key === undefined ? constant(null) : this.compile(key),
      value: this.compile(value, allowsMixedTypes),
      mayBeLeftOut,
    }));
    const common = (types: readonly CelType[]): CelType =>
      types.reduce(
        (a, b) =>
          join(a, b) ??
          (allowsMixedTypes
            ? DYN
            : fail(`a ${kind} mixes ${describeType(a)} and ${describeType(b)}`)),
        UNSET,
      );
    // A list or map cannot be a key. Typing one as dyn keeps nested literals from growing
    // exponentially.
    const keyType = common(entries.map(({ key }) => (key.type.params.length > 0 ? DYN : key.type)));
    const valueType = common(
      entries.map(({ value, mayBeLeftOut }) =>
        mayBeLeftOut ? (value.type.params[0] ?? DYN) : value.type,
      ),
    );
    return {
      type: kind === 'list' ? typeOf('list', valueType) : typeOf('map', keyType, valueType),
      cost:
        totalCost(entries.flatMap(({ key, value }) => [key, value])) + (kind === 'list' ? 10 : 30),
      size: entries.length,
      run(frame) {
        const collection = kind === 'list' ? ([] as CelValue[]) : new Map<MapKey, CelValue>();
        for (const { key, value, mayBeLeftOut } of entries) {
          const item = value.run(frame);
          const content = mayBeLeftOut && isOptional(item) ? item.content : item;
          if (content === undefined) continue;
          if (Array.isArray(collection)) collection.push(content);
          else collection.set(toMapKey(key.run(frame)), content);
        }
        return collection;
      },
    };
  }
}
