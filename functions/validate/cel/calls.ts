import { didYouMean } from '../../../src/krm/suggest.ts';
import { attempt, CelError, fail } from './errors.ts';
import { overloads } from './library/index.ts';
import { sizeOf, totalCost, type Node } from './node.ts';
import { invoke } from './overloads.ts';
import { bind, describeType, DYN, substitute, type CelType } from './types.ts';

/** Checks a call of a library function or operator, and narrows down its overloads. */
export function callFunction(name: string, args: readonly Node[], minor: number): Node {
  const shown = /\w\w/.test(name) && name !== 'in' ? `${name.replace(/^\./, '')}()` : `"${name}"`;
  const named = overloads().named(name);
  if (named.length === 0) {
    const advice = didYouMean(name, overloads().names).replace('".', '"');
    fail(`there is no ${name.startsWith('.') ? 'method' : 'function'} ${shown}${advice}`);
  }
  const fitting = named.flatMap((overload) => {
    const variables = new Map<string, CelType>();
    const fits =
      overload.params.length === args.length &&
      overload.params.every((param, index) => bind(param, args[index]?.type ?? DYN, variables));
    return fits ? { overload, type: substitute(overload.result, variables) } : [];
  });
  const available = fitting.filter(({ overload }) => (overload.since ?? 0) <= minor);
  const [first] = available;
  if (first === undefined) {
    const since = fitting[0]?.overload.since;
    if (since !== undefined) fail(`${shown} needs Kubernetes 1.${since}`);
    return fail(
      `${shown} cannot be applied to (${args.map(({ type }) => describeType(type)).join(', ')})`,
    );
  }

  const candidates = available.map(({ overload }) => overload);
  const sizes = args.map(sizeOf);
  const isOneType = available.every(({ type }) => describeType(type) === describeType(first.type));
  return {
    type: isOneType ? first.type : DYN,
    cost: totalCost(args) + Math.max(...candidates.map(({ cost }) => cost?.(...sizes) ?? 1)),
    size: Math.min(...candidates.map(({ size }) => size?.(...sizes) ?? 0)),
    run: (frame) =>
      invoke(
        shown,
        candidates,
        args.map((arg) => arg.run(frame)),
      ),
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

export function checkLiteralArgument(
  name: string,
  literals: readonly (string | undefined)[],
): void {
  const position = CHECKED_LITERALS.get(name);
  const literal = position === undefined ? undefined : literals[position];
  if (literal === undefined) return;
  const args = position === 0 ? [literal] : ['', literal];
  const outcome = attempt(() =>
    invoke(
      name,
      overloads()
        .named(name)
        .filter(({ params }) => params.length === args.length),
      args,
    ),
  );
  if (outcome instanceof CelError)
    fail(`${JSON.stringify(literal)} is no ${position === 0 ? name : 'RE2 pattern'}`);
}
