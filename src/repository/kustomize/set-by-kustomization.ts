// Where a kustomization's own fields, and not a resource or a patch, gave a built field its value.
import type { Resource } from '../../krm/index.ts';
import { equal, getIn, textAt, textOf, type Path, type Place } from '../../value/index.ts';
import { fieldsMatching, type Kustomization } from './kustomization.ts';

/** The field of a kustomization, such as `namePrefix`, that gave a built field its value. */
export function settingFor(
  { value }: Kustomization,
  built: Resource,
  field: Path,
): Path | undefined {
  const [key, actual] = [field.at(-1), built.get(field)];
  const among = (...patterns: string[]): Path[] =>
    patterns.flatMap((pattern) => fieldsMatching(value, pattern));
  const isWhole = (setting: Path): boolean =>
    actual !== undefined && equal(getIn(value, setting), actual);
  const isPart = (setting: Path): boolean => {
    const part = textOf(getIn(value, setting));
    return part !== '' && textOf(actual).includes(part);
  };
  if (key === 'namespace') return among('namespace').find(isWhole);
  if (key === 'replicas') return among('replicas.*.count').find(isWhole);
  if (key === 'image') return among('images.*.newTag', 'images.*.newName').find(isPart);
  const label = among('commonLabels', 'commonAnnotations', 'labels.*.pairs')
    .map((map) => [...map, key ?? ''])
    .find(isWhole);
  return label ?? (key === 'name' ? among('namePrefix', 'nameSuffix').find(isPart) : undefined);
}

/** The entry that generates a ConfigMap or Secret, or the line in it that gives a key. */
export function generatorOf(
  { value, placeOf }: Kustomization,
  built: Resource,
  field: Path,
): { place: Place; hasKey: boolean } | undefined {
  if (!built.is('', 'ConfigMap') && !built.is('', 'Secret')) return undefined;
  const entry = fieldsMatching(value, `${built.kind}Generator.*`).find((at) =>
    built.name.includes(textAt(getIn(value, at), 'name')),
  );
  if (entry === undefined) return undefined;
  const line = ['literals.*', 'files.*']
    .flatMap((pattern) => fieldsMatching(getIn(value, entry), pattern))
    .map((at) => [...entry, ...at])
    .find((at) => textOf(getIn(value, at)).startsWith(`${field[1]}=`));
  return { place: placeOf(line ?? entry), hasKey: line !== undefined };
}
