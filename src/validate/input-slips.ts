import { duplicateKeyWarnings, warning, type Resource, type Result } from '../krm/index.ts';
import { addTo, child, isList, type Path } from '../value/index.ts';
import type { Code } from './codes.ts';

const warn = (code: Code, message: string, resource: Resource, field: Path): Result =>
  warning(code, message, resource, field);

/** Finds slips in the input that the server says nothing about, such as an object defined twice. */
export class InputSlips {
  /** The first definition of each object, by namespace and then by name. */
  readonly #seen = new Map<string, Map<string, Resource[]>>();

  /** Takes each resource in turn, and remembers it. */
  about(resource: Resource, isNamespaced: boolean): Result[] {
    const results = duplicateKeyWarnings(resource);
    const first = this.#earlierDefinition(resource, isNamespaced);
    if (first !== undefined) {
      const { file, line } = first.placeOf();
      const place = [file, line].filter((part) => part !== undefined).join(':');
      const message = `${resource.toString()} is already defined${place && ` at ${place}`}; the one applied last wins`;
      results.unshift(warn('duplicate-resource', message, resource, ['metadata', 'name']));
    }
    const managedFields = child(resource.value.metadata, 'managedFields');
    if (isList(managedFields) && managedFields.length > 0) {
      const message =
        'managedFields belongs to the server, and server-side apply refuses it; remove it';
      results.push(
        warn('managed-fields-present', message, resource, ['metadata', 'managedFields']),
      );
    }
    return results;
  }

  #earlierDefinition(resource: Resource, isNamespaced: boolean): Resource | undefined {
    const { group, kind, namespace, name } = resource;
    if (name === '' || kind === '') return undefined;
    const scope = isNamespaced ? namespace : '';
    let byName = this.#seen.get(scope);
    if (byName === undefined) this.#seen.set(scope, (byName = new Map<string, Resource[]>()));
    const first = byName.get(name)?.find((other) => other.is(group, kind));
    if (first === undefined) addTo(byName, name, resource);
    return first;
  }
}
