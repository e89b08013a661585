apiVersion: v1
kind: ConfigMap
metadata:
  name: tracing
  namespace: tenant-billing
  labels:
    knative.dev/config-propagation: copy
  annotations:
    preapply.dev/replicated-by: ConfigMap/platform-config/tracing
    preapply.dev/replicated-from: platform-config/tracing
    preapply.dev/replica-id: tenant-billing/tracing
data:
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.platform-config:4317
  OTEL_TRACES_SAMPLER_ARG: "0.25"
