apiVersion: v1
kind: ConfigMap
metadata:
  name: platform-logging
  namespace: tenant-search
  labels:
    knative.dev/config-propagation: copy
    knative.dev/config-original: platform-config-logging
  annotations:
    preapply.dev/replicated-by: ConfigMapPropagation/tenant-search/platform
    preapply.dev/replicated-from: platform-config/logging
    preapply.dev/replica-id: tenant-search/platform-logging
data:
  logging.yaml: |
    level: info
    format: json
