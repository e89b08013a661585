import type { Resource } from '../../krm/index.ts';
import { isShipped, shippedKinds } from '../../kube/index.ts';
import { closest } from '../../value/index.ts';

/** The groups of files that look like manifests, but configure a program and reach no cluster. */
const CONFIG_GROUP =
  /^(backstage\.io|scaffolder\.backstage\.io|eksctl\.io|kubeadm\.k8s\.io|audit\.k8s\.io|(apiserver|kubelet|kubeproxy|kubescheduler)\.config\.k8s\.io|config\.kubernetes\.io|(cli|chainsaw)\.kyverno\.io|kuttl\.dev|kudo\.dev|ctlptl\.dev|k0sctl\.k0sproject\.io|deploy\.cloud\.google\.com|meta\.pkg\.crossplane\.io)$/;

const API_VERSION_KEY = /^[\s{-]*["']?apiVersion["']?\s*:/im;
const KIND_KEY = /^["']?kind["']?\s*:|"kind"\s*:/im;

/** `{{ x }}` or `{% x %}` outside quotes, as Go, Jinja and their like write a template. */
const TEMPLATE = /^[^#"'\n]*\{[{%]|^\s*[#<]%|<%=/m;

/** Whether a document that has an `apiVersion` or `kind` is plainly for something but a cluster. */
export function isForOtherTool({ apiVersion, group, kind, value, origin }: Resource): boolean {
  // An item of a List is meant for a cluster, whatever it lacks.
  if (origin.source !== undefined && origin.source.path.length > 0) return false;
  const hasKeyLike = (key: string): boolean =>
    key in value || closest(key, Object.keys(value)) !== undefined;
  if (group !== '') {
    if (CONFIG_GROUP.test(group)) return true;
    const looksLikeObject = 'spec' in value || (hasKeyLike('metadata') && hasKeyLike('kind'));
    return !looksLikeObject && group.includes('.') && !isShipped(apiVersion);
  }
  if (apiVersion === 'v1') {
    // A kubeconfig, a chart's Chart.yaml, or the overrides for `kubectl run`.
    if (kind !== '') return kind === 'Config';
    return 'name' in value || !(hasKeyLike('kind') || hasKeyLike('metadata'));
  }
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
  return TEMPLATE.test(text) || !(API_VERSION_KEY.test(text) || KIND_KEY.test(text));
}
