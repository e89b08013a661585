import { isHostAnnotation } from '../../krm/index.ts';
import {
  asPrefix,
  checkDnsSubdomain,
  checkQualifiedName,
  MAX_ANNOTATION_BYTES,
  must,
  NAME_LABEL,
  type NameCheck,
} from '../../kube/index.ts';
import { equal, isMap, listOf, mapOf, mapsOf, textOf } from '../../value/index.ts';
import {
  alike,
  all,
  anyCase,
  checkPathSegment,
  dnsLabel,
  fields,
  gated,
  isFilled,
  labels,
  list,
  nonNegative,
  onCreation,
  optional,
  qualifiedName,
  required,
  show,
  text,
  type Fields,
  type Relation,
  type Rule,
} from './vocabulary/index.ts';

const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];
/** The server cuts `generateName` to 58 characters and adds five. */
export const generatedName = (prefix: string): string => `${prefix.slice(0, 58)}xxxxx`;

/** The kinds whose `generation` is validated. For the others, the server overwrites it first. */
const KEEPS_GENERATION =
  /^(ConfigMap|Secret|ServiceAccount|Namespace|ResourceQuota|LimitRange|(Cluster)?Role(Binding)?|Service|Endpoints|PersistentVolume(Claim)?|StorageClass|HorizontalPodAutoscaler|RuntimeClass|Lease|Node|APIService|CertificateSigningRequest|ResourceClaimTemplate|ServiceCIDR|IPAddress|CSI(Driver|Node|StorageCapacity)|VolumeAttachment|VolumeAttributesClass|ControllerRevision)$/;

/** The rules of one kind. */
export interface Kind {
  /** A DNS subdomain, if not given. */
  readonly name?: NameCheck;
  /** The check for `generateName`, where it does not follow from `name`. */
  readonly prefix?: NameCheck;
  /** What takes the place of `name` while a feature gate is on. */
  readonly gatedName?: readonly [gate: string, check: NameCheck];
  /** Whether the server makes up a name if there is none. */
  readonly namesItself?: boolean;
  readonly rule?: Rule;
}

export type Kinds = Readonly<Record<string, Kind>>;

/** For a kind that takes any name that fits in a URL. "." is no such name, but may begin one. */
export const ANY_NAME: Kind = {
  name: checkPathSegment,
  prefix: (prefix) => checkPathSegment(`${prefix}x`),
};

export function kind(rules: Fields, ...relations: Relation[]): Kind {
  return { rule: fields(rules, ...relations) };
}

const annotationKey = text(anyCase(checkQualifiedName));

export const annotations: Rule = (value, at) => {
  if (!isMap(value)) return;
  let size = 0;
  for (const key in value) {
    if (isHostAnnotation(key)) continue;
    at.visit(key, key, annotationKey);
    size += Buffer.byteLength(key) + Buffer.byteLength(textOf(value[key]));
  }
  if (size <= MAX_ANNOTATION_BYTES) return;
  at.fail(
    'too-long',
    `annotations hold ${size} bytes, but may hold at most ${MAX_ANNOTATION_BYTES}`,
  );
};

const apiVersion = text(
  must('be a version or a group and version, such as "apps/v1"', /^([^/]*\/)?[^/]+$/),
);

const ownerReference = fields(
  { apiVersion: required(apiVersion), ...alike(['kind', 'name', 'uid'], required()) },
  (owner, at) => {
    if (owner.apiVersion === 'v1' && owner.kind === 'Event') {
      at.fail('invalid', 'an Event cannot be an owner', 'kind');
    }
  },
);

const oneController: Rule = (owners, at) => {
  const [first, ...others] = mapsOf(owners).filter(({ controller }) => controller === true);
  // The server drops exact repeats before it validates.
  const second = others.find((other) => !equal(other, first));
  if (second === undefined) return;
  at.fail(
    'invalid',
    `only one owner may be the controller, but ${show(first?.name)} and ${show(second.name)} both are`,
  );
};

const repeatedOwners: Rule = (owners, at) => {
  const listed = mapsOf(owners);
  if (listed.some((owner, index) => listed.slice(0, index).some((other) => equal(owner, other)))) {
    at.warn('doubtful', 'an owner is listed twice, and the server drops the repeat');
  }
};

const onePropagationPolicy: Rule = (finalizers, at) => {
  if (listOf(finalizers).includes('orphan') && listOf(finalizers).includes('foregroundDeletion')) {
    at.fail('invalid', '"orphan" and "foregroundDeletion" may not both be set');
  }
};

/** The standard finalizers need none. */
export const hasDomain = (finalizer: string): boolean =>
  finalizer.includes('/') || STANDARD_FINALIZERS.includes(finalizer);

/** What most built-in kinds ask of a finalizer, beyond its being a qualified name. */
export const finalizerWithDomain = text(
  must(
    `have a domain, as in "example.com/name", or be one of ${STANDARD_FINALIZERS.join(', ')}`,
    hasDomain,
  ),
);

/** The server overwrites the label that holds a Namespace's name. */
const namespaceLabels: Rule = (given, at) => labels({ ...mapOf(given), [NAME_LABEL]: '' }, at);

const isNamed: Relation = ({ name, generateName }, at) => {
  if (isFilled(name) || isFilled(generateName)) return;
  at.fail('required', 'name or generateName is required', 'name');
};

/** `generateName` must be a valid start of a name, and give a valid name if there is no other. */
function prefixRule(check: NameCheck, checkPrefix = asPrefix(check)): Rule {
  const [unused, used] = [text(checkPrefix), text(checkPrefix, (one) => check(generatedName(one)))];
  return (prefix, at) => (at.resource.name === '' ? used : unused)(prefix, at);
}

export interface MetadataTraits {
  /** The name of a built-in kind. */
  readonly builtInKind?: string;
  readonly isNamespaced: boolean;
  readonly finalizersNeedDomain: boolean;
}

/** The rule for the `metadata` of one kind, to be applied to the whole object. */
export function metadataRule(
  { name = checkDnsSubdomain, gatedName, prefix, namesItself }: Kind,
  { builtInKind = '', isNamespaced, finalizersNeedDomain }: MetadataTraits,
): Rule {
  const byGate = (ruleOf: (check: NameCheck) => Rule): Rule =>
    optional(gatedName ? gated(gatedName[0], ruleOf(gatedName[1]), ruleOf(name)) : ruleOf(name));
  const finalizer = finalizersNeedDomain ? all(qualifiedName, finalizerWithDomain) : qualifiedName;
  const rule = fields(
    {
      name: byGate(text),
      generateName: byGate((check) => prefixRule(check, prefix)),
      ...(isNamespaced && { namespace: optional(dnsLabel) }),
      labels: builtInKind === 'Namespace' ? namespaceLabels : labels,
      annotations,
      ownerReferences: list(ownerReference, oneController, repeatedOwners),
      finalizers: list(finalizer, onePropagationPolicy),
      ...(KEEPS_GENERATION.test(builtInKind) && { generation: onCreation(nonNegative) }),
    },
    ...(namesItself ? [] : [isNamed]),
  );
  return (object, at) => at.visit('metadata', mapOf(object).metadata ?? null, rule);
}
