import type { Resource } from '../../krm/index.ts';
import { isShipped, shippedKinds } from '../../kube/index.ts';
import { closest } from '../../value/index.ts';

/** The groups of files that look like manifests, but configure a program and reach no cluster. */
const CONFIG_GROUP =
  /^(backstage\.io|scaffolder\.backstage\.io|eksctl\.io|kubeadm\.k8s\.io|audit\.k8s\.io|(apiserver|kubelet|kubeproxy|kubescheduler)\.config\.k8s\.io|config\.kubernetes\.io|(cli|chainsaw)\.kyverno\.io|kuttl\.dev|kudo\.dev|ctlptl\.dev|k0sctl\.k0sproject\.io|deploy\.cloud\.google\.com|cloud-build-notifiers|openslo|n9|meta\.pkg\.crossplane\.io)$/;

/** The top-level fields of the common kinds. */
const OBJECT_FIELD =
  /^(apiVersion|metadata|spec|status|(string|binary)?data|type|immutable|rules|roleRef|subjects|subsets|(imagePull)?secrets|automountServiceAccountToken|webhooks)$/i;
const MAX_MISTYPED_FIELDS = 5;

const TYPE_AT_TOP = /^["']?(apiVersion|kind)["']?\s*:/im;
/** Further in, only a version as Kubernetes spells it counts. Editors and Azure use these keys too. */
const NESTED_API_VERSION = /(^[ \t{-]*['"]?|")apiVersion["']?\s*:\s*["']?([\w.-]+\/)?v\d/im;

/**
 * `{{ x }}` or `{% x %}` outside quotes, as Go and Jinja write a template, the directives of ERB,
 * Mako and FreeMarker, or envsubst's `${x}` inside brackets, where it is no YAML.
 */
const TEMPLATE = /^[^#"'\n]*(\{[{%]|: [[{][^#"'\n]{0,200}\$\{)|^[ \t]*([#<]%|<\/?#\w)|<%=/m;

/** Whether a document that has an `apiVersion` or `kind` is plainly for something but a cluster. */
export function isForOtherTool(resource: Resource): boolean {
  const { apiVersion, group, kind, name, value, origin } = resource;
  // An item of a List is meant for a cluster, whatever it lacks.
  if (origin.source !== undefined && origin.source.path.length > 0) return false;
  const hasKeyLike = (key: string): boolean =>
    key in value || closest(key, Object.keys(value)) !== undefined;
  if (group !== '') {
    if (CONFIG_GROUP.test(group)) return true;
    const looksLikeObject = 'spec' in value || (hasKeyLike('metadata') && hasKeyLike('kind'));
    return !looksLikeObject && group.includes('.') && !isShipped(apiVersion);
  }
  if (kind === '' && ['', 'v1'].includes(apiVersion)) {
    // A devfile, a Chart.yaml, OpenShift's install-config.yaml, or the overrides for `kubectl run`.
    const foreign = Object.keys(value).filter((key) => !OBJECT_FIELD.test(key));
    if (!hasKeyLike('kind')) return name === '' || foreign.length > 0;
    if (foreign.length > MAX_MISTYPED_FIELDS) return true;
  }
  // A kubeconfig.
  if (apiVersion === 'v1') return kind === 'Config' || (kind === '' && 'name' in value);
  // SOPS has encrypted the whole document.
  if (kind.startsWith('ENC[')) return true;
  // Talos, Grafana, Helm and kustomize's plugins have versions without a group.
  const isBuiltIn = shippedKinds().some((other) => other.kind === kind);
  if (isBuiltIn || /^(apps|batch|policy)/.test(apiVersion)) return false;
  if (['builtin', 'v1alpha1'].includes(apiVersion) || !('metadata' in value)) return true;
  return apiVersion !== '' && !('spec' in value);
}

/** Whether a file that cannot be read as YAML was never meant to be applied as it is. */
export function isTemplateOrOther(text: string): boolean {
  // UTF-16 without a byte-order mark has a NUL beside each letter.
  if (text.includes('\0')) return false;
  return TEMPLATE.test(text) || !(TYPE_AT_TOP.test(text) || NESTED_API_VERSION.test(text));
}

/** Whether a file's first bytes show that git-crypt or Git LFS keeps its content elsewhere. */
export function isLocked(bytes: Buffer): boolean {
  return /^(.GITCRYPT|version https:\/\/git-lfs)/.test(bytes.toString('latin1', 0, 32));
}
