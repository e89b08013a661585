# Made by `kubectl apply`, then changed by `kubectl edit` and `kubectl label`.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: checkout
  labels:
    team: payments
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","data":{"currency":"EUR","timeout":"10s"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"settings","namespace":"checkout"}}
  managedFields:
    - manager: platform
      operation: Apply
      apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:currency: {}
          f:timeout: {}
        f:metadata:
          f:annotations:
            .: {}
            f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:labels:
            .: {}
            f:team: {}
data:
  currency: EUR
  timeout: 30s
