import { holds, OPERATORS, type Requirement } from '../../../kube/index.ts';
import { listOf, mapOf, mapsOf, textOf, type ValueMap } from '../../../value/index.ts';
import type { Rule } from './cursor.ts';
import { dnsSubdomain, labelValue, qualifiedName } from './formats.ts';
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

export function requirementsOf(selector: ValueMap): Requirement[] {
  const equalities = Object.entries(mapOf(selector.matchLabels)).map(
    ([key, value]): Requirement => ({ key, operator: 'In', values: [textOf(value)] }),
  );
  return [...equalities, ...expressionsOf(selector)];
}

function expressionsOf(selector: ValueMap): Requirement[] {
  return mapsOf(selector.matchExpressions).flatMap((written) =>
    OPERATORS.filter((operator) => operator === written.operator).map((operator) => ({
      key: textOf(written.key),
      operator,
      values: listOf(written.values).map(textOf),
    })),
  );
}

/** The key of the first requirement of a label selector that the labels do not meet. */
export function unmetKey(selector: ValueMap, given: ValueMap): string | undefined {
  const valueOf = (key: string) => (Object.hasOwn(given, key) ? textOf(given[key]) : undefined);
  const wantedLabels = mapOf(selector.matchLabels);
  for (const key in wantedLabels) if (valueOf(key) !== textOf(wantedLabels[key])) return key;
  if (selector.matchExpressions === undefined) return undefined;
  return expressionsOf(selector).find((wanted) => !holds(wanted, valueOf(wanted.key)))?.key;
}
