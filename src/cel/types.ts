/** A type as the checker sees it. A one-letter name is a type variable in a signature. */
export interface CelType {
  readonly name: string;
  /** A list's or optional's item type, or a map's key and value types. */
  readonly params: readonly CelType[];
  /** Only for an object: its fields by their names in CEL. */
  readonly fields?: FieldTable;
  /** For a type from a schema: the most items or bytes that the server assumes of a value. */
  readonly maxSize?: number;
}

export interface FieldTable {
  get(name: string): Field | undefined;
  keys(): Iterable<string>;
}

export interface Field {
  /** The name in the resource, which CEL may have to escape. */
  readonly property: string;
  readonly type: CelType;
}

export const typeOf = (name: string, ...params: CelType[]): CelType => ({ name, params });

export const DYN = typeOf('dyn');
export const BOOL = typeOf('bool');
export const INT = typeOf('int');
export const STRING = typeOf('string');
/** The item type of an empty list, which takes on whatever type it meets. */
export const UNSET = typeOf('unset');

/** The types whose values are JavaScript's own. All others are `Boxed`. */
export const NATIVE_TYPES = new Set(['bool', 'int', 'double', 'string', 'bytes', 'list', 'map']);

/** The types that an expression can name, apart from `null_type`. Null is a value of none of them. */
export const BASIC_TYPES = new Set([...NATIVE_TYPES, 'uint', 'type']);

export const isDynamic = ({ name }: CelType): boolean => name === 'dyn' || name === 'unset';
export const isVariable = ({ name }: CelType): boolean => name.length === 1;

export function describeType({ name, params }: CelType): string {
  return params.length === 0 ? name : `${name}(${params.map(describeType).join(', ')})`;
}

/** The type that covers both, or undefined if they cannot be mixed. */
export function join(a: CelType, b: CelType): CelType | undefined {
  if (a === b || a.name === 'unset') return b;
  if (b.name === 'unset') return a;
  if (a.name === 'dyn' || b.name === 'dyn') return DYN;
  if (a.name === 'null_type') return BASIC_TYPES.has(b.name) ? undefined : b;
  if (b.name === 'null_type') return join(b, a);
  // Objects at different places in a schema are different types, however alike they are.
  if (a.name !== b.name || a.fields !== b.fields) return undefined;
  const params = a.params.map((param, index) => join(param, b.params[index] ?? DYN));
  return params.every((param) => param !== undefined) ? { ...a, params } : undefined;
}

/** Whether an argument fits a signature's parameter. Records the types of its variables. */
export function bind(param: CelType, argument: CelType, variables: Map<string, CelType>): boolean {
  if (isVariable(param)) {
    const joined = join(variables.get(param.name) ?? UNSET, argument);
    if (joined !== undefined) variables.set(param.name, joined);
    return joined !== undefined;
  }
  if (isDynamic(param)) return true;
  if (isDynamic(argument)) return param.params.every((inner) => bind(inner, argument, variables));
  if (argument.name === 'null_type') return !BASIC_TYPES.has(param.name);
  return (
    param.name === argument.name &&
    param.params.every((inner, index) => bind(inner, argument.params[index] ?? DYN, variables))
  );
}

export function substitute(type: CelType, variables: ReadonlyMap<string, CelType>): CelType {
  if (isVariable(type)) return variables.get(type.name) ?? UNSET;
  if (type.params.length === 0) return type;
  return typeOf(type.name, ...type.params.map((param) => substitute(param, variables)));
}

/** Reads a list of types such as `map(string, list(T)), int`. */
export function parseTypes(text: string): CelType[] {
  const words = text.match(/\w+|[()]/g) ?? [];
  const read = (): CelType[] => {
    const types: CelType[] = [];
    for (let name = words.shift(); name !== undefined && name !== ')'; name = words.shift()) {
      const hasParams = words[0] === '(' && words.shift() !== undefined;
      types.push({ name, params: hasParams ? read() : [] });
    }
    return types;
  };
  return read();
}
