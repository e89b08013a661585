// Labels, annotations and fields that Kubernetes and its tools give a meaning.

/** The server sets this label of every Namespace to its name. */
export const NAME_LABEL = 'kubernetes.io/metadata.name';

/** Set on an object that has been deleted and waits for its finalizers. */
export const DELETION_TIMESTAMP = ['metadata', 'deletionTimestamp'] as const;

/** Names the objects that must be ready before this one is applied. */
export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

/** Each of these two is followed by a container's name. */
export const APPARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
export const SECCOMP_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';
export const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
export const MIRROR_POD = 'kubernetes.io/config.mirror';

/** These annotations were replaced by fields or by newer annotations, and are still read. */
export const INGRESS_CLASS = 'kubernetes.io/ingress.class';
export const STORAGE_CLASS = 'volume.beta.kubernetes.io/storage-class';
export const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
