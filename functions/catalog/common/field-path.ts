// Paths as kustomize's replacements write them: `spec.containers.[name=app].ports.0`.
import type { Resource } from '../../../src/krm/index.ts';
import { child, isList, isMap, type Path, type Value } from '../../../src/value/index.ts';
import { resolvePlain } from '../../../src/yaml/index.ts';
import { splitPath, wrongShape } from './field-specs.ts';
import { Failure } from '../stand-in.ts';

/** Says whether the text of a list item, or of its key, fits the `value` in `[key=value]`. */
export type ItemTest = (value: string, text: string) => boolean;

export interface PathOptions {
  /** Whether missing maps and list items are made on the way. */
  readonly create?: boolean;
  /**
   * Newer kustomize has these in a target's path: `*` is every item of a list, and `[key=value]`
   * is every item that passes this test. Without it, that is the first item that is equal.
   */
  readonly matchesMany?: ItemTest;
}

/** The steps of a path. Brackets keep the dots within them: `[a.b/c]` is a key. */
export function parseFieldPath(fieldPath: string): string[] {
  const steps: string[] = [];
  let isOpen = false;
  for (const part of splitPath(fieldPath, '.')) {
    steps.push(isOpen ? `${steps.pop()}.${part}` : part);
    isOpen = (isOpen || part.startsWith('[')) && !part.endsWith(']');
  }
  return steps
    .map((step) => (/^\[[^=]*\.[^=]*$/.test(step) ? step.replace(/^\[+|\]+$/g, '') : step.trim()))
    .filter((step) => step !== '');
}

/**
 * The fields that the steps lead to, and the item with any list items that had to be made for
 * them. With `create`, a field that is returned may not exist yet.
 */
export function findFields(
  original: Resource,
  steps: readonly string[],
  { create = false, matchesMany }: PathOptions = {},
): { item: Resource; fields: Path[] } {
  let item = original;

  const keysAt = (path: Path, step: string): (string | number)[] => {
    const value = item.get(path);
    if (value === null) return [];
    if (!isListStep(step, matchesMany !== undefined)) {
      if (value !== undefined && !isMap(value)) throw wrongShape(item, path, 'a map');
      // Kubernetes reads a plain key such as `y` or `on` as "true".
      const key = [step, String(resolvePlain(step))].find(
        (name) => child(value, name) !== undefined,
      );
      return key === undefined && !create ? [] : [key ?? step];
    }
    const list = value ?? (matchesMany || step.startsWith('[') ? [] : undefined);
    if (!isList(list)) throw wrongShape(item, path, 'a list');
    if (step === '*') {
      return matchesMany
        ? [...list.keys()]
        : refuse(path, 'v0.1.2 is the first release to take "*"');
    }
    if (step === '-') return list.length > 0 ? [list.length - 1] : [];
    if (step.startsWith('[')) return itemsAt(path, list, step);
    const index = Number(step);
    if (index < 0) return refuse(path, `the index ${index} is negative`);
    if (index < list.length) return [index];
    if (!matchesMany) return [];
    return create && index === list.length
      ? [index]
      : refuse(path, `the list has no item ${index}`);
  };

  const itemsAt = (path: Path, list: readonly Value[], step: string): number[] => {
    const [key = '', wanted] = step.slice(1, -1).split(/=(.*)/s);
    if (wanted === undefined) return refuse(path, `expected [key=value], and found ${step}`);
    const fieldOf = (index: number): Path =>
      key === '' ? [...path, index] : [...path, index, key];
    const found = [...list.keys()].filter((index) => {
      const text = item.text(fieldOf(index));
      return text !== undefined && (matchesMany ? matchesMany(wanted, text) : text === wanted);
    });
    if (found.length > 0 || !create) return matchesMany ? found : found.slice(0, 1);
    item = item.withPlain(fieldOf(list.length), wanted);
    return [list.length];
  };

  const refuse = (path: Path, reason: string): never => {
    throw new Failure('invalid-path', `${steps.join('.')}: ${reason}`, item, path);
  };

  const fields = steps.reduce<Path[]>(
    (paths, step) => paths.flatMap((path) => keysAt(path, step).map((key) => [...path, key])),
    [[]],
  );
  return { item, fields };
}

function isListStep(step: string, matchesMany: boolean): boolean {
  return /^(\[.*\]|\*|\+?\d+)$/s.test(step) || (!matchesMany && /^-\d*$/.test(step));
}

export const INVALID_PATH = {
  'invalid-path': 'A path is malformed, or leads past the end of a list.',
};
