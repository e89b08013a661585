import { isList, isMap, type Value } from '../../value/index.ts';
import { resolvePlain } from './scalars/scalars.ts';
import type { SyntaxNode } from './syntax.ts';

/**
 * `value` with every scalar as a string, spelled as `node` spells it: `yes` stays "yes", `1.10`
 * stays "1.10" and null is "". Settings are read this way, because kpt sends them unquoted.
 */
export function asWritten(value: Value, node?: SyntaxNode): Value {
  if (isAllText(value)) return value;
  if (isList(value)) return value.map((item, index) => asWritten(item, node?.entry(index)?.node));
  if (isMap(value)) {
    const pairs = Object.entries(value).map(([name, item]): [string, Value] => {
      const entry = node?.entry(name);
      return [(entry?.key && spelling(entry.key)) ?? name, asWritten(item, entry?.node)];
    });
    return Object.fromEntries(pairs);
  }
  if (value === null) return '';
  return (node?.value === value ? spelling(node) : undefined) ?? String(value);
}

/** Whether it holds only strings, under keys that can have been nothing else. Most settings do. */
function isAllText(value: Value): boolean {
  if (isList(value)) return value.every(isAllText);
  if (!isMap(value)) return typeof value === 'string';
  return Object.keys(value).every(
    (key) => resolvePlain(key) === key && isAllText(value[key] ?? null),
  );
}

/** The text of a scalar that reads as a number or boolean. */
function spelling({ kind, start, contentStart, source }: SyntaxNode): string | undefined {
  const isBare = kind === 'scalar' && start === contentStart;
  return isBare && typeof resolvePlain(source) !== 'string' ? source : undefined;
}
