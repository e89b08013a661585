# A template: it is never applied, but its copies are.
apiVersion: v1
kind: ConfigMap
metadata:
  name: storefront-settings
  namespace: preview-templates
  annotations:
    config.kubernetes.io/local-config: "true"
    preapply.dev/replicate-to-matching: environment=preview
data:
  PAYMENTS_URL: https://sandbox.payments.example.com
  SEND_EMAIL: "false"
