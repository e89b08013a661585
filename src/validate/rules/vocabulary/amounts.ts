// Quantities, and the names of the resources that they measure.
import { checkQualifiedName, must, Quantity, type NameCheck } from '../../../kube/index.ts';
import { memoise, type Value } from '../../../value/index.ts';
import type { Rule } from './cursor.ts';
import { show } from './read.ts';
import { text } from './scalars.ts';

const MILLI = -3;
const read = memoise((value: Value) => ({ parsed: Quantity.from(value ?? 0)?.roundedUp(MILLI) }));

/** An amount as the server keeps it, in whole milli-units. */
export function amountOf(value: Value | undefined): Quantity | undefined {
  return value === undefined ? undefined : read(value).parsed;
}

/** Whether both are amounts, and the first is the greater. */
export function exceeds(value: Value | undefined, limit: Value | undefined): boolean {
  const bound = amountOf(limit);
  const amount = bound && amountOf(value);
  return amount !== undefined && bound !== undefined && amount.compare(bound) > 0;
}

export function amount(expectation: string, holds: (amount: Quantity) => boolean): Rule {
  return (value, at) => {
    const parsed = amountOf(value);
    if (parsed !== undefined && !holds(parsed)) {
      at.fail('invalid', `${show(value ?? 0)} must ${expectation}`);
    }
  };
}

export const nonNegativeAmount = amount('not be negative', ({ sign }) => sign >= 0);
export const positiveAmount = amount('be greater than zero', ({ sign }) => sign > 0);
export const wholeAmount = amount('be a whole number', ({ isInteger }) => isInteger);

export const HUGE_PAGES = 'hugepages-';
export const COMPUTE_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

/** A resource that a device plugin or an operator defines, such as `nvidia.com/gpu`. */
export const isExtended = (name: string): boolean =>
  name.includes('/') && !name.includes('kubernetes.io/');

/** Whether a request for this resource may be lower than its limit. */
export const canOvercommit = (name: string): boolean =>
  !isExtended(name) && !name.startsWith(HUGE_PAGES);

/** A resource's name: one of `standard`, a size of huge pages, or any name with a domain. */
export function resourceName(standard: readonly string[], ...checks: NameCheck[]): Rule {
  const isKnown = (name: string): boolean =>
    name.includes('/') ||
    name.startsWith(HUGE_PAGES) ||
    (name.startsWith(`requests.${HUGE_PAGES}`) && standard.includes('requests.cpu'));
  const other = text(
    checkQualifiedName,
    must(
      `be one of ${standard.join(', ')}, hugepages-SIZE, or have a domain, as in "example.com/name"`,
      isKnown,
    ),
    ...checks,
  );
  return (name, at) => {
    if (typeof name === 'string' && !standard.includes(name)) other(name, at);
  };
}

export const containerResourceName = resourceName(
  COMPUTE_RESOURCES,
  must('not begin with "requests."', (name) => !(isExtended(name) && name.startsWith('requests.'))),
);
