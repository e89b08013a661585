import { didYouMean } from '../value/index.ts';
import { fail } from './errors.ts';
import type { Node } from './node.ts';
import { BOOL, describeType, DYN, INT, isDynamic, join, typeOf, type CelType } from './types.ts';
import {
  isCelList,
  isCelMap,
  isOptional,
  isPresent,
  known,
  optional,
  toMapKey,
  typeNameOf,
  type CelValue,
} from './values.ts';

/**
 * How a field, key or item is read. If it is missing, `get` fails, `has` is false and `optional` is
 * empty.
 */
export type Access = 'get' | 'has' | 'optional';

const unwrapped = (type: CelType): CelType =>
  type.name === 'optional' ? (type.params[0] ?? DYN) : type;

/** `a.b`, `has(a.b)` or `a.?b`. */
export function selectField(operand: Node, name: string, access: Access): Node {
  const owner = unwrapped(operand.type);
  const field = owner.fields?.get(name);
  if (owner.fields !== undefined && field === undefined) {
    fail(`there is no field "${name}"${didYouMean(name, owner.fields.keys())}`);
  }
  // Messages are the only types with a capital, and their fields are not checked.
  const isOpen = owner.name === 'map' || isDynamic(owner) || /^[A-Z]/.test(owner.name);
  if (field === undefined && !isOpen) {
    fail(`${describeType(owner)} has no fields, so none called "${name}"`);
  }
  const key = field?.property ?? name;
  const node = accessNode(
    operand,
    { type: DYN, cost: 0, run: () => key },
    field?.type ?? owner.params[1] ?? DYN,
    access,
    name,
  );
  const isFree = access === 'has' || operand.type.name === 'optional' || isDynamic(owner);
  return {
    ...node,
    cost: operand.cost + (isFree ? 0 : 1),
    isPath: node.isPath === true && field !== undefined,
  };
}

/** `a[b]` or `a[?b]`. */
export function selectItem(operand: Node, key: Node, access: Access): Node {
  const owner = unwrapped(operand.type);
  const [keyType = DYN, itemType = DYN] =
    owner.name === 'list' ? [INT, ...owner.params] : owner.params;
  if ((owner.params.length === 0 && !isDynamic(owner)) || join(keyType, key.type) === undefined) {
    fail(`${describeType(owner)} cannot be indexed by ${describeType(key.type)}`);
  }
  const node = accessNode(operand, key, itemType, access);
  // A dynamic operand may be a list or a map. The server then types the result as dyn, even for
  // `a[?b]`.
  return isDynamic(owner) ? { ...node, type: DYN } : node;
}

/**
 * `name` is the field as the rule writes it. A computed key may be a secret, and is never shown.
 */
function accessNode(operand: Node, key: Node, type: CelType, access: Access, name?: string): Node {
  const givesOptional = access === 'optional' || operand.type.name === 'optional';
  return {
    type: access === 'has' ? BOOL : givesOptional ? typeOf('optional', type) : type,
    cost: operand.cost + key.cost + 1,
    isPath: operand.isPath === true && access === 'get' && !givesOptional,
    run(frame) {
      const outer = operand.run(frame);
      const isWrapped = isOptional(outer);
      const container = isWrapped ? outer.content : outer;
      const found = container === undefined ? undefined : lookUp(container, key.run(frame), access);
      if (access === 'has') return isPresent(found);
      if (found !== undefined) known(found);
      if (access === 'optional' || isWrapped) return optional(found);
      if (found !== undefined) return found;
      return fail(name === undefined ? 'no such key or index' : `no such key: ${name}`);
    },
  };
}

function lookUp(container: CelValue, key: CelValue, access: Access): CelValue | undefined {
  if (isCelMap(container)) return container.get(typeof key === 'string' ? key : toMapKey(key));
  if (isCelList(container) && typeof key !== 'string') return container[Number(toMapKey(key))];
  return access === 'get' ? fail(`${typeNameOf(container)} has no fields or items`) : undefined;
}
