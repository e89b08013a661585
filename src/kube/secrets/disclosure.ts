// The one rule for what may be shown of an object. Inside a Secret it is an allow-list, so a value
// that is mistyped or in the wrong place stays hidden. Diffs, plans and excerpts all follow it.
import { closest, isList, isMap, type Scalar, type Value } from '../../value/index.ts';

/** The kind of place that a value is in, which decides how much of it may be shown. */
export type Zone =
  /** Outside any Secret. All is shown but for text that spells out a Secret. */
  | 'public'
  /** A Secret's top level or its `metadata`. */
  | 'secret'
  /** One word, such as a name. Anything longer is hidden. */
  | 'word'
  | 'labels'
  | 'annotations'
  /** Names of other things at any depth, as in `ownerReferences`. */
  | 'references'
  /** A map such as `data`, whose keys are shown and whose values are not. */
  | 'values'
  | 'hidden';

const WORD_FIELDS = `apiVersion kind type immutable behavior name generateName namespace uid
  resourceVersion generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds`;

const FIELD_ZONES = new Map<string, Zone>([
  ...WORD_FIELDS.split(/\s+/).map((field): [string, Zone] => [field, 'word']),
  ['metadata', 'secret'],
  ['labels', 'labels'],
  ['annotations', 'annotations'],
  ['finalizers', 'references'],
  ['ownerReferences', 'references'],
  ['managedFields', 'references'],
]);

/** kubectl, kapp and OpenShift copy values into annotations. These tools are known not to. */
const HARMLESS_ANNOTATION = new RegExp(
  `^([\\w.-]+\\.)?(${[
    'preapply.dev/',
    'kpt.dev/',
    'config.kubernetes.io/',
    'config.k8s.io/',
    'kubernetes.io/service-account.',
    'helm.sh/',
    'argoproj.io/',
    'fluxcd.io/',
    'cert-manager.io/',
    'replicator.v1.mittwald.de/',
    'reflector.v1.k8s.emberstack.com/',
    'janitor/',
  ]
    .join('|')
    .replaceAll('.', '\\.')})`,
);

const WORD = /^[\w./:+-]*$/;
const KEY = /^[\w./-]+$/;
const DATA_KEY = /^(string)?data$/i;
const SECRET_KIND = /\bkind\W{2,8}Secret\b/;
const DATA_FIELD = /data\\*["']?\s*:/i;
const STRING_DATA_FIELD = /\bstringData\\*["']?\s*:/;

/** Whether text, such as a ConfigMap's value or a comment, holds a Secret's manifest. */
export function spellsSecret(text: string): boolean {
  return (
    text.includes(':') &&
    DATA_FIELD.test(text) &&
    (SECRET_KIND.test(text) || STRING_DATA_FIELD.test(text))
  );
}

export function rootZone(value: Value): Zone {
  return mayBeSecret(value, true) ? 'secret' : 'public';
}

/** The zone of `value`, which is at `step` in a map or list that is in the zone `outer`. */
export function zoneUnder(outer: Zone, step: string | number, value: Value): Zone {
  switch (outer) {
    case 'public':
      return step === 'secretGenerator' || mayBeSecret(value, false) ? 'secret' : outer;
    case 'secret':
      return typeof step === 'number' ? outer : zoneOfField(step, value);
    case 'labels':
      return typeof step === 'string' ? 'word' : 'hidden';
    case 'annotations':
      return HARMLESS_ANNOTATION.test(String(step)) && isOneLine(value) ? 'public' : 'hidden';
    case 'references':
      return DATA_KEY.test(String(step)) ? 'values' : outer;
    default:
      return 'hidden';
  }
}

function zoneOfField(field: string, value: Value): Zone {
  const zone = FIELD_ZONES.get(field);
  if (zone === undefined) return closest(field, ['data', 'stringData']) ? 'values' : 'hidden';
  // When `stringData` is indented too far it is left empty, and its entries become labels.
  const hasStrayData =
    isMap(value) &&
    Object.entries(value).some(([key, inner]) => inner === null || DATA_KEY.test(key));
  return zone === 'labels' && hasStrayData ? 'values' : zone;
}

function isOneLine(value: Value): boolean {
  return !isMap(value) && !isList(value) && !String(value).includes('\n');
}

export function showsScalar(zone: Zone, scalar: Scalar): boolean {
  if (scalar === null) return true;
  if (zone === 'public') return typeof scalar !== 'string' || !spellsSecret(scalar);
  return (zone === 'word' || zone === 'references') && WORD.test(String(scalar));
}

/**
 * Whether to show a key of a map in `zone`. A missing colon or space turns a value into a key, which
 * then has characters that no real key has, or has no value of its own.
 */
export function showsKey(zone: Zone, key: string, value: Value): boolean {
  if (zone === 'public') return true;
  if (zone === 'hidden' || zone === 'word') return false;
  // managedFields has keys such as `f:data` and `k:{"uid":"1"}`.
  if (zone === 'references' && /^[fkv]:/.test(key)) return true;
  return KEY.test(key) && (value !== null || FIELD_ZONES.has(key) || DATA_KEY.test(key));
}

/** Loose on purpose: a Secret with its kind mistyped or missing is the very one that gets reported. */
function mayBeSecret(value: Value, isRoot: boolean): boolean {
  if (!isMap(value)) return false;
  const { kind } = value;
  // A schema that describes a field called `kind`.
  if (!isRoot && isMap(kind)) return false;
  if (value.stringData !== undefined) return true;
  // A nested map with a kind, but no metadata or data, only refers to an object.
  if (!isRoot && value.metadata === undefined && (!kind || value.data === undefined)) return false;
  if (typeof kind === 'string' && closest(kind, ['Secret']) !== undefined) return true;
  const { apiVersion } = value;
  const isCore = typeof apiVersion !== 'string' || !apiVersion.includes('.');
  return isCore && kind !== 'ConfigMap' && value.data !== undefined;
}
