/** A revision's place in the order of Go's `x/mod/semver`. The integer N ranks as `vN`. */
export interface Version {
  readonly numbers: readonly bigint[];
  /** Empty for a release. */
  readonly prerelease: readonly string[];
}

const SEMVER = /^v(\d+)(?:\.(\d+)(?:\.(\d+)(?:-([-.\dA-Za-z]+))?(?:\+([-.\dA-Za-z]+))?)?)?$/;
const NUMBER = /^\d+$/;
const PADDED_NUMBER = /^0\d+$/;

export function versionOfNumber(revision: bigint): Version {
  return { numbers: [revision, 0n, 0n], prerelease: [] };
}

/** Unlike strict semver, Go demands the `v` and allows `v1` and `v1.2`. */
export function parseVersion(text: string): Version | undefined {
  const [, major, minor = '0', patch = '0', suffix, build] = SEMVER.exec(text) ?? [];
  if (major === undefined || build?.split('.').includes('')) return undefined;
  const numbers = [major, minor, patch];
  const prerelease = suffix?.split('.') ?? [];
  if ([...numbers, ...prerelease].some((part) => part === '' || PADDED_NUMBER.test(part))) return;
  return { numbers: numbers.map(BigInt), prerelease };
}

export function compareVersions(a: Version, b: Version): number {
  const isRelease = ({ prerelease }: Version): number => Number(prerelease.length === 0);
  return (
    compareLists(a.numbers, b.numbers, compare) ||
    isRelease(a) - isRelease(b) ||
    compareLists(a.prerelease, b.prerelease, compareIdentifiers)
  );
}

/** Numbers come before words. */
function compareIdentifiers(a: string, b: string): number {
  const [isNumberA, isNumberB] = [NUMBER.test(a), NUMBER.test(b)];
  if (isNumberA && isNumberB) return compare(BigInt(a), BigInt(b));
  return Number(isNumberB) - Number(isNumberA) || compare(a, b);
}

function compareLists<T>(a: readonly T[], b: readonly T[], order: (a: T, b: T) => number): number {
  for (const [index, own] of a.entries()) {
    const other = b[index];
    const difference = other === undefined ? 1 : order(own, other);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

function compare<T extends string | bigint>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}
