import type { Schema } from '../kube/index.ts';
import { isList, type Path, type Value } from '../value/index.ts';
import { forEachChild } from './children.ts';

/** The items of keyed lists and sets, at any depth, that repeat an earlier item's key or value. */
export function repeatedItems(root: Value, rootSchema: Schema): Path[] {
  const repeats: Path[] = [];
  const path: (string | number)[] = [];
  const visit = (value: Value, schema: Schema | undefined): void => {
    if (typeof value !== 'object' || value === null || schema === undefined) return;
    const mayRepeat = isList(value) && value.length > 1 && schema.listType !== 'atomic';
    const seen = mayRepeat ? new Set<string>() : undefined;
    forEachChild(value, path, (item, step) => {
      if (seen && seen.size === seen.add(schema.identityOf(item)).size) repeats.push([...path]);
      else if (typeof item === 'object') visit(item, schema.child(step));
    });
  };
  visit(root, rootSchema);
  return repeats;
}
