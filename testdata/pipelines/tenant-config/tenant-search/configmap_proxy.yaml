apiVersion: v1
kind: ConfigMap
metadata:
  name: proxy
  namespace: tenant-search
  labels:
    app.kubernetes.io/part-of: platform
    knative.dev/config-propagation: copy
  annotations:
    preapply.dev/replicated-by: ConfigMap/platform-config/proxy
    preapply.dev/replicated-from: platform-config/proxy
    preapply.dev/replica-id: tenant-search/proxy
    preapply.dev/copied-labels: app.kubernetes.io/part-of
data:
  HTTPS_PROXY: http://proxy.example.com:3128
  NO_PROXY: .svc,.cluster.local
