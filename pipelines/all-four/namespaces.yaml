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
