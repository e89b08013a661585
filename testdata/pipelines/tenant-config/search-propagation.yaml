apiVersion: configs.internal.knative.dev/v1alpha1
kind: ConfigMapPropagation
metadata:
  name: platform
  namespace: tenant-search
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  originalNamespace: platform-config
  selector:
    matchLabels:
      category: logging
