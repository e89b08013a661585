import { spend } from './budget.ts';
import { fail } from './errors.ts';
import { condition, someGives, type Sequence } from './logic.ts';
import { sizeOf, times, totalCost, type Frame, type Node, type Scope } from './node.ts';
import type { Call, Expression } from './parse.ts';
import { BOOL, describeType, DYN, INT, isDynamic, join, typeOf, type CelType } from './types.ts';
import {
  compare,
  isCelList,
  isCelMap,
  isOptional,
  optional,
  toMapKey,
  typeNameOf,
  type CelValue,
  type MapKey,
} from './values.ts';

interface Loop {
  /** The type of a list's item or a map's key. */
  readonly elementType: CelType;
  /** The type of a list's index or a map's key. */
  readonly keyType: CelType;
  readonly body: Node;
  /**
   * A list's items or a map's keys, as far as the macro's filter lets them through. While each is
   * visited, the loop's variables are set in the frame.
   */
  readonly passes: (frame: Frame) => Sequence<CelValue>;
}

interface Macro {
  /** The arguments that it takes: `all(x, test)` is one variable and one expression. */
  readonly forms: readonly (readonly [variables: number, expressions: number])[];
  /** What the server's expansion of the macro adds to the cost of each pass. */
  readonly overhead: number;
  readonly since?: number;
  build(loop: Loop): Pick<Node, 'type' | 'run'>;
}

const TWO_VARIABLES_SINCE = 33;
const QUANTIFIER_FORMS = [
  [1, 1],
  [2, 1],
] as const;
const TRANSFORM_FORMS = [
  [2, 1],
  [2, 2],
] as const;

const quantifier = (decisive: boolean): Macro => ({
  forms: QUANTIFIER_FORMS,
  overhead: decisive ? 4 : 3,
  build({ body, passes }) {
    const holds = condition(body);
    return {
      type: BOOL,
      run: (frame) => someGives(decisive, passes(frame), () => holds(frame)) === decisive,
    };
  },
});

/** What each pass gives, if anything. */
function collect<T>(passes: Sequence<CelValue>, give: (element: CelValue) => T | undefined): T[] {
  const items: T[] = [];
  passes.some((element) => {
    const item = give(element);
    if (item !== undefined) items.push(item);
    return false;
  });
  return items;
}

function keptBy({ body, passes }: Loop): (frame: Frame) => CelValue[] {
  const holds = condition(body);
  return (frame) => collect(passes(frame), (element) => (holds(frame) ? element : undefined));
}

const existsOne: Macro['build'] = (loop) => {
  const kept = keptBy(loop);
  return { type: BOOL, run: (frame) => kept(frame).length === 1 };
};

const toList: Macro['build'] = ({ body, passes }) => ({
  type: typeOf('list', body.type),
  run: (frame) => collect(passes(frame), () => body.run(frame)),
});

const toMap: Macro['build'] = ({ body, keyType, passes }) => ({
  type: typeOf('map', keyType, body.type),
  run: (frame) =>
    new Map(collect(passes(frame), (key) => [toMapKey(key), body.run(frame)] as const)),
});

const mergeMaps: Macro['build'] = ({ body, passes }) => ({
  type: body.type,
  run(frame) {
    const merged = new Map<MapKey, CelValue>();
    for (const entries of collect(passes(frame), () => body.run(frame))) {
      for (const [key, value] of isCelMap(entries)
        ? entries
        : fail('transformMapEntry needs maps')) {
        if (merged.has(key)) fail('transformMapEntry gives a key twice');
        spend(1);
        merged.set(key, value);
      }
    }
    return merged;
  },
});

const sortBy: Macro['build'] = ({ body, elementType, passes }) => ({
  type: typeOf('list', elementType),
  run: (frame) =>
    collect(passes(frame), (element) => ({ element, key: body.run(frame) }))
      .sort((a, b) => compare(a.key, b.key))
      .map(({ element }) => element),
});

const MACROS = new Map<string, Macro>([
  ['.all', quantifier(false)],
  ['.exists', quantifier(true)],
  ['.exists_one', { forms: QUANTIFIER_FORMS, overhead: 2, build: existsOne }],
  ['.existsOne', { forms: QUANTIFIER_FORMS, overhead: 2, build: existsOne }],
  [
    '.filter',
    {
      forms: [[1, 1]],
      overhead: 13,
      build: (loop) => ({ type: typeOf('list', loop.elementType), run: keptBy(loop) }),
    },
  ],
  [
    '.map',
    {
      forms: [
        [1, 1],
        [1, 2],
      ],
      overhead: 12,
      build: toList,
    },
  ],
  ['.transformList', { forms: TRANSFORM_FORMS, overhead: 12, build: toList }],
  ['.transformMap', { forms: TRANSFORM_FORMS, overhead: 2, build: toMap }],
  ['.transformMapEntry', { forms: TRANSFORM_FORMS, overhead: 2, build: mergeMaps }],
  ['.sortBy', { forms: [[1, 1]], overhead: 12, since: 35, build: sortBy }],
]);

