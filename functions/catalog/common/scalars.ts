// Upstream edits the text of a YAML node, where we edit values. These give the same data.
import { isHostAnnotation, type Resource } from '../../../src/krm/index.ts';
import { isConcealed } from '../../../src/kube/index.ts';
import { equal, isList, isMap, type Path, type Value } from '../../../src/value/index.ts';
import { resolvePlain } from '../../../src/yaml/index.ts';

/** The item with new text in a field. Unless that is quoted, YAML decides the type afresh. */
export function withText(item: Resource, path: Path, text: string): Resource {
  const staysText = resolvePlain(text) === text || item.isQuoted(path);
  return staysText ? item.with(path, text) : item.withPlain(path, text);
}

/** Every field of an item, parents first, without the annotations that a host has added. */
export function allFields(item: Resource): { path: Path; value: Value }[] {
  const fields: { path: Path; value: Value }[] = [];
  const visit = (value: Value, path: Path): void => {
    fields.push({ path, value });
    if (isList(value)) value.forEach((element, index) => visit(element, [...path, index]));
    if (!isMap(value)) return;
    for (const [key, entry] of Object.entries(value)) {
      if (value !== item.annotations || !isHostAnnotation(key)) visit(entry, [...path, key]);
    }
  };
  visit(item.value, []);
  return fields;
}

/** `target` with the line comments that `source` has at and below `from`, put at and below `to`. */
export function withCommentsOf(source: Resource, from: Path, target: Resource, to: Path): Resource {
  return source
    .lineComments()
    .filter(({ path }) => equal(path.slice(0, from.length), from))
    .reduce(
      (edited, { path, text }) => edited.withLineComment([...to, ...path.slice(from.length)], text),
      target,
    );
}

/** ` to "value"` for a result's message, or nothing if the field's value may not be shown. */
export function mentionOf(item: Resource, path: Path, lead: string, text: string): string {
  return isConcealed(item.value, path) ? '' : `${lead} ${JSON.stringify(text)}`;
}
