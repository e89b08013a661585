apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop-trial
  labels:
    knative.dev/config-propagation: copy
  annotations:
    preapply.dev/replicated-by: ConfigMap/shop/settings
    preapply.dev/replicated-from: shop/settings
    preapply.dev/replica-id: shop-trial/settings
data:
  currency: EUR
