import { groupOf } from '../../krm/index.ts';
import { isShipped, type KindSchema } from '../../kube/index.ts';
import { isShippedSchema } from '../releases.ts';
import { findKind } from './kinds/index.ts';
import { metadataRule, type Kind } from './metadata.ts';
import { all, type Rule } from './vocabulary/index.ts';
import { warningsOf } from './warnings/index.ts';

export { RULE_CODES } from './vocabulary/index.ts';

/** TokenReview, SubjectAccessReview and the like are never stored, and need no name. */
const REVIEW_GROUPS = ['authentication.k8s.io', 'authorization.k8s.io'];

/** The groups in which, as in custom resources, a finalizer needs no domain. */
const LENIENT_GROUPS =
  /^(policy|(admissionregistration|apiextensions|apiregistration|coordination|node)\.k8s\.io)$/;

/** The groups whose kinds may hold CEL, which takes time to load. */
const GROUPS_WITH_CEL = ['admissionregistration.k8s.io', 'resource.k8s.io'];

/** An aggregated API, or one that is unknown here, has its own rules for names. */
const OWN_NAMING: Kind = { name: () => undefined, namesItself: true };

/**
 * What the server asks of a kind's objects beyond the types of their fields, and what it warns of.
 * For a kind that is custom or unknown, that covers only the metadata.
 */
export async function loadRule(served: KindSchema | undefined): Promise<Rule> {
  const isNamespaced = served?.namespaced ?? false;
  const onlyMetadata = (naming: Kind): Rule =>
    metadataRule(naming, { isNamespaced, finalizersNeedDomain: false });
  if (served === undefined) return onlyMetadata(OWN_NAMING);
  if (served.isCustom) return onlyMetadata({});

  const { apiVersion, kind, schema } = served;
  const group = groupOf(apiVersion);
  const own = await findKind(group, kind);
  const isKnown = isShipped(apiVersion) || (isShippedSchema(schema) && own !== undefined);
  if (!isKnown) return onlyMetadata(OWN_NAMING);
  if (REVIEW_GROUPS.includes(group)) return all();
  const expressions = GROUPS_WITH_CEL.includes(group)
    ? (await import('./expressions/index.ts')).EXPRESSIONS.get(kind)
    : undefined;
  const metadata = metadataRule(own ?? {}, {
    builtInKind: kind,
    isNamespaced,
    finalizersNeedDomain: !LENIENT_GROUPS.test(group),
  });
  const rules = [metadata, own?.rule, ...warningsOf(group, kind), expressions];
  return all(...rules.filter((rule) => rule !== undefined));
}
