import { CelError, CelUnknown, fail } from './errors.ts';
import { sizeOf, totalCost, type Frame, type Node } from './node.ts';
import { BOOL, describeType, DYN, join, typeOf, UNSET } from './types.ts';
import { isOptional, typeNameOf } from './values.ts';

/** Checks that a node is a condition, and gives the function that evaluates it as one. */
export function condition({ type, run }: Node): (frame: Frame) => boolean {
  if (join(type, BOOL) === undefined) fail(`expected a bool, found ${describeType(type)}`);
  return (frame) => {
    const value = run(frame);
    return typeof value === 'boolean' ? value : fail(`expected a bool, found ${typeNameOf(value)}`);
  };
}

/** Items that can be searched in order, as a list's can. */
export interface Sequence<T> {
  some(stopsAt: (item: T) => boolean): boolean;
}

/**
 * Whether `test` gives `decisive` for some item. As CEL's `||`, `&&`, `all` and `exists` demand,
 * that outweighs an error or an unknown value on any other item, even an earlier one.
 */
export function someGives<T>(
  decisive: boolean,
  items: Sequence<T>,
  test: (item: T) => boolean,
): boolean {
  let obstacle: CelError | CelUnknown | undefined;
  const isDecided = items.some((item) => {
    try {
      return test(item) === decisive;
    } catch (problem) {
      // An unknown value might have been decisive, so it outweighs an error in turn.
      if (problem instanceof CelUnknown) obstacle = problem;
      else if (problem instanceof CelError) obstacle ??= problem;
      else throw problem;
      return false;
    }
  });
  if (!isDecided && obstacle !== undefined) throw obstacle;
  return isDecided;
}

export function logical(operator: '&&' | '||', operands: readonly Node[]): Node {
  const decisive = operator === '||';
  const tests = operands.map(condition);
  return {
    type: BOOL,
    cost: totalCost(operands),
    run: (frame) => someGives(decisive, tests, (test) => test(frame)) === decisive,
  };
}

export function conditional(test: Node, whenTrue: Node, whenFalse: Node): Node {
  const holds = condition(test);
  const [a, b] = [whenTrue.type, whenFalse.type];
  return {
    type: join(a, b) ?? fail(`the branches of ?: are ${describeType(a)} and ${describeType(b)}`),
    cost: test.cost + Math.max(whenTrue.cost, whenFalse.cost),
    size: Math.max(sizeOf(whenTrue), sizeOf(whenFalse)),
    run: (frame) => (holds(frame) ? whenTrue : whenFalse).run(frame),
  };
}

/** `a.or(b)` and `a.orValue(b)`, which evaluate `b` only if `a` is none. */
export function alternative(method: '.or' | '.orValue', target: Node, other: Node): Node {
  const unwraps = method === '.orValue';
  const wrapped = join(target.type, typeOf('optional', UNSET));
  const type = wrapped && join(unwraps ? (wrapped.params[0] ?? DYN) : wrapped, other.type);
  return {
    type:
      type ??
      fail(
        `${method.slice(1)}() cannot be applied to (${describeType(target.type)}, ${describeType(other.type)})`,
      ),
    cost: target.cost + other.cost + 1,
    run(frame) {
      const value = target.run(frame);
      if (!isOptional(value)) return fail(`${typeNameOf(value)} is no optional`);
      if (value.content === undefined) return other.run(frame);
      return unwraps ? value.content : value;
    },
  };
}
