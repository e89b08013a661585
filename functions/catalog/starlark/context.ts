// `ctx`, through which a script gets the resources and gives them back.
import { locationOf, Resource } from '../../../src/krm/index.ts';
import {
  Dict,
  fail,
  fromPlain,
  List,
  StarObject,
  toPlain,
  Tuple,
  typeOf,
  type Value,
} from '../../../src/starlark/index.ts';
import { isMap, type ValueList, type ValueMap } from '../../../src/value/index.ts';
import { Unsupported } from '../stand-in.ts';

export const NO_OPEN_API = 'the script reads ctx.open_api';

class Fields extends Map<string, Value> {
  override get(name: string): Value | undefined {
    if (name === 'open_api') throw new Unsupported(NO_OPEN_API);
    return super.get(name);
  }
}

export class Context extends StarObject {
  readonly type = 'struct';
  readonly #resourceList: Dict;
  readonly #fields: Fields;
  /** The item that each dict was made from. */
  readonly #items: Map<Value, Resource>;

  constructor(items: readonly Resource[], config: Resource) {
    super();
    this.#items = new Map(items.map((item) => [asDict(item), item]));
    this.#resourceList = Dict.of([
      ['apiVersion', 'config.kubernetes.io/v1'],
      ['kind', 'ResourceList'],
      ['items', new List([...this.#items.keys()])],
      ['functionConfig', asDict(config)],
    ]);
    this.#fields = new Fields([
      ['environment', new Dict()],
      ['open_api', null],
      ['resource_list', this.#resourceList],
    ]);
  }

  override get fields(): ReadonlyMap<string, Value> {
    return this.#fields;
  }

  /** The items as the script left them. One that it did not change is the same `Resource`. */
  collectItems(): Resource[] {
    const list = this.#resourceList.get('items') ?? null;
    if (!(list instanceof List || list instanceof Tuple)) {
      return fail(`ctx.resource_list["items"] must be a list, not ${typeOf(list)}`);
    }
    const values = (toPlain(Dict.of([['items', list]])) as ValueMap).items as ValueList;
    return list.elements.map((element, index) => {
      const value = values[index];
      if (!isMap(value)) return fail(`items[${index}] must be a dict, not ${typeOf(element)}`);
      const original = this.#items.get(element);
      // A dict that is in the list twice is an edit of its item only the first time.
      this.#items.delete(element);
      return original ? edited(original, value) : new Resource(value);
    });
  }
}

function asDict(resource: Resource): Value {
  return fromPlain(resource.value, { node: () => resource.syntaxAt([]), hasWordsAsStrings: true });
}

/** A script moves an item by changing its path or index annotation. */
function edited(item: Resource, value: ValueMap): Resource {
  if (value === item.value) return item;
  const before = locationOf(item.value);
  const after = locationOf(value);
  const isMoved = before?.path !== after?.path || before?.index !== after?.index;
  return isMoved ? item.withValue(value).movedTo(after) : item.withValue(value);
}
