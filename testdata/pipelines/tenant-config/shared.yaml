apiVersion: v1
kind: ConfigMap
metadata:
  name: proxy
  namespace: platform-config
  labels:
    app.kubernetes.io/part-of: platform
  annotations:
    preapply.dev/replicate-to: tenant-*
data:
  HTTPS_PROXY: http://proxy.example.com:3128
  NO_PROXY: .svc,.cluster.local
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: tracing
  namespace: platform-config
  annotations:
    preapply.dev/replicate-to-matching: tier=gold
    preapply.dev/replicate-keys: OTEL_*
data:
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.platform-config:4317
  OTEL_TRACES_SAMPLER_ARG: "0.25"
  RETENTION_DAYS: "14"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: logging
  namespace: platform-config
  labels:
    knative.dev/config-propagation: original
    category: logging
data:
  logging.yaml: |
    level: info
    format: json
