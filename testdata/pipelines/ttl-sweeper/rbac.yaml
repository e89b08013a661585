apiVersion: v1
kind: ServiceAccount
metadata:
  name: ttl-sweeper
  namespace: ttl-sweeper
---
# The sweeper looks after exactly the kinds that it may list. Add your own here.
# Secrets are left out, because the right to list them is the right to read them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ttl-sweeper
rules:
  - apiGroups: [""]
    resources: [configmaps, namespaces, pods, serviceaccounts, services]
    verbs: [get, list, delete]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [get, list, delete]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, delete]
  # Only to see that a namespace holds data, which spares it.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ttl-sweeper
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: ttl-sweeper
subjects:
  - kind: ServiceAccount
    name: ttl-sweeper
    namespace: ttl-sweeper
