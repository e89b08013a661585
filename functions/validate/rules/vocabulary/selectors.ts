import type { ValueMap } from '../../../../src/yaml/value.ts';
import { child } from '../../../../src/yaml/value.ts';
import type { Rule } from './cursor.ts';
import { dnsSubdomain, labelValue, qualifiedName } from './formats.ts';
import { listOf, mapOf, mapsOf, textOf } from './read.ts';
import { variants } from './relations.ts';
import { oneOf } from './scalars.ts';
import {
  entries,
  fields,
  forbidden,
  list,
  maxItems,
  optional,
  required,
  since,
  type Fields,
} from './structure.ts';

export const labels = entries(qualifiedName, labelValue);

const someValues: Fields = { values: required() };
const noValues: Fields = { values: optional(forbidden()) };
const oneValue: Fields = { values: required(maxItems(1)) };

export const SET_OPERATORS = {
  In: someValues,
  NotIn: someValues,
  Exists: noValues,
  DoesNotExist: noValues,
};

export const labelSelector = fields({
  matchLabels: labels,
  matchExpressions: list(
    fields(
      { key: required(qualifiedName), values: list(labelValue) },
      variants('operator', SET_OPERATORS),
    ),
  ),
});

/** A term of a node selector, with the rule for the label values that it compares. */
export function nodeSelectorTerm(values: Rule): Rule {
  return fields({
    matchExpressions: list(
      fields(
        { key: required(qualifiedName), values },
        variants('operator', { ...SET_OPERATORS, Gt: oneValue, Lt: oneValue }),
      ),
    ),
    matchFields: list(
      fields(
        { key: required(oneOf('metadata.name')), values: list(dnsSubdomain) },
        variants('operator', { In: oneValue, NotIn: oneValue }),
      ),
    ),
  });
}

export const nodeSelector = fields({
  nodeSelectorTerms: required(list(nodeSelectorTerm(since(33, list(labelValue))))),
});

/** The key of the first requirement of a label selector that the labels do not meet. */
export function unmetKey(selector: ValueMap, given: ValueMap): string | undefined {
  const valueOf = (key: string) =>
    Object.hasOwn(given, key) ? (child(given, key) ?? '') : undefined;
  const wanted = mapOf(selector.matchLabels);
  for (const key in wanted) if (valueOf(key) !== (wanted[key] ?? '')) return key;
  const unmet = mapsOf(selector.matchExpressions).find(({ key, operator, values }) => {
    const value = valueOf(textOf(key));
    const isListed = listOf(values).some((listed) => (listed ?? '') === value);
    if (operator === 'In' || operator === 'NotIn') return isListed !== (operator === 'In');
    return operator === (value === undefined ? 'Exists' : 'DoesNotExist');
  });
  return unmet && textOf(unmet.key);
}
