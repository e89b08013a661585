apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-trial
  labels:
    cleanup.kyverno.io/ttl: "2035-06-30" # the end of the trial
  annotations:
    preapply.dev/expires-at: "2035-06-30T00:00:00Z"
