import { fstatSync, statSync } from 'node:fs';

export const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 } as const;
export type Output = 'stdout' | 'stderr';

const known: Partial<Record<keyof typeof DESCRIPTORS, boolean>> = {};

export function isTerminal(name: keyof typeof DESCRIPTORS): boolean {
  return (known[name] ??= ask(name));
}

/** Asks the descriptor first, as Node's streams take longer to load than a small package to read. */
function ask(name: keyof typeof DESCRIPTORS): boolean {
  const target = fstatSync(DESCRIPTORS[name]);
  if (!target.isCharacterDevice()) return false;
  const isNull = target.rdev === statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
  return !isNull && process[name].isTTY === true;
}