const variableName = (expression: Expression): string =>
  expression.kind === 'name' ? expression.name : fail("a macro's variable must be a plain name");

/** Undefined if the call is no macro. */
export function compileMacro({ name, args }: Call, scope: Scope): Node | undefined {
  const target = args[0];
  if (target === undefined || !name.startsWith('.')) return undefined;
  const rest = args.slice(1);
  if (name === '.optMap' || name === '.optFlatMap') {
    return mapOptional(name, scope.compile(target), rest, scope);
  }
  if (name === '.bind' && target.kind === 'name' && target.name === 'cel') {
    return bindVariable(target, rest, scope);
  }
  const macro = MACROS.get(name);
  const [count] =
    macro?.forms.find(([variables, expressions]) => variables + expressions === rest.length) ?? [];
  if (macro === undefined || count === undefined) return undefined;
  if (macro.since !== undefined) scope.needs(macro.since, `${name.slice(1)}()`);
  if (count === 2) scope.needs(TWO_VARIABLES_SINCE, `${name.slice(1)}() with two variables`);

  const range = scope.compile(target);
  const isList = range.type.name === 'list';
  if (!isList && range.type.name !== 'map' && !isDynamic(range.type)) {
    fail(`${describeType(range.type)} has no ${name.slice(1)}()`);
  }
  const [keyType = DYN, valueType = DYN] = isList ? [INT, ...range.type.params] : range.type.params;
  const elementType = isList ? valueType : keyType;
  const types = count === 2 ? [keyType, valueType] : [elementType];
  const inner = rest.slice(0, count).reduce(
    (outer, variable, index) =>
      outer.with(variableName(variable), {
        type: types[index] ?? DYN,
        isPath: range.isPath === true && count === 1,
      }),
    scope,
  );
  const nodes = rest.slice(count).map((expression) => inner.compile(expression));
  const [body = range, filter] = nodes.toReversed();
  const admits = filter && condition(filter);
  const slot = scope.slots;

  function passes(frame: Frame): Sequence<CelValue> {
    const collection = range.run(frame);
    const enter = (element: CelValue, value: CelValue): boolean => {
      spend(1);
      frame[slot] = element;
      frame[slot + 1] = value;
      return admits?.(frame) ?? true;
    };
    if (isCelList(collection)) {
      return {
        some: (stopsAt) =>
          collection.some((item, index) => {
            const element = count === 1 ? item : BigInt(index);
            return enter(element, item) && stopsAt(element);
          }),
      };
    }
    if (!isCelMap(collection)) return fail(`${typeNameOf(collection)} has no items`);
    return {
      some(stopsAt) {
        for (const [key, value] of collection) if (enter(key, value) && stopsAt(key)) return true;
        return false;
      },
    };
  }
  const { type, run } = macro.build({ elementType, keyType, body, passes });
  const size = sizeOf(range);
  return {
    type,
    run,
    size: type === BOOL ? 1 : size,
    cost: range.cost + times(size, totalCost(nodes) + macro.overhead),
  };
}

function mapOptional(
  name: string,
  target: Node,
  [variable, expression]: readonly Expression[],
  scope: Scope,
): Node {
  if (
    variable === undefined ||
    expression === undefined ||
    join(target.type, typeOf('optional', DYN)) === undefined
  ) {
    return fail(`${name.slice(1)}() takes an optional, a variable and an expression`);
  }
  const body = scope
    .with(variableName(variable), { type: target.type.params[0] ?? DYN, isPath: false })
    .compile(expression);
  const isFlat = name === '.optFlatMap';
  return {
    type: isFlat ? body.type : typeOf('optional', body.type),
    cost: target.cost + body.cost,
    run(frame) {
      const value = target.run(frame);
      if (!isOptional(value)) return fail(`${typeNameOf(value)} is no optional`);
      if (value.content === undefined) return value;
      frame[scope.slots] = value.content;
      return isFlat ? body.run(frame) : optional(body.run(frame));
    },
  };
}

/** `cel.bind(name, value, body)`, which compiles only where the caller has declared `cel`. */
function bindVariable(
  library: Expression,
  [variable, definition, expression]: readonly Expression[],
  scope: Scope,
): Node {
  scope.compile(library);
  if (variable === undefined || definition === undefined || expression === undefined) {
    return fail('cel.bind() takes a variable, its value and an expression');
  }
  const value = scope.compile(definition);
  const body = scope
    .with(variableName(variable), { type: value.type, isPath: false })
    .compile(expression);
  return {
    type: body.type,
    cost: value.cost + body.cost,
    run(frame) {
      frame[scope.slots] = value.run(frame);
      return body.run(frame);
    },
  };
}
