// Values that something else fills in later: SOPS, Flux's variables, envsubst, a template engine.
import { info, type Resource, type Result } from '../../krm/index.ts';
import { holdsScalar, isList, mapOf, type Path, type Value } from '../../value/index.ts';

const ENCRYPTED = /^ENC\[\w+,data:/;
const PLACEHOLDER =
  /\$\{|\$\(\w|\$[A-Z][A-Z\d_]|\{\{|<[\w:#/. |*-]+>|__[A-Z]\w*__|^_$|PLACEHOLDER|(CHANGE|REPLACE)[_-]?ME/;

/** The codes of findings about one field alone, which no other field's value could undo. */
const SELF_CONTAINED = new Set([
  'unknown-field',
  'wrong-type',
  'invalid-format',
  'not-supported',
  'unknown-kind',
  'removed-api',
]);

export const isCiphertext = (text: string): boolean => ENCRYPTED.test(text);
export const isPlaceholder = (text: string): boolean =>
  PLACEHOLDER.test(text) || isCiphertext(text);

export function unjudged(resource: Resource): Result {
  const message = 'a value is encrypted or known only to the cluster; the rest was checked';
  return info('unjudged-value', message, resource);
}

/** A resource may have values left unjudged for several reasons, and is told of once. */
export function withOneNoteEach(results: readonly Result[]): Result[] {
  const told = new Set<Resource | undefined>();
  return results.filter(
    ({ code, resource }) =>
      code !== 'unjudged-value' || (!told.has(resource) && told.add(resource)),
  );
}

/** Whether a string still waits to be filled in. */
type IsUnfilled = (text: string) => boolean;

/** Those of one resource's findings that may be due to a value that is not filled in yet. */
export function dueToPlaceholders(
  resource: Resource,
  findings: readonly Result[],
  isUnfilled: IsUnfilled,
): Set<Result> {
  const direct = findings.filter((finding) => isAboutUnfilledValue(finding, resource, isUnfilled));
  const hasUnfilledSelector = holdsUnfilled(resource.get(['spec', 'selector']), isUnfilled);
  const indirect = findings.filter(
    (finding) =>
      !SELF_CONTAINED.has(finding.code) &&
      (direct.some((cause) => mayFollowFrom(finding, cause)) ||
        (hasUnfilledSelector && finding.field?.includes('labels'))),
  );
  return new Set([...direct, ...indirect]);
}

function isAboutUnfilledValue(
  { code, field = [], message }: Result,
  resource: Resource,
  isUnfilled: IsUnfilled,
): boolean {
  if (field.some((step) => typeof step === 'string' && isUnfilled(step))) return true;
  if (code === 'unknown-field' || code.startsWith('duplicate-')) return false;
  // A placeholder may stand for a whole map, of which a field is then missed.
  const onTheWay = field.map((_, depth) => resource.get(field.slice(0, depth + 1)));
  if (onTheWay.some((value) => typeof value === 'string' && isUnfilled(value))) return true;
  const value = resource.get(field);
  const isAboutContent = typeof value === 'object' && code !== 'wrong-type' && code !== 'required';
  return isAboutContent && (holdsUnfilled(value, isUnfilled) || isUnfilled(message));
}

/** Whether a finding that compares fields may rest on one whose value is not known. */
function mayFollowFrom({ code, field = [], message }: Result, cause: Result): boolean {
  const [parent, key] = [cause.field?.slice(0, -1) ?? [], String(cause.field?.at(-1))];
  // A mount cannot find its volume if that has a placeholder for a name.
  if (code === 'not-found') return key === 'name' && parent[0] !== 'metadata';
  // A field such as a Service's `type` decides which of its neighbours are needed or allowed.
  const isChoice = cause.code === 'not-supported';
  const isNeighbour = parent.every((step, depth) => step === field[depth]);
  if (!isNeighbour || !(isChoice || cause.code === 'wrong-type')) return false;
  return code === 'forbidden' || message.includes(key) || (isChoice && code === 'required');
}

function holdsUnfilled(value: Value | undefined, isUnfilled: IsUnfilled): boolean {
  return holdsScalar(value ?? null, (scalar) => typeof scalar === 'string' && isUnfilled(scalar));
}

/** The first field whose string holds this text, or the top if none does. */
export function fieldHolding(root: Value, text: string): Path {
  const search = (value: Value): Path | undefined => {
    if (typeof value === 'string') return value.includes(text) ? [] : undefined;
    const entries = isList(value) ? value.entries() : Object.entries(mapOf(value));
    for (const [step, inner] of entries) {
      const rest = search(inner);
      if (rest !== undefined) return [step, ...rest];
    }
    return undefined;
  };
  return search(root) ?? [];
}
