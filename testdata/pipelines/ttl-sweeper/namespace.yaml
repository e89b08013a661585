apiVersion: v1
kind: Namespace
metadata:
  name: ttl-sweeper
  labels:
    pod-security.kubernetes.io/enforce: restricted
