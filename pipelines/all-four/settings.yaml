# Exported from a cluster.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  annotations:
    preapply.dev/replicate-to: shop-*
  managedFields:
    - manager: kubectl-create
      operation: Update
      apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {"f:data": {"f:currency": {}}}
data:
  currency: EUR
