import type { Resource } from '../../../src/krm/index.ts';
import {
  groupBy,
  isList,
  isMap,
  listOf,
  textAt,
  type Path,
  type Value,
} from '../../../src/value/index.ts';
import { fieldsOf } from '../common/field-specs.ts';
import { effectiveNamespace, isOfType, type TypeSelector } from '../common/identity.ts';
import { REFERENCES } from './references.ts';

/** The edited items, with each reference to one that was renamed following it. */
export function followRenames(before: readonly Resource[], after: readonly Resource[]): Resource[] {
  const renamed = after.flatMap((item, index) => {
    const oldName = before[index]?.name ?? '';
    return oldName === item.name ? [] : { oldName, item };
  });
  const byOldName = groupBy(renamed, ({ oldName }) => oldName);

  return after.map((referrer, index) => {
    let edited = referrer;
    const follow = (path: Path, target: TypeSelector): void => {
      const value = edited.get(path);
      if (isList(value)) {
        return value.forEach((_item, position) => follow([...path, position], target));
      }
      const namePath = isMap(value) ? [...path, 'name'] : path;
      const namespace = isMap(value) ? edited.text([...path, 'namespace']) : undefined;
      const [referent, second] = (byOldName.get(edited.text(namePath) ?? '') ?? [])
        .map(({ item }) => item)
        .filter((item) => isOfType(item, target) && canReach(referrer, item, path))
        .filter((item) => namespace === undefined || namespace === effectiveNamespace(item));
      // Among several of one name, kustomize picks only for a referrer that it renamed alike.
      if (referent === undefined || (second && before[index]?.name === referrer.name)) return;
      edited = edited.with(namePath, referent.name);
      if (isMap(value) && referent.namespace !== '') {
        edited = edited.with([...path, 'namespace'], referent.namespace);
      }
    };
    for (const { target, fields } of REFERENCES) {
      for (const path of fieldsOf(referrer, fields)) follow(path, target);
    }
    return edited;
  });
}

function canReach(referrer: Resource, item: Resource, [field]: Path): boolean {
  const { roleRef, subjects } = referrer.value;
  const role = { group: textAt(roleRef, 'apiGroup'), kind: textAt(roleRef, 'kind') };
  if (field === 'roleRef' && !isOfType(item, role)) return false;
  const from = effectiveNamespace(referrer);
  const to = effectiveNamespace(item);
  if (from === undefined || to === undefined || from === to) return true;
  const isAccountThere = (subject: Value): boolean =>
    textAt(subject, 'kind') === 'ServiceAccount' && textAt(subject, 'namespace') === item.namespace;
  return field === 'subjects' && item.namespace !== '' && listOf(subjects).some(isAccountThere);
}
