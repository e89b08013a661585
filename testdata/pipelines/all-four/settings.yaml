# Exported from a cluster.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  annotations:
    preapply.dev/replicate-to: shop-*
data:
  currency: EUR
