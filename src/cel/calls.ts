import { didYouMean } from '../value/index.ts';
import { overloads } from './builtins/index.ts';
import { CelError, fail, orProblem } from './errors.ts';
import { sizeOf, totalCost, type Node, type Scope } from './node.ts';
import { invoke, type Overload } from './overloads.ts';
import type { Expression } from './parse.ts';
import { bind, describeType, DYN, substitute, type CelType } from './types.ts';
import type { CelValue } from './values.ts';

/** Checks a call of a library function or operator, and narrows down its overloads. */
export function callFunction(name: string, args: readonly Node[], scope: Scope): Node {
  const shown = /\w\w/.test(name) && name !== 'in' ? `${name.replace(/^\./, '')}()` : `"${name}"`;
  const named = overloads().named(name);
  if (named.length === 0) {
    const advice = didYouMean(name, overloads().names).replace('".', '"');
    fail(`there is no ${name.startsWith('.') ? 'method' : 'function'} ${shown}${advice}`);
  }
  const fitting: { overload: Overload; type: CelType }[] = [];
  const variables = new Map<string, CelType>();
  for (const overload of named) {
    const { params, result } = overload;
    if (
      params.length === args.length &&
      params.every((param, index) => bind(param, args[index]?.type ?? DYN, variables))
    ) {
      fitting.push({ overload, type: substitute(result, variables) });
    }
    if (variables.size > 0) variables.clear();
  }
  const first = fitting[0];
  if (first === undefined) {
    return fail(
      `${shown} cannot be applied to (${args.map(({ type }) => describeType(type)).join(', ')})`,
    );
  }
  scope.needs(Math.min(...fitting.map(({ overload }) => overload.since ?? 0)), shown);

  const candidates = fitting.map(({ overload }) => overload);
  const sizes = args.map(sizeOf);
  const isOneType = fitting.every(
    ({ type }) => type === first.type || describeType(type) === describeType(first.type),
  );
  return {
    type: isOneType ? first.type : DYN,
    cost:
      totalCost(args) +
      Math.max(
        ...candidates.map(({ cost, costSince = 0 }) =>
          cost && scope.minor >= costSince ? cost(...sizes) : 1,
        ),
      ),
    size: Math.min(...candidates.map(({ size }) => size?.(...sizes) ?? 0)),
    run(frame) {
      const values: CelValue[] = [];
      for (let index = 0; index < args.length; index++) {
        values.push(args[index]?.run(frame) ?? null);
      }
      return invoke(shown, candidates, values);
    },
  };
}

/** For each function, the argument that the server checks as it compiles, if that is a literal. */
const CHECKED_LITERALS = new Map([
  ['duration', 0],
  ['timestamp', 0],
  ['matches', 1],
  ['.matches', 1],
  ['.find', 1],
  ['.findAll', 1],
]);

export function checkLiteralArgument(name: string, written: readonly Expression[]): void {
  const position = CHECKED_LITERALS.get(name);
  const argument = position === undefined ? undefined : written[position];
  if (argument?.kind !== 'literal' || typeof argument.value !== 'string') return;
  const literal = argument.value;
  const args = position === 0 ? [literal] : ['', literal];
  const outcome = orProblem(() =>
    invoke(
      name,
      overloads()
        .named(name)
        .filter(({ params }) => params.length === args.length),
      args,
    ),
  );
  if (outcome instanceof CelError) {
    fail(`${JSON.stringify(literal)} is no ${position === 0 ? name : 'RE2 pattern'}`);
  }
}
