const HOST_PREFIXES = ['internal.config.kubernetes.io/', 'internal.config.k8s.io/'];
const HOST_KEYS = new Set([
  'config.kubernetes.io/path',
  'config.kubernetes.io/index',
  'config.k8s.io/id',
  'kustomize.config.k8s.io/id',
]);

/** Whether kpt or kustomize adds this annotation for the length of a call. It is never copied. */
export function isHostAnnotation(key: string): boolean {
  return HOST_KEYS.has(key) || HOST_PREFIXES.some((prefix) => key.startsWith(prefix));
}
