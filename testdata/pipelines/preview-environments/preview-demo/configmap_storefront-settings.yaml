apiVersion: v1
kind: ConfigMap
metadata:
  name: storefront-settings
  namespace: preview-demo
  labels:
    knative.dev/config-propagation: copy
  annotations:
    preapply.dev/replicated-by: ConfigMap/preview-templates/storefront-settings
    preapply.dev/replicated-from: preview-templates/storefront-settings
    preapply.dev/replica-id: preview-demo/storefront-settings
data:
  PAYMENTS_URL: https://sandbox.payments.example.com
  SEND_EMAIL: "false"
